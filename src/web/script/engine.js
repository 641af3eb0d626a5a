/** @import { Log, Problem, Requests, TrackRequests } from "./protocol.js" */
import { capitalised } from "./plain.js";
import { serveRequests } from "./worker.js";

/** The engine would not do what was asked, and says why. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map(describeProblem).join("\n"));
    this.problems = problems;
  }

  /** Its message for someone at a form. */
  get plainWords() {
    return this.problems.map(inPlainWords).join(" ");
  }
}

/** @param {Problem} problem */
export function describeProblem({ message, help }) {
  return capitalised(help ? `${message} (${help})` : message);
}

/**
 * The same for someone at a form, who has no use for the names of keys or for advice on TOML.
 * @param {Pick<Problem, "message"> & Partial<Problem>} problem
 */
export function inPlainWords({ message, help }) {
  const plain = (/** @type {string} */ text) =>
    capitalised(text.replace(/`([^`]*)`/g, (_, key) => key.replace(/[._]/g, " ")));
  const parts = [
    message.replace(/^(`[^`]*`: )+/, ""),
    help?.replace(/A weapon of your own.*/, "").trim(),
  ];
  return parts
    .filter((part) => part && !/=|\[\[| --/.test(part.replace(/"[^"]*"/g, "")))
    .map((part) => plain(String(part)).replace(/(?<![.?])$/, "."))
    .join(" ");
}

/**
 * Compiles the simulator once, for every worker to share.
 * @param {string} base64 of the gzipped module
 */
export async function compileEngine(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** The simulator in a Web Worker of its own. */
export class Engine {
  /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #worker;
  #last = Promise.resolve();
  /** @type {(share: number) => void} */
  onprogress = () => {};

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const program = new Blob([`(${serveRequests})()`], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(program));
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => {
      for (const { reject } of this.#waiting.splice(0)) reject(new Error("A worker stopped."));
    };
    this.#worker.postMessage(module);
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} fields
   * @returns {Promise<Requests[Name][1]>}
   */
  ask(name, fields) {
    const answer = new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage(JSON.stringify({ [name]: fields }, wellFormed));
    });
    this.#last = answer.catch(() => {});
    return answer;
  }

  /** Waits for the answers to all that has been asked so far. */
  idle() {
    return this.#last;
  }

  /**
   * Asks something of a fight's log.
   * @template {keyof TrackRequests} Name
   * @param {Log} log
   * @param {Name} name
   * @param {TrackRequests[Name][0]} fields
   * @returns {Promise<TrackRequests[Name][1]>}
   */
  track(log, name, fields) {
    return this.ask("track", { log, ask: { [name]: fields } });
  }

  /**
   * How a fight stands at the end of its log.
   * @param {Log} log
   */
  async viewOf(log) {
    return (await this.track(log, "enter", { entries: [] })).view;
  }

  /** Ends the worker. What it was asked is never answered. */
  stop() {
    this.#waiting = [];
    this.#worker.terminate();
  }

  /** @param {{ progress?: number, answer?: string, crash?: string }} message */
  #hear({ progress, answer, crash }) {
    if (progress !== undefined) return this.onprogress(progress);
    const asker = this.#waiting.shift();
    if (answer === undefined) {
      return asker?.reject(new Error(`The simulator failed, which is a bug in it: ${crash}`));
    }
    const { ok, problems } = JSON.parse(answer);
    if (problems) asker?.reject(new Refusal(problems));
    else asker?.resolve(ok);
  }
}

/**
 * Half of a surrogate pair, which a paste can leave behind, is not text to Rust.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
