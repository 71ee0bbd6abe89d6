// Opens games and makes moves. The address and the game change together, or not at all.
import { remember, seeded } from "./address.js";
import { ask } from "./ask.js";
import { byId } from "./dom.js";
import { isCalm } from "./motion.js";
import { askOptimum } from "./questions.js";
import { UNMOVED, UNPLAYED, cancel, complain, perform, state, update } from "./state.js";

const SETTING_UP = "Setting up…";
const IMPERFECT = "Perfect play is out of reach at this size, so your opponent may have erred.";
const FRAME_MILLISECONDS = 600;

/** @typedef {{next: string} | {cells: number[], picked: number[]} | {keep: (moves: string[]) => string[]}} Wish */

/** What the person has asked for while the last thing was under way. @type {Wish[]} */
const wishes = [];

/** @param {Address} address @param {Game} game @returns {Address} */
function addressOf(address, { moves, replies, uses_seed, caveat }) {
  const imperfect = caveat ? "1" : replies.length > 0 ? address.imperfect : null;
  return { ...address, moves, replies, seed: uses_seed ? address.seed : null, imperfect };
}

/** Ends all work on the game as it stands. */
export function stopAll() {
  wishes.length = 0;
  cancel("game", "hint", "optimum", "question");
  update({ frame: null });
}

/**
 * @param {Address} asked @param {"pushState" | "replaceState"} keep
 * @param {{along?: Round[], shown?: Partial<State>, whenOpen?: () => void}} [how]
 */
function openGame(asked, keep, { along, shown, whenOpen } = {}) {
  return perform("game", SETTING_UP, async (task) => {
    const game = await ask(task, "game", asked, { along });
    const address = addressOf(asked, game);
    const caveat = game.caveat ?? (address.imperfect ? IMPERFECT : "");
    const isInPlaceOfOne = keep === "pushState" && state.address.moves.length > 0 && game.moves.length === 0;
    const abandoned = isInPlaceOfOne ? state.address : keep === "pushState" ? state.abandoned : null;
    remember(address, keep);
    cancel("hint", "question");
    update({ ...UNPLAYED, address, game, caveat, abandoned, ...shown });
    askOptimum();
    whenOpen?.();
  });
}

/** The browser is at this address already, so the old game goes at once. @param {Address} address */
export function follow(address) {
  stopAll();
  update({ ...UNPLAYED, address, isRefused: false });
  return openGame(seeded(address), "replaceState");
}

const showTable = () => byId("table").scrollIntoView({ block: "nearest" });

/** The old game goes on unless the new one opens. @param {Address} address @param {Parameters<typeof openGame>[2]} [how] */
export function newGame(address, how) {
  wishes.length = 0;
  update({ frame: null });
  return openGame(seeded(address), "pushState", { ...how, whenOpen: showTable });
}

/** Puts a line of the strategy that is shown on the board. @param {Round[]} rounds @param {HTMLElement} place */
export function showLine(rounds, place) {
  const { answer } = state;
  if (!answer) return;
  /** @type {Hint} */
  const hint = { hints: [[place.textContent ?? "", "the strategy's move"]], cells: [], caveat: null };
  const address = { ...answer.address, side: answer.side === "second" ? answer.side : null };
  newGame(address, { along: [...answer.rounds, ...rounds], shown: { answer, hint, place } });
}

/** Shows each frame in turn, until anything else is shown. @param {Frame[]} frames */
function playOut([frame, ...rest]) {
  update({ frame: frame ?? null });
  if (frame) setTimeout(() => state.frame === frame && playOut(rest), FRAME_MILLISECONDS);
}

/** @param {{lane: Lane, signal: AbortSignal}} task @param {Wish} wish */
async function grant(task, wish) {
  const isMove = !("keep" in wish);
  const move = "cells" in wish ? { cells: wish.cells } : isMove ? wish : {};
  const asked = "keep" in wish ? { ...state.address, moves: wish.keep(state.address.moves) } : state.address;
  const preview = isMove && state.game?.has_preview ? (await ask(task, "preview", asked, move)).figure : null;
  if (preview) update({ frame: { figure: preview, words: "" } });
  const game = await ask(task, "game", asked, move);
  const address = addressOf(asked, game);
  remember(address, "replaceState");
  const isOutdated = state.answer?.question === "onward";
  const [caveat, answer] = [game.caveat ?? state.caveat, isOutdated ? null : state.answer];
  update({ ...UNMOVED, address, game, caveat, answer, abandoned: null });
  // A duel's last frame is the board itself, and so is the first that was previewed.
  const frames = game.has_preview ? [] : game.frames.slice(game.is_alone ? -1 : 0);
  if (isMove && (!isCalm() || game.has_dice)) playOut(frames);
}

/** @param {Wish} wish */
function wishFor(wish) {
  const busy = state.work.get("game");
  // Alone, a person may play ahead of the page. Against an opponent, a move needs the last reply.
  if (!state.game || busy?.label === SETTING_UP || (busy && !state.game.is_alone && !("keep" in wish))) return;
  wishes.push(wish);
  cancel("hint", "question");
  update({ ...UNMOVED, frame: busy ? state.frame : null });
  if (busy) return;
  perform("game", "Thinking…", async (task) => {
    for (let next; (next = wishes.shift()); ) {
      await grant(task, next).catch((error) => {
        task.signal.throwIfAborted();
        update({ frame: null, picked: next && "picked" in next ? next.picked : [] });
        complain(error);
      });
    }
  });
}

/** @param {string} next */
export const playMove = (next) => wishFor({ next });

/** @param {number[]} cells @param {number[]} picked What stays picked if the move is refused. */
export const playCells = (cells, picked = []) => wishFor({ cells, picked });

export function undo() {
  if (state.abandoned && !state.game?.moves.length) newGame(state.abandoned, { shown: { abandoned: null } });
  else wishFor({ keep: (moves) => moves.slice(0, -1) });
}

/**
 * One who plays alone gets the same board again, and anyone else new luck. With no game, it asks
 * for the link's again, or without its moves if those were wrong.
 */
export function restart() {
  const { address, game, isRefused } = state;
  if (!game) return follow(isRefused ? { ...address, moves: [], replies: [] } : address);
  const afresh = { ...address, moves: [], replies: [], imperfect: null };
  return newGame(game.is_alone ? { ...afresh, replies: address.replies } : { ...afresh, seed: null });
}
