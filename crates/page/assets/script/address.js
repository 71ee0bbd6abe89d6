// A link holds the parameters in its query, and the game in its fragment.
import { all } from "./dom.js";

const SETTINGS = /** @type {const} */ (["side", "start", "adversary", "seed", "imperfect"]);

/** Mail and social sites add names of their own, so only the puzzle's are read. @param {string} query */
function paramsIn(query) {
  const known = all(document, "[data-param]").map((control) => control.dataset.param ?? "");
  return [...new URLSearchParams(query)].flatMap(([name, value]) => {
    const meant = known.find((other) => other.toLowerCase() === name.toLowerCase().replaceAll("-", "_"));
    return meant ? [/** @type {[string, string]} */ ([meant, value])] : [];
  });
}

/** @param {string} query @param {string} fragment @returns {Address} */
export function readAddress(query, fragment) {
  const game = new URLSearchParams(fragment.slice(1));
  const [side, start, adversary, seed, imperfect] = SETTINGS.map((name) => game.get(name));
  const [moves, replies] = [game.getAll("m"), game.getAll("r")];
  return { params: paramsIn(query), side, start, adversary, seed, imperfect, moves, replies };
}

/** @param {Address} address */
function linkTo(address) {
  const [link, game] = [new URL(location.href), new URLSearchParams()];
  for (const name of SETTINGS) {
    const value = address[name];
    if (value !== null) game.set(name, value);
  }
  address.moves.forEach((move) => game.append("m", move));
  address.replies.forEach((reply) => game.append("r", reply));
  link.search = String(new URLSearchParams(address.params));
  link.hash = String(game);
  return link.href;
}

let retry = 0;

/**
 * Puts a game in the address bar. Safari refuses more than 100 changes in 30 seconds.
 * @param {Address} address @param {"pushState" | "replaceState"} keep
 */
export function remember(address, keep) {
  clearTimeout(retry);
  try {
    history[linkTo(address) === location.href ? "replaceState" : keep](null, "", linkTo(address));
  } catch {
    retry = setTimeout(() => remember(address, keep), 2000);
  }
}

/** A game that has not begun gets luck of its own. @param {Address} address @returns {Address} */
export function seeded(address) {
  const isFresh = address.seed === null && address.moves.length === 0;
  return isFresh ? { ...address, seed: String(Math.floor(Math.random() * 1e9)) } : address;
}
