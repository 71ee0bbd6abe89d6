// Turns presses of a scene's cells into moves. `Gesture`, in the core crate, describes each kind.
import { byId } from "./dom.js";
import { playCells } from "./game.js";
import { cellsOf, indexOf } from "./motion.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
export const INSTRUCTIONS = {
  tap: "Click a square to move.",
  pick: "Pick what your move applies to, then play.",
  rows: "Pick one in each row, then play.",
  spell: "Type or click the letters, then play.",
  pair: "Click a piece and then where it goes, or drag it there.",
  rectangle: "Drag out a rectangle, or click two corners (one square twice for just that one).",
};

/** @typedef {{kind: string, most: number, cols: number, cells: number[]}} Shape */

/** @type {WeakMap<Game, Shape | null>} */
const shapes = new WeakMap();

/** How a move is picked, unless none can be. @param {Game | null} game */
export function shapeOf(game) {
  if (!game || game.outcome) return null;
  if (!shapes.has(game)) {
    const parsed = Object.assign(document.createElement("template"), { innerHTML: game.figure ?? "" });
    const svg = parsed.content.querySelector("svg");
    const [kind, most] = svg?.dataset.gesture?.split(" ") ?? [];
    const cols = Number(svg?.dataset.cols ?? 0);
    shapes.set(game, svg && kind ? { kind, most: Number(most), cols, cells: cellsOf(svg).map(indexOf) } : null);
  }
  return shapes.get(game) ?? null;
}

/** The cells that are shown as picked, each as often as it is. @param {State} state */
export function marked({ game, picked, cursor }) {
  const shape = shapeOf(game);
  if (shape?.kind !== "rectangle" || picked.length === 0) return picked;
  const [from, to, { cols }] = [picked[0], cursor ?? picked[0], shape];
  const spans = (/** @type {(cell: number) => number} */ place, /** @type {number} */ cell) =>
    (place(cell) - place(from)) * (place(cell) - place(to)) <= 0;
  return shape.cells.filter((cell) => spans((at) => Math.floor(at / cols), cell) && spans((at) => at % cols, cell));
}

/** @param {State} state */
export function canConfirm({ game, picked }) {
  const shape = shapeOf(game);
  if (shape?.kind === "rows") return picked.length === Math.ceil(shape.cells.length / shape.cols);
  if (shape?.kind === "spell") return picked.length === shape.most;
  return shape?.kind === "pick" && (picked.length > 0 || game?.may_pick_nothing);
}

export function confirmPicks() {
  const isInOrder = shapeOf(state.game)?.kind === "spell";
  if (canConfirm(state)) playCells(state.picked.toSorted((one, other) => (isInOrder ? 0 : one - other)), state.picked);
}

/** @param {number} cell */
function press(cell) {
  const [shape, { picked }] = [shapeOf(state.game), state];
  if (!shape) return;
  const others = picked.filter((other) => other !== cell);
  const pick = (/** @type {number[]} */ picked) => update({ picked, cursor: cell, frame: null });
  const row = (/** @type {number} */ index) => Math.floor(index / shape.cols);
  update({ cursor: cell });
  if (shape.kind === "tap") playCells([cell]);
  else if (shape.kind === "pick") pick(picked.length - others.length < shape.most ? [...picked, cell] : others);
  else if (shape.kind === "rows") pick([...picked.filter((other) => row(other) !== row(cell)), cell]);
  else if (shape.kind === "spell") pick(picked.length < shape.most ? [...picked, cell] : [cell]);
  else if (picked.length === 0) pick([cell]);
  else if (shape.kind === "pair" && others.length === 0) pick([]);
  else playCells([picked[0], cell]);
}

/** The next cell that way, over any holes. @param {Shape} shape @param {number} from @param {string} key */
function neighbour({ cells, cols }, from, key) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -(cols || 1), ArrowDown: cols || 1 }[key];
  if (!step) return null;
  if (!cols) return (from + step + cells.length) % cells.length;
  const ahead = cells.filter((cell) => (cell - from) / step > 0 && (cell - from) % step === 0);
  return ahead.at(step > 0 ? 0 : -1) ?? from;
}

/** The text on a cell of the board. @param {number} cell */
export const labelOf = (cell) => byId("board").querySelector(`#cell-${cell} text`)?.textContent ?? "";

/** Takes a key as a word is typed, and says whether it did. @param {Shape} shape @param {string} key */
function type(shape, key) {
  const cell = shape.cells.find((other) => labelOf(other).toLowerCase() === key.toLowerCase());
  if (cell !== undefined) press(cell);
  else if (key === "Backspace") update({ picked: state.picked.slice(0, -1) });
  else if (key === "Enter" && canConfirm(state)) confirmPicks();
  else return false;
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const shape = shapeOf(state.game);
  if (!shape || event.altKey || event.ctrlKey || event.metaKey) return;
  if (shape.kind === "spell" && type(shape, event.key)) return event.preventDefault();
  const from = state.cursor ?? shape.cells[0];
  const cursor = neighbour(shape, from, event.key);
  if (cursor !== null) update({ cursor });
  else if (event.key === "Escape") update({ picked: [] });
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (!event.repeat) press(from);
  event.preventDefault();
}

let lastClick = { x: 0, y: 0, time: -Infinity };

/** Whether this is the second half of a double click, whatever is under it by now. @param {MouseEvent} event */
export function isEcho({ clientX: x, clientY: y, timeStamp: time }) {
  const isSecond = time - lastClick.time < 350 && Math.hypot(x - lastClick.x, y - lastClick.y) < 8;
  lastClick = { x, y, time: isSecond ? -Infinity : time };
  return isSecond;
}

/** A frame may be another picture than the board, whose cells mean nothing. @param {Element | null} target */
function cellOf(target) {
  const cell = /** @type {HTMLElement | null | undefined} */ (target?.closest("#board.live .cell"));
  return cell ? indexOf(cell) : null;
}

// The picture may be replaced between the press and the release, and then there is no click.
export function listenToBoard() {
  const board = byId("board");
  const under = (/** @type {MouseEvent} */ event) => cellOf(document.elementFromPoint(event.clientX, event.clientY));
  const canDrag = () => ["pair", "rectangle"].includes(shapeOf(state.game)?.kind ?? "");
  let [pressed, isDragging] = [/** @type {number | null} */ (null), false];
  board.addEventListener("pointerdown", (event) => {
    [pressed, isDragging] = [event.button === 0 ? under(event) : null, false];
    if (pressed === null && !state.work.has("game")) update({ frame: null });
  });
  addEventListener("pointermove", (event) => {
    const cursor = canDrag() ? under(event) : null;
    if (cursor === null || cursor === state.cursor) return;
    isDragging ||= pressed !== null && cursor !== pressed;
    if (isDragging && pressed !== null) update({ picked: [pressed], cursor });
    else if (state.picked.length > 0) update({ cursor });
  });
  addEventListener("pointerup", (event) => {
    const [from, to] = [pressed, under(event)];
    pressed = null;
    if (from === null) return;
    if (to !== null && to !== from && canDrag()) playCells([from, to]);
    else if (isDragging) update({ picked: [] });
    else if (to === from && !(shapeOf(state.game)?.kind === "tap" && isEcho(event))) press(from);
  });
  addEventListener("pointercancel", () => (pressed = null));
  // A screen reader clicks with no pointer.
  board.addEventListener("click", ({ detail, target }) => {
    const cell = cellOf(/** @type {Element} */ (target));
    if (detail === 0 && cell !== null) press(cell);
  });
  board.addEventListener("keydown", onKey);
}
