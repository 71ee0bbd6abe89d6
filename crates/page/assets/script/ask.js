// Asks whatever runs the rules: the server, or else the engine that the page names.
import { byId } from "./dom.js";
import { askWorker } from "./workers.js";

export class Refusal extends Error {
  /** @param {string} text @param {string | null} field The parameter at fault. */
  constructor(text, field) {
    super(text.replaceAll("`", ""));
    this.field = field;
  }
}

/** @param {string} action @param {object} request @param {AbortSignal} signal */
async function askServer(action, request, signal) {
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(request)];
  try {
    return await (await fetch(`/api/${action}`, { method: "POST", headers, body, signal })).json();
  } catch (cause) {
    throw new Error("The server does not answer.", { cause });
  }
}

/**
 * It never returns once the signal is aborted, so a late answer goes nowhere.
 * @template {keyof Replies} Action
 * @param {{lane: Lane, signal: AbortSignal}} task @param {Action} action
 * @param {Address} address @param {object} [extra]
 * @returns {Promise<Replies[Action]>}
 */
export async function ask({ lane, signal }, action, address, extra = {}) {
  const params = address.params.map((pair) => pair.join("="));
  const request = { puzzle: byId("game").dataset.puzzle, ...address, imperfect: undefined, params, ...extra };
  const engine = document.getElementById("engine")?.dataset;
  const reply = engine
    ? JSON.parse(await askWorker(engine, lane, JSON.stringify({ action, request }), signal))
    : await askServer(action, request, signal);
  signal.throwIfAborted();
  if (reply.error) throw new Refusal(reply.error, reply.field ?? null);
  return reply;
}
