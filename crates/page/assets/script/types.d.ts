/** Which game is meant. It is all that a link holds. */
interface Address {
  params: [string, string][];
  side: string | null;
  start: string | null;
  adversary: string | null;
  seed: string | null;
  /** Set where some of the replies were the best of a short search. */
  imperfect: string | null;
  moves: string[];
  replies: string[];
}

/** A picture as markup, and what happened in its round. */
interface Frame {
  figure: string;
  words: string;
}

/** What `game.rs` says of a game. */
interface Game {
  moves: string[];
  replies: string[];
  uses_seed: boolean;
  start: string | null;
  is_alone: boolean;
  has_opponent: boolean;
  has_preview: boolean;
  has_dice: boolean;
  hides: boolean;
  text: string;
  prompt: string | null;
  figure: string | null;
  frames: Frame[];
  seen: Frame[];
  targets: number[];
  may_pick_nothing: boolean;
  options: string[];
  options_complete: boolean;
  status: string;
  outcome: string | null;
  seat: string | null;
  caveat: string | null;
  log: [string, string][];
  scenario: string | null;
}

interface Hint {
  hints: [string, string][];
  cells: number[];
  caveat: string | null;
}

/** What each action is answered with. */
interface Replies {
  game: Game;
  preview: { figure: string | null };
  hint: Hint;
  optimum: { optimum: string | null };
  best: Reply;
  onward: Reply;
  verify: Reply;
  odds: Reply;
  explain: Reply;
}

/** An answer as markup, and the side that its strategy is for. */
interface Reply {
  html: string;
  side?: string | null;
}

type Question = "best" | "onward" | "verify" | "odds" | "explain";

/** A move, and what came of it. */
type Round = [string, string];

interface Asked {
  question: Question;
  address: Address;
  strategy: string | undefined;
  /** The branch of the strategy that is asked about, in words and as rounds. */
  after: string | null;
  rounds: Round[];
  /** The strategy that this branch was opened from. */
  above?: Asked & Reply;
}

/** One request at a time is under way in each. */
type Lane = "game" | "hint" | "optimum" | "question";

interface Work {
  /** What the page says meanwhile, if anything. */
  label: string;
  controller: AbortController;
}

/** All that is drawn. */
interface State {
  /** Always that of `game`, once there is one. */
  address: Address;
  game: Game | null;
  /** Shown in place of the board while a round is played out. */
  frame: Frame | null;
  /** The cells of the move that is being put together. */
  picked: number[];
  /** The cell that a drag or the keyboard has reached. */
  cursor: number | null;
  hint: Hint | null;
  optimum: string;
  caveat: string;
  problem: { text: string; field: string | null } | null;
  /** Whether the rules refused the last game that was asked for, and did not just fail to answer. */
  isRefused: boolean;
  /** The game that this one took the place of, for Undo to bring back. */
  abandoned: Address | null;
  /** The move of the strategy that was pressed, for the reader to go back to. */
  place: HTMLElement | null;
  answer: (Asked & Reply) | null;
  work: Map<Lane, Work>;
}
