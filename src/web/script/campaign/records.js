// What a campaign is made of. Each record has a key of its own, so writing one can never harm
// another. docs/page.md has the formats; every earlier one must still open.

/** @import { Listing, Log, Place, Work } from "../protocol.js" */
/** @import { Store, Write } from "./store.js" */
import { isTable } from "../plain.js";
import { attempt } from "./store.js";

/**
 * How an encounter stood with its party when it was saved.
 * @typedef {object} Tie
 * @property {string} key the party's
 * @property {string} stamp
 * @property {Record<string, string>} members the name of each, by its id
 */
/**
 * Something typed into a field that could not be taken.
 * @typedef {object} SavedMistake
 * @property {Place} place
 * @property {string[]} keys
 * @property {string} typed
 * @property {string} label
 * @property {string} message
 */
/**
 * `own` names the talents that it defines for itself, whatever the campaign's are.
 * @typedef {Work & { name: string, saved: number, party?: Tie, own?: string[], mistakes?: SavedMistake[] }} Save
 */
/**
 * `stamp` changes whenever its sheets do.
 * @typedef {{ source: string, ids: string[], names: string[], stamp: string }} Sheets
 * @typedef {Sheets & { name: string, saved: number }} Party
 */
/**
 * @typedef {object} Fight
 * @property {string} name
 * @property {number} saved
 * @property {Log} log
 * @property {boolean} isOver
 * @property {string} encounter its key, if it was saved
 * @property {string} part its name within a day
 * @property {Record<string, string>} [members] the names that its party had, by their ids
 * @property {string} [remark]
 */

const FORMAT = 1;

/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === "string";
/** @type {(value: unknown) => boolean} */
const areTexts = (value) => Array.isArray(value) && value.every(isText);
/** @type {(it: any) => boolean} */
const areNames = (it) => isTable(it) && Object.values(it).every(isText);
/** @type {(it: any) => boolean} */
const isAbsent = (it) => it === undefined || it === null;
/** @type {(it: any) => boolean} */
const isTie = (it) => areTexts([it.key, it.stamp]) && areNames(it.members);
/** @type {(it: any) => boolean} */
const isMistake = (it) => areTexts([it.typed, it.label, it.message]) && areTexts(it.keys);
/** @type {(it: any) => boolean} */
const isEstimate = (it) => [it.value, it.low, it.high].every(Number.isFinite);
/** @type {(it: any) => boolean} */
const isStep = ({ entries, odds }) =>
  Array.isArray(entries) &&
  (isAbsent(odds) || [odds.party_win, odds.any_pc_down, odds.any_pc_dead].every(isEstimate));

export function newId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

/**
 * The records of one kind.
 * @template T
 */
export class Records {
  /** @type {Map<string, { text: string, record: T | null }>} */
  #parsed = new Map();

  /**
   * @param {Store} store
   * @param {string} kind
   * @param {(record: any) => boolean} isWhole it may throw to say no
   */
  constructor(store, kind, isWhole) {
    this.store = store;
    this.prefix = `longodds:${kind}:`;
    this.isWhole = isWhole;
  }

  newKey() {
    return this.prefix + newId();
  }

  /**
   * Null for one that is damaged, or is from a later version.
   * @param {string} text
   * @returns {T | null}
   */
  parse(text) {
    const record = attempt(() => JSON.parse(text));
    return record?.format === FORMAT && attempt(() => this.isWhole(record)) ? record : null;
  }

  /** @param {string | null | undefined} key */
  get(key) {
    const text = key?.startsWith(this.prefix) ? this.store.get(key) : null;
    if (!key || text === null) return null;
    if (this.#parsed.get(key)?.text !== text)
      this.#parsed.set(key, { text, record: this.parse(text) });
    return this.#parsed.get(key)?.record ?? null;
  }

  /** Those that can be read. */
  all() {
    return this.store.keys(this.prefix).flatMap((key) => {
      const record = this.get(key);
      return record ? [{ key, record }] : [];
    });
  }

  unreadable() {
    return this.store.keys(this.prefix).filter((key) => !this.get(key));
  }

  /**
   * @param {string} key
   * @param {T} record
   * @returns {Write}
   */
  written(key, record) {
    return [key, JSON.stringify({ format: FORMAT, ...record })];
  }

  /**
   * @param {string} key
   * @param {T} record
   * @param {unknown} [origin]
   */
  put(key, record, origin) {
    return this.store.write([this.written(key, record)], origin);
  }

  /** @param {(origin: unknown) => void} listener */
  onChange(listener) {
    this.store.onChange(this.prefix, listener);
  }
}

/**
 * @template {{ record: { saved: number } }} T
 * @param {T[]} records
 */
export function latestFirst(records) {
  return records.toSorted((a, b) => b.record.saved - a.record.saved);
}

export class Campaign {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    /** @type {Records<Save>} */
    this.encounters = new Records(
      store,
      "encounter",
      (it) =>
        areTexts([it.name, it.source, it.seed]) &&
        [it.fights, it.saved].every(Number.isSafeInteger) &&
        it.fights > 0 &&
        (isAbsent(it.party) || isTie(it.party)) &&
        areTexts(it.own ?? []) &&
        (it.mistakes ?? []).every(isMistake),
    );
    /** @type {Records<Party>} */
    this.parties = new Records(
      store,
      "party",
      (it) =>
        areTexts([it.name, it.source, it.stamp]) &&
        [it.ids, it.names].every(areTexts) &&
        it.ids.length === it.names.length &&
        Number.isSafeInteger(it.saved),
    );
    /** @type {Records<Listing>} */
    this.profiles = new Records(
      store,
      "profile",
      (it) =>
        areTexts([it.name, it.kind, it.about, it.file]) && areTexts(it.notes) && isTable(it.tables),
    );
    /** @type {Records<Fight>} */
    this.fights = new Records(
      store,
      "fight",
      (it) =>
        areTexts([it.name, it.encounter, it.part, it.log.scenario, it.remark ?? ""]) &&
        areNames(it.members ?? {}) &&
        typeof it.isOver === "boolean" &&
        Number.isSafeInteger(it.saved) &&
        it.log.steps.length > 0 &&
        it.log.steps.every(isStep),
    );
    /** @type {Records<{ source: string, typed?: string }>} */
    this.talents = new Records(store, "talents", (it) => areTexts([it.source, it.typed ?? ""]));
    this.talentsKey = `${this.talents.prefix}own`;
  }

  /** The user's own talents, as TOML. */
  get ownTalents() {
    return this.talents.get(this.talentsKey)?.source ?? "";
  }

  /**
   * Writes the user's own talents. Any that could not be read are kept beside them.
   * @param {string} source
   * @param {string} [typed] a later text, which has yet to be read without a fault
   * @returns {Write[]}
   */
  talentsWritten(source, typed) {
    const isUnread = this.talents.unreadable().includes(this.talentsKey);
    /** @type {Write[]} */
    const kept = isUnread ? [[this.talents.newKey(), this.store.get(this.talentsKey)]] : [];
    return [...kept, this.talents.written(this.talentsKey, { source, typed })];
  }

  /**
   * The same, where `more` has been merged in. A text that is waiting to be mended gets it too.
   * @param {string} source
   * @param {string} more
   */
  talentsAdded(source, more) {
    const typed = this.talents.get(this.talentsKey)?.typed;
    return this.talentsWritten(source, typed && `${typed}\n${more}`);
  }

  /** Every kind of record, by its name in a campaign's file. Each refers only to those before it. */
  get kinds() {
    const { parties, encounters, profiles, fights, talents } = this;
    const inOrder = { talents, parties, encounters, profiles, fights };
    return /** @type {Record<string, Records<any>>} */ (inOrder);
  }
}
