/** @import { Change, Json, Reading, Reference, Work } from "./protocol.js" */
import { Engine } from "./engine.js";
import { listSaves, newSaveKey, writeSave } from "./saves.js";

const UNDO_STEPS = 200;

/**
 * The encounter being worked on. Its TOML text is the only state: forms and results are drawn from
 * it, and every change goes through it. Listeners hear "busy" as one is asked for, and "change"
 * once none is waiting.
 */
export class Desk extends EventTarget {
  /** @type {Reading} */
  reading = { outline: null, problems: [] };
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  key = newSaveKey();
  stored = true;
  #storedSource = "";
  #queue = Promise.resolve();
  #queued = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Engine} engine for short requests; fights and studies have workers of their own
   * @param {Reference} reference
   */
  constructor(module, engine, reference) {
    super();
    this.module = module;
    this.engine = engine;
    this.reference = reference;
    this.work = reference.defaults;
  }

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const engine = new Engine(module);
    return new Desk(module, engine, await engine.ask("reference", {}));
  }

  get name() {
    return this.reading.outline?.name ?? "Untitled";
  }

  get playable() {
    return this.reading.outline !== null && this.reading.problems.length === 0;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.addEventListener("change", listener);
  }

  /**
   * Turns to another encounter. The one that was open stays saved.
   * @param {Pick<Work, "source"> & Partial<Work>} given
   * @param {string} [key] of its save
   */
  open(given, key) {
    const { source, seed, fights } = { ...this.reference.defaults, ...given };
    return this.#inTurn(async () => {
      const twin = listSaves().find(
        ({ save }) => save?.source === source && save.seed === seed && save.fights === fights,
      );
      this.key = key ?? twin?.key ?? newSaveKey();
      this.#storedSource = source;
      [this.past, this.future] = [[], []];
      await this.#take({ source, seed, fights });
    });
  }

  /**
   * @param {Change} change
   * @param {string} [base] the text to change, if not the present one
   */
  edit(change, base) {
    return this.#inTurn(async () => {
      const { source } = await this.engine.ask("edit", {
        source: base ?? this.work.source,
        change,
      });
      await this.#advance(source);
    });
  }

  /**
   * @param {string[]} path
   * @param {Json} value
   */
  set(path, value) {
    return this.edit({ set: { path, value } });
  }

  /** @param {string} source */
  write(source) {
    return this.#inTurn(() => this.#advance(source));
  }

  /** @param {Partial<Work>} options */
  configure(options) {
    return this.#inTurn(() => this.#take({ ...this.work, ...options }));
  }

  undo() {
    return this.#inTurn(() => this.#travel(this.past, this.future));
  }

  redo() {
    return this.#inTurn(() => this.#travel(this.future, this.past));
  }

  /** Waits for the changes made so far. */
  settled() {
    return this.#queue;
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  async #travel(from, to) {
    const source = from.pop();
    if (source === undefined) return;
    to.push(this.work.source);
    await this.#take({ ...this.work, source });
  }

  /** @param {string} source */
  async #advance(source) {
    if (source === this.work.source) return;
    this.past = [...this.past.slice(1 - UNDO_STEPS), this.work.source];
    this.future = [];
    await this.#take({ ...this.work, source });
  }

  /** @param {Work} work */
  async #take(work) {
    this.reading = await this.engine.ask("read", { source: work.source });
    this.work = work;
    const key = writeSave(this.key, this.name, work, this.#storedSource);
    this.stored = key !== undefined;
    if (key) [this.key, this.#storedSource] = [key, work.source];
  }

  /** @param {() => Promise<void>} step */
  async #inTurn(step) {
    this.#queued++;
    this.dispatchEvent(new Event("busy"));
    const done = this.#queue.then(step).finally(() => {
      if (--this.#queued === 0) this.dispatchEvent(new Event("change"));
    });
    // A failure is the caller's to report, and does not hold up the queue.
    this.#queue = done.catch(() => {});
    await done;
  }
}
