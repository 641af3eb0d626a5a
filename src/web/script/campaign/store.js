// The browser's local storage, which other tabs share and which may be full or forbidden.

/** @typedef {[key: string, text: string | null]} Write null deletes */

/**
 * What `use` gives, or nothing where storage is forbidden or full.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Listeners hear "change", with the keys and the `origin` of a write, from this tab or another.
 * What cannot be stored is held in memory, and is tried again with each later write.
 */
export class Store extends EventTarget {
  /** @type {Map<string, string>} */
  #unstored = new Map();

  constructor() {
    super();
    /** @type {Set<string>} */
    const heard = new Set();
    addEventListener("storage", ({ key }) => {
      // An import in another tab comes as thousands of these.
      if (heard.size === 0) setTimeout(() => (this.#tell([...heard]), heard.clear()), 20);
      heard.add(key ?? "");
    });
    addEventListener("beforeunload", (event) => this.isWhole || event.preventDefault());
  }

  /** Whether all that was written is stored. */
  get isWhole() {
    return this.#unstored.size === 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#unstored.get(key) ?? attempt(() => localStorage.getItem(key)) ?? null;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const all = new Set([...stored, ...this.#unstored.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  }

  /**
   * @param {Write[]} writes
   * @param {unknown} [origin]
   * @returns {() => Promise<void>} takes them back, and fails for any that has since been written over
   */
  write(writes, origin) {
    const before = writes.map(([key]) => this.get(key));
    for (const [key, text] of writes) this.#put(key, text);
    for (const [key, text] of [...this.#unstored]) if (!this.#put(key, text)) break;
    this.#tell(
      writes.map(([key]) => key),
      origin,
    );
    return async () => {
      /** @type {Write[]} */
      const undone = writes.map(([key], at) => [key, before[at] ?? null]);
      const intact = undone.filter(([key], at) => this.get(key) === writes[at]?.[1]);
      this.write(intact);
      if (intact.length < undone.length)
        throw new Error("What has been changed since stays as it is.");
    };
  }

  /**
   * @param {string} key
   * @param {string | null} text
   */
  #put(key, text) {
    this.#unstored.delete(key);
    if (text === null) return (attempt(() => localStorage.removeItem(key)), true);
    const isStored = attempt(() => (localStorage.setItem(key, text), true)) ?? false;
    if (!isStored) this.#unstored.set(key, text);
    return isStored;
  }

  /**
   * @param {string[]} keys an empty one stands for all
   * @param {unknown} [origin]
   */
  #tell(keys, origin) {
    this.dispatchEvent(new CustomEvent("change", { detail: { keys, origin } }));
  }

  /**
   * @param {string} prefix
   * @param {(origin: unknown) => void} listener hears of writes to keys that begin so
   */
  onChange(prefix, listener) {
    this.addEventListener("change", (event) => {
      const { keys, origin } = /** @type {CustomEvent} */ (event).detail;
      if (keys.some((/** @type {string} */ key) => !key || key.startsWith(prefix)))
        listener(origin);
    });
  }
}
