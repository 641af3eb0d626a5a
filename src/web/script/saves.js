// Each encounter is stored under a key of its own, so writing one can never harm another.

/** @import { Work } from "./protocol.js" */
/** @typedef {Work & { name: string, saved: number }} Save */

const SAVE_FORMAT = 1;
const SAVE_PREFIX = "longodds:encounter:";
const LAST_OPEN = "longodds:open";

export function newSaveKey() {
  return SAVE_PREFIX + Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/**
 * Null for a save that is damaged, or is from a later version.
 * @param {string} text
 * @returns {Save | null}
 */
export function parseSave(text) {
  try {
    const { format, name, source, seed, fights, saved } = JSON.parse(text);
    const whole =
      format === SAVE_FORMAT &&
      [name, source, seed].every((field) => typeof field === "string") &&
      [fights, saved].every(Number.isSafeInteger) &&
      fights > 0;
    return whole ? { name, source, seed, fights, saved } : null;
  } catch {
    return null;
  }
}

/**
 * A browser may forbid storage, or run out of it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Everything stored, the latest first. */
export function listSaves() {
  return (withStorage(Object.entries) ?? [])
    .filter(([key]) => key.startsWith(SAVE_PREFIX))
    .map(([key, text]) => ({ key, text: String(text), save: parseSave(text) }))
    .sort((a, b) => (b.save?.saved ?? 0) - (a.save?.saved ?? 0));
}

/** The save that this tab last had open, or else that any tab had. */
export function lastSave() {
  const key = withStorage((all) => sessionStorage.getItem(LAST_OPEN) ?? all.getItem(LAST_OPEN));
  return listSaves().find((stored) => stored.key === key);
}

/**
 * Stores `work` in place of `before`. If anything else is under `key` by now, because another tab
 * or another version wrote there, that is kept and a new key is taken.
 * @param {string} key
 * @param {string} name
 * @param {Work} work
 * @param {string} before the source that this tab last stored
 * @returns {string | undefined} the key used; nothing if it could not be stored
 */
export function writeSave(key, name, work, before) {
  return withStorage((storage) => {
    const there = storage.getItem(key);
    const used = there === null || parseSave(there)?.source === before ? key : newSaveKey();
    const save = { format: SAVE_FORMAT, name, ...work, saved: Date.now() };
    storage.setItem(used, JSON.stringify(save));
    for (const each of [storage, sessionStorage]) each.setItem(LAST_OPEN, used);
    return used;
  });
}

/**
 * @param {string} key
 * @param {string | null} text null to delete it
 */
export function replaceSave(key, text) {
  withStorage((storage) => (text === null ? storage.removeItem(key) : storage.setItem(key, text)));
}
