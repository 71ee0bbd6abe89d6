// The other end of `crates/wasm`: text goes in, and text comes out.

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<(message: string) => {reply: string, isSpent: boolean}>}
 *   Answers a message. An engine that is spent has crashed, or holds memory that it cannot give back.
 */
export async function startEngine(module) {
  const MOST_KEPT_BYTES = 256 << 20;
  let [message, reply] = [new Uint8Array(), ""];
  const bytes = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  // Addresses arrive as signed numbers.
  const outwit = {
    milliseconds: () => performance.now(),
    read_message: (/** @type {number} */ to) => bytes().set(message, to >>> 0),
    write_reply(/** @type {number} */ from, /** @type {number} */ length) {
      reply = new TextDecoder().decode(bytes().subarray(from >>> 0, (from >>> 0) + length));
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { outwit });
  return (text) => {
    [message, reply] = [new TextEncoder().encode(text), ""];
    try {
      /** @type {(length: number) => void} */ (exports.outwit_answer)(message.length);
      return { reply, isSpent: bytes().length > MOST_KEPT_BYTES };
    } catch (crash) {
      // Firefox has an error of its own for a stack that is full.
      const isTooDeep = crash instanceof Error && ["RangeError", "InternalError"].includes(crash.name);
      const error = isTooDeep
        ? "Play can go on for too long to be searched in a browser. Try a smaller size."
        : `The rules failed, or this is too large for a browser (${crash}).`;
      return { reply: reply || JSON.stringify({ error }), isSpent: true };
    }
  };
}
