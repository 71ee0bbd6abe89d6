// A strategy under the board: puts one of its lines on the board, or opens a branch.
import { byId } from "./dom.js";
import { showLine } from "./game.js";
import { openBranch } from "./questions.js";

/**
 * The rounds from the top of the tree to a line. `folding.rs` gives each line the last of them.
 * @param {Element} inside
 */
function roundsTo(inside) {
  const data = (/** @type {string} */ name) => JSON.parse(inside.closest(`[${name}]`)?.getAttribute(name) ?? "null");
  const [arrivals, rounds] = [data("data-arrivals"), /** @type {Round[]} */ ([])];
  for (let round = data("data-round"); round; round = arrivals[round[0]]) rounds.push([round[1], round[2]]);
  return rounds.reverse();
}

/** @param {MouseEvent} event */
export function onTreeClick(event) {
  const target = /** @type {Element} */ (event.target).closest(".strategy :is(a, button)");
  if (!target) return;
  // The address holds the game, and a button in a summary is not to fold it.
  event.preventDefault();
  const [step, after] = [target.getAttribute("href"), target.getAttribute("data-after")];
  if (step) Object.assign(byId(step.slice(1)), { tabIndex: -1 }).focus();
  else if (after !== null) openBranch(after, roundsTo(target));
  else showLine(roundsTo(target), /** @type {HTMLElement} */ (target));
}
