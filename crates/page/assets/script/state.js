// The page's one state, and the work that is under way to change it.
import { readAddress } from "./address.js";
import { Refusal } from "./ask.js";

/** What belongs to one position, and goes with it. */
export const UNMOVED = { frame: null, picked: [], hint: null };

/** What belongs to one game. */
export const UNPLAYED = { ...UNMOVED, game: null, cursor: null, optimum: "", caveat: "", problem: null, answer: null, place: null };

/** @type {State} */
export const state = { ...UNPLAYED, address: readAddress("", ""), isRefused: false, abandoned: null, work: new Map() };

/** @type {((state: State) => void)[]} */
export const painters = [];

/** The only way that anything on the page changes. @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  painters.forEach((paint) => paint(state));
}

/** @param {Lane[]} lanes */
export function cancel(...lanes) {
  for (const lane of lanes) {
    state.work.get(lane)?.controller.abort();
    state.work.delete(lane);
  }
}

/** @param {unknown} error */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  const isRefused = error instanceof Refusal;
  update({ problem: { text, field: isRefused ? error.field : null }, isRefused });
}

/**
 * Does work in place of whatever else its lane was doing.
 * @param {Lane} lane @param {string} label
 * @param {(task: {lane: Lane, signal: AbortSignal}) => Promise<void>} work
 */
export async function perform(lane, label, work) {
  const controller = new AbortController();
  cancel(lane);
  state.work.set(lane, { label, controller });
  update(label ? { problem: null } : {});
  try {
    await work({ lane, signal: controller.signal });
  } catch (error) {
    // Work with no label is a nicety, which the game can do without.
    if (label && !controller.signal.aborted) complain(error);
  }
  if (controller.signal.aborted) return;
  state.work.delete(lane);
  update({});
}
