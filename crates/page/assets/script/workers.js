// Asks the WebAssembly engine, in a worker that is ended to stop its work.

/** @type {Promise<{module: WebAssembly.Module, script: string}> | null} */
let loading = null;

/** @type {Map<Lane, Worker>} */
const idleWorkers = new Map();

/** @param {string | undefined} url @param {AbortSignal} signal */
async function download(url, signal) {
  try {
    const response = await fetch(String(url), { signal });
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    return await response.arrayBuffer();
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    throw new Error(`The puzzles did not load (${why}). Restart tries again.`, { cause });
  }
}

/**
 * The script is kept too, so that a new worker needs no network.
 * @param {DOMStringMap} where @param {AbortSignal} signal
 */
async function loadEngine({ module, moduleBase64, worker, workerText }, signal) {
  if (!moduleBase64 && location.protocol === "file:") {
    throw new Error("A browser will not run this from disk. Put the folder on any web server.");
  }
  const [bytes, text] = await Promise.all([
    moduleBase64 ? Uint8Array.from(atob(moduleBase64), (letter) => letter.charCodeAt(0)) : download(module, signal),
    workerText ?? download(worker, signal),
  ]);
  const script = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return { module: await WebAssembly.compile(bytes), script };
}

/** A load that fails or is stopped is begun again by the next to ask. @param {DOMStringMap} where @param {AbortSignal} signal */
async function startWorker(where, signal) {
  if (!loading) {
    const load = (loading = loadEngine(where, signal));
    const forget = () => loading === load && (loading = null);
    signal.addEventListener("abort", forget);
    load.then(() => signal.removeEventListener("abort", forget), forget);
  }
  const { module, script } = await loading;
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

/**
 * @param {DOMStringMap} where @param {Lane} lane @param {string} message @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function askWorker(where, lane, message, signal) {
  const idle = idleWorkers.get(lane);
  idleWorkers.delete(lane);
  const worker = idle ?? (await startWorker(where, signal));
  return new Promise((resolve, reject) => {
    const fail = (/** @type {unknown} */ why) => {
      worker.terminate();
      reject(why);
    };
    const stop = () => fail(signal.reason);
    if (signal.aborted) return stop();
    signal.addEventListener("abort", stop);
    worker.onerror = () => fail(new Error("The puzzles did not start."));
    worker.onmessage = ({ data }) => {
      signal.removeEventListener("abort", stop);
      if (data.isSpent) worker.terminate();
      else idleWorkers.set(lane, worker);
      resolve(data.reply);
    };
    worker.postMessage(message);
  });
}
