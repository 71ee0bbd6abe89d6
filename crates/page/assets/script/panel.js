// Draws all but the board from the state.
import { all, byId, element, enable, isStale, onPress, setText } from "./dom.js";
import { playMove } from "./game.js";
import { isEcho, shapeOf } from "./gestures.js";
import { saveHandout } from "./handout.js";
import { update } from "./state.js";
import { startStepper } from "./stepper.js";

/** @param {string} move @param {Node[]} notes */
function moveButton(move, ...notes) {
  const button = element("button", move, ...notes);
  onPress(button, (event) => (event.detail > 0 && isEcho(event)) || playMove(move));
  return button;
}

/** Whoever was on a button that goes is put on the next move. @param {HTMLElement} list @param {Node[]} buttons */
function replaceButtons(list, buttons) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...buttons);
  if (hadFocus) (byId("options").querySelector("button") ?? byId("board")).focus({ preventScroll: true });
}

/** @param {Game | null} game */
function drawGame(game) {
  if (!isStale(byId("table"), game)) return;
  byId("game").dataset.outcome = game?.outcome ?? "";
  setText(byId("status"), game?.status ?? "");
  replaceButtons(byId("options"), (shapeOf(game) ? [] : (game?.options ?? [])).map((move) => moveButton(move)));
  const seen = (/** @type {Frame} */ { figure, words }) => {
    const item = Object.assign(element("div"), { innerHTML: figure });
    item.append(element("small", words));
    return item;
  };
  byId("seen").replaceChildren(...(game?.seen ?? []).map(seen));
  const log = byId("log");
  log.replaceChildren(...(game?.log ?? []).map(([title, words]) => element("li", element("b", title), words)));
  log.scrollTop = log.scrollHeight;
  byId("opponent").hidden = game?.has_opponent === false;
  byId("save").hidden = !game?.scenario;
  byId("save").setAttribute("href", `data:text/plain;charset=utf-8,${encodeURIComponent(game?.scenario ?? "")}`);
}

/** @param {Hint | null} hint */
function drawHint(hint) {
  if (!isStale(byId("hints"), hint)) return;
  const buttons = (hint?.hints ?? []).map(([move, worth]) => moveButton(move, element("span", worth)));
  replaceButtons(byId("hints"), hint?.caveat ? [element("small", hint.caveat), ...buttons] : buttons);
}

/** @param {State["problem"]} problem */
function drawProblem(problem) {
  if (!isStale(byId("error"), problem)) return;
  let isAtField = false;
  for (const note of all(document, "[data-problem]")) {
    const isHere = note.dataset.problem === problem?.field;
    const control = /** @type {HTMLElement} */ (note.parentElement?.querySelector("[data-param]"));
    setText(note, isHere ? (problem?.text ?? "") : "");
    control.setAttribute("aria-invalid", String(isHere));
    if (!isHere) continue;
    isAtField = byId("parameters").toggleAttribute("open", true);
    control.focus({ preventScroll: true });
    note.parentElement?.scrollIntoView({ block: "center" });
  }
  setText(byId("error"), isAtField ? "" : (problem?.text ?? ""));
}

/** @param {string} id @param {string} label @param {() => void} act */
function answerButton(id, label, act) {
  const button = Object.assign(element("button", label), { id });
  onPress(button, act);
  return button;
}

/** @param {State["answer"]} answer */
function drawAnswer(answer) {
  const shown = byId("shown");
  if (!isStale(shown, answer)) return;
  shown.innerHTML = answer?.html ?? "";
  shown.hidden = !answer;
  if (!answer) return;
  const { above } = answer;
  const up = above ? [answerButton("up", "Back up", () => update({ answer: above }))] : [];
  const buttons = element("div", ...up, answerButton("print", "Print", () => print()), answerButton("download", "Download", saveHandout));
  shown.prepend(Object.assign(buttons, { className: "buttons" }));
  all(shown, ".stepper").forEach(startStepper);
  (all(shown, "button.primary").at(0) ?? shown).focus({ preventScroll: true });
  shown.scrollIntoView({ block: "start" });
}

/** @param {State} state */
export function drawPanel({ game, hint, optimum, caveat, problem, answer, work, abandoned, place }) {
  drawGame(game);
  drawHint(hint);
  drawProblem(problem);
  drawAnswer(answer);
  setText(byId("optimum"), optimum);
  setText(byId("caveat"), caveat);
  const doing = [...work.values()].findLast(({ label }) => label)?.label ?? "";
  setText(byId("doing"), doing);
  byId("working").hidden = !doing;
  byId("game").setAttribute("aria-busy", String(Boolean(doing)));
  const isSettled = game && !work.has("game");
  enable(byId("hint"), isSettled && !game.outcome);
  enable(byId("best"), isSettled);
  byId("resume").hidden = !place?.isConnected;
  enable(byId("undo"), game?.moves.length || (isSettled && abandoned));
  enable(byId("restart"), game ? game.moves.length : !doing);
}
