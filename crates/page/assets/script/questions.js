// What can be asked about a game, beside its moves.
import { ask } from "./ask.js";
import { perform, state, update } from "./state.js";

/**
 * The puzzle without the game, so that all who ask about it ask the same.
 * @param {string | null} start @returns {Address}
 */
const puzzleFrom = (start) => ({ ...state.address, start, adversary: null, seed: null, imperfect: null, moves: [], replies: [] });

export function askOptimum() {
  return perform("optimum", "", async (task) => {
    const { optimum } = await ask(task, "optimum", puzzleFrom(state.game?.start ?? null));
    update({ optimum: optimum ?? "" });
  });
}

export function askHint() {
  return perform("hint", "Looking for a hint…", async (task) => {
    update({ hint: await ask(task, "hint", state.address) });
  });
}

/** @param {Asked} asked */
function putQuestion(asked) {
  update({ answer: null });
  return perform("question", "Working it out…", async (task) => {
    const { question, address, strategy, after } = asked;
    update({ answer: { ...asked, ...(await ask(task, question, address, { strategy, after })) } });
  });
}

/** @param {Question} question @param {string} [strategy] */
export function askQuestion(question, strategy) {
  const shown = state.game?.start ?? null;
  const start = strategy && question !== "explain" ? state.address.start : shown;
  const address = question === "onward" ? state.address : puzzleFrom(start);
  return putQuestion({ question, address, strategy, after: null, rounds: [] });
}

/** @param {string} after @param {Round[]} rounds From the top of the tree that is shown. */
export function openBranch(after, rounds) {
  const { answer } = state;
  if (answer) putQuestion({ ...answer, after, rounds: [...answer.rounds, ...rounds], above: answer });
}

/** Best play from where the game stands, or from the start once it is over. */
export function showMe() {
  const { game } = state;
  const isUnderWay = game && !game.outcome && (game.moves.length > 0 || game.has_dice);
  return askQuestion(isUnderWay ? "onward" : "best");
}
