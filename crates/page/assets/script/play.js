// The page of one puzzle: ties the controls to what they do.
import { readAddress } from "./address.js";
import { drawBoard } from "./board.js";
import { all, byId, isStale, onPress } from "./dom.js";
import { follow, newGame, playMove, restart, stopAll, undo } from "./game.js";
import { confirmPicks, isEcho, listenToBoard } from "./gestures.js";
import { drawPanel } from "./panel.js";
import { askHint, askQuestion, showMe } from "./questions.js";
import { painters, state, update } from "./state.js";
import { onTreeClick } from "./tree.js";

/** @param {string} selector */
const controls = (selector) => /** @type {HTMLInputElement[]} */ (all(byId("settings"), selector));

/** @param {Address} address */
function fillForm({ params, side, adversary }) {
  const fill = (/** @type {HTMLInputElement} */ control, /** @type {string | null | undefined} */ value) => {
    const options = all(control, "option").map((option) => option.getAttribute("value") ?? option.textContent);
    control.value = options.length === 0 ? (value ?? "") : (options.find((it) => it === value?.toLowerCase()) ?? "");
  };
  controls("[data-param]").forEach((control) => fill(control, params.find(([name]) => name === control.dataset.param)?.[1]));
  controls("[data-game]").forEach((control) => fill(control, control.dataset.game === "side" ? side : adversary));
}

function readForm() {
  const given = (/** @type {"param" | "game"} */ part) => {
    const filled = controls(`[data-${part}]`).filter((control) => control.value.trim());
    return String(new URLSearchParams(filled.map(({ dataset, value }) => [dataset[part] ?? "", value.trim()])));
  };
  return readAddress(given("param"), `#${given("game")}`);
}

function followLocation() {
  const showcase = location.search || location.hash ? null : document.getElementById("engine")?.dataset.showcase;
  follow(readAddress(showcase ?? location.search, location.hash));
}

/** The form shows what is in force, whenever that changes. @param {State} state */
function drawForm({ address }) {
  if (isStale(byId("settings"), JSON.stringify([address.params, address.side, address.adversary]))) fillForm(address);
}

/** The second click of two on the board may land on what has come to lie there. @param {() => void} act */
const unlessEcho = (act) => (/** @type {MouseEvent} */ event) => (event.detail > 0 && isEcho(event)) || act();

/** @param {string} id @param {(form: HTMLFormElement) => void} act */
function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(/** @type {HTMLFormElement} */ (event.target));
  });
}

painters.push(drawBoard, drawPanel, drawForm);
listenToBoard();
const actions = { confirm: confirmPicks, hint: askHint, undo, restart: unlessEcho(restart), best: showMe, stop: stopAll };
Object.entries(actions).forEach(([id, act]) => onPress(byId(id), act));
onPress(byId("error"), () => update({ problem: null }));
byId("shown").addEventListener("click", onTreeClick);
for (const button of all(document, "[data-ask]")) {
  onPress(button, () => askQuestion(/** @type {Question} */ (button.dataset.ask), button.dataset.strategy));
}
onPress(byId("resume"), () => {
  state.place?.focus({ preventScroll: true });
  state.place?.scrollIntoView({ block: "center" });
});
controls("[data-game]").forEach((control) => control.addEventListener("change", () => newGame(readForm())));
onSubmit("settings", () => newGame(readForm()));
onSubmit("typed", (form) => {
  playMove(String(new FormData(form).get("move")));
  form.querySelector("input")?.select();
});
addEventListener("popstate", followLocation);
followLocation();
