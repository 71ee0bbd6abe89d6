// Draws the board from the state.
import { byId, element, enable, isStale, setText } from "./dom.js";
import { INSTRUCTIONS, canConfirm, labelOf, marked, shapeOf } from "./gestures.js";
import { arrive, cellsOf, indexOf, whirl } from "./motion.js";

/** @param {State} state */
function drawPicture({ game, frame }) {
  const board = byId("board");
  if (!isStale(board, frame ?? game)) return;
  const before = board.querySelector("svg");
  // Frames differ in size, and the buttons under them must stay put.
  board.style.height = frame ? `${board.offsetHeight}px` : "";
  const figure = frame?.figure ?? game?.figure;
  if (figure) board.innerHTML = figure;
  else board.replaceChildren(Object.assign(element("pre", game?.text ?? ""), { className: "position" }));
  const svg = board.querySelector("svg");
  if (svg && frame) arrive(svg, before);
  else if (svg && before && game?.hides && !game.outcome) whirl(svg);
}

/** @param {HTMLElement} cell @param {number} times */
function drawTimes(cell, times) {
  cell.querySelector(".times")?.remove();
  if (times === 0) return;
  const badge = cell.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "text"));
  Object.entries({ class: "times", x: "18", y: "-20" }).forEach(([name, value]) => badge.setAttribute(name, value));
  badge.textContent = `+${times}`;
}

/** @param {State} state */
function drawMarks(state) {
  const [board, shape, picked] = [byId("board"), shapeOf(state.game), marked(state)];
  const [cells, cols] = [cellsOf(board), Number(board.querySelector("svg")?.dataset.cols ?? 0)];
  const isLive = shape?.cols === cols && shape.cells.length === cells.length;
  const [cursor, targets] = [state.cursor ?? shape?.cells[0], state.frame ? [] : (state.game?.targets ?? [])];
  board.classList.toggle("live", isLive);
  board.dataset.gesture = shape?.kind ?? "";
  board.tabIndex = shape ? 0 : -1;
  board.setAttribute("aria-activedescendant", isLive ? `cell-${cursor}` : "");
  for (const cell of isLive ? cells : []) {
    const index = indexOf(cell);
    const times = picked.filter((other) => other === index).length;
    cell.id = `cell-${index}`;
    cell.setAttribute("role", "button");
    if (shape?.kind !== "tap") cell.setAttribute("aria-pressed", String(times > 0));
    if (shape?.kind === "pick" && shape.most > 1) drawTimes(cell, times);
    cell.classList.toggle("cursor", index === cursor);
    cell.classList.toggle("hinted", state.hint?.cells.includes(index) ?? false);
    // Where most cells will do, marks would only be in the way.
    cell.classList.toggle("target", 2 * targets.length <= cells.length && targets.includes(index));
  }
}

/** @param {State} state */
function instruction({ game, frame, picked }) {
  if (frame?.words && game?.has_dice) return `${frame.words}.`;
  if (!game || game.outcome) return "";
  const kind = shapeOf(game)?.kind;
  if (kind === "spell" && picked.length > 0) return picked.map(labelOf).join(" ");
  const listed = game.options_complete ? "Choose a move." : "Choose a move, or type another.";
  return (game.seat ? `You are ${game.seat}. ` : "") + (kind ? game.prompt || INSTRUCTIONS[kind] : listed);
}

/** @param {State} state */
export function drawBoard(state) {
  drawPicture(state);
  drawMarks(state);
  setText(byId("instruction"), instruction(state));
  const confirm = byId("confirm");
  const hasButton = ["pick", "rows", "spell"].includes(shapeOf(state.game)?.kind ?? "");
  if (!state.game?.outcome) confirm.hidden = !hasButton;
  setText(confirm, state.picked.length === 0 && canConfirm(state) ? "Pick none" : "Play");
  enable(confirm, canConfirm(state));
}
