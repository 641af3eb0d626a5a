/**
 * The whole program of a Web Worker. It is sent as text, so it can use nothing outside itself.
 *
 * The first message is the compiled module. Each later one is a request, which gets one
 * `{ answer }` or `{ crash }`, in order, and any number of `{ progress }` before that.
 */
export function serveRequests() {
  /**
   * @typedef {object} Exports
   * @property {WebAssembly.Memory} memory
   * @property {(length: number) => number} buffer
   * @property {() => number} call
   * @property {() => number} answer
   */
  /** @type {WebAssembly.Module} */
  let module;
  /** @type {Exports | undefined} */
  let wasm;
  let told = 0;

  /** @param {number} progress */
  const progress = (progress) => {
    if (performance.now() - told < 100) return;
    told = performance.now();
    postMessage({ progress });
  };

  const instantiate = () =>
    /** @type {Exports} */ (new WebAssembly.Instance(module, { page: { progress } }).exports);

  /** @param {string} request */
  const call = (request) => {
    wasm ??= instantiate();
    const bytes = new TextEncoder().encode(request);
    // A call may move the memory, so each view of it is made after the call.
    const start = wasm.buffer(bytes.length) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(bytes, start);
    const length = wasm.call() >>> 0;
    const answer = new Uint8Array(wasm.memory.buffer, wasm.answer() >>> 0, length);
    return new TextDecoder().decode(answer);
  };

  onmessage = ({ data }) => {
    if (typeof data !== "string") {
      module = data;
      return;
    }
    try {
      postMessage({ answer: call(data) });
    } catch (error) {
      // After a trap its memory cannot be trusted.
      wasm = undefined;
      postMessage({ crash: String(error) });
    }
  };
}
