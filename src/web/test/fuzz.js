// Restores damaged campaign files into campaigns, with no browser. See docs/fuzzing.md.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { campaignFile, restore } from "../script/campaign/file.js";
import { Campaign } from "../script/campaign/records.js";
import { Store } from "../script/campaign/store.js";
import { isTable } from "../script/plain.js";

/** @typedef {{ here: any, file: any }} Input a campaign that the browser has, and the one dropped */

export const KEPT = new URL("../../../tests/fuzz/campaign/", import.meta.url);
const WHOLE = readFileSync(new URL("whole", KEPT), "utf8");
const ODD = [null, true, false, 0, 1, 2, -1, 0.5, 1e20, "", "x", "own", "1", "{", [], {}, [null]];
const FIELDS = ["party", "own", "encounter", "typed", "name", "members", "mistakes", "__proto__"];

/** @typedef {(value: any) => boolean} Shape */
/** @type {Shape} */
const text = (it) => typeof it === "string";
/** @type {(shape: Shape) => Shape} */
const maybe = (shape) => (it) => it === undefined || it === null || shape(it);
/** @type {(shape: Shape) => Shape} */
const list = (shape) => (it) => Array.isArray(it) && it.every(shape);
/** @type {(fields: Record<string, Shape>) => Shape} */
const table = (fields) => (it) =>
  isTable(it) && Object.entries(fields).every(([key, shape]) => shape(it[key]));
/** @type {Shape} */
const names = (it) => isTable(it) && Object.values(it).every(text);
const [whole, number] = [Number.isSafeInteger, Number.isFinite];
const chance = table({ value: number, low: number, high: number });
const odds = table({ party_win: chance, any_pc_down: chance, any_pc_dead: chance });
const named = { name: text, saved: whole };
const mistake = { keys: list(text), typed: text, label: text, message: text };

/**
 * The records as docs/page.md gives them.
 * @type {Record<string, Shape>}
 */
const SHAPES = {
  talents: table({ source: text, typed: maybe(text) }),
  parties: table({ ...named, source: text, stamp: text, ids: list(text), names: list(text) }),
  encounters: table({
    ...{ ...named, source: text, seed: text, fights: whole, own: maybe(list(text)) },
    party: maybe(table({ key: text, stamp: text, members: names })),
    mistakes: maybe(list(table(mistake))),
  }),
  profiles: table({
    ...{ name: text, kind: text, about: text, file: text },
    ...{ notes: list(text), tables: isTable },
  }),
  fights: table({
    ...{ ...named, encounter: text, part: text, members: maybe(names), remark: maybe(text) },
    isOver: (it) => typeof it === "boolean",
    log: table({
      scenario: text,
      steps: list(table({ entries: Array.isArray, odds: maybe(odds) })),
    }),
  }),
};

/** @param {string} source */
const lines = (source) => source.split("\n").filter(Boolean);

/**
 * Stands in for the module. A talent is a line, which is named by its first letter.
 * @type {any}
 */
const engine = {
  /** @type {(_: string, given: { source: string, more: string }) => Promise<unknown>} */
  async ask(_, { source, more }) {
    if (more.includes("{")) throw new Error("Your talents cannot be read.");
    /** @type {(text: string, line: string) => string} */
    const like = (text, line) =>
      lines(text)
        .filter((it) => it[0] === line[0])
        .join();
    const clashes = lines(more).filter((it) => ![like(more, it), ""].includes(like(source, it)));
    return {
      source: [source, ...lines(more).filter((it) => !like(source, it))].filter(Boolean).join("\n"),
      clashes: clashes.map((it) => it[0]),
    };
  },
};

/** An empty browser, which takes the place of the last. */
function browser() {
  /** @type {Record<string, string>} */
  const stored = Object.create({
    getItem: (/** @type {string} */ key) => stored[key] ?? null,
    setItem: (/** @type {string} */ key, /** @type {string} */ text) => (stored[key] = text),
    removeItem: (/** @type {string} */ key) => delete stored[key],
  });
  Object.assign(globalThis, { localStorage: stored, addEventListener() {} });
  return { campaign: new Campaign(new Store()), stored: () => ({ ...stored }) };
}

/**
 * @param {Campaign} campaign
 * @param {any} file
 */
function restoreOrRefuse(campaign, file) {
  return restore(campaign, engine, file).catch((error) => {
    assert(error.constructor === Error, `no plain message\n${error.stack}`);
  });
}

/**
 * Asserts that a record of the file is in the campaign.
 * @param {Campaign} campaign
 * @param {Input} input with what was stored before as `here`
 * @param {string} kind
 * @param {string} id
 * @returns {string[]} the keys that it may have there
 */
function find(campaign, input, kind, id) {
  const { here, file } = input;
  const [records, given] = [campaign.kinds[kind], file[kind][id]];
  const written = text(given) ? given : JSON.stringify(given);
  const [record, keys] = [records.parse(written), campaign.store.keys(records.prefix)];
  if (record && records.prefix + id === campaign.talentsKey) {
    const all = records.all().map((it) => it.record);
    const has = (/** @type {string} */ line) => all.some((it) => it.typed?.includes(line));
    const initials = lines(campaign.ownTalents).map((it) => it[0]);
    assert(
      lines(record.source).every((it) => initials.includes(it[0])),
      "a talent is lost",
    );
    assert(lines(record.typed ?? "").every(has), "a typed text is lost");
    return [];
  }
  /** @type {(key: string, other: string, to: string) => boolean} */
  const leads = (key, other, to) => {
    const id = key.slice(campaign.kinds[other].prefix.length);
    const isInFile = key.startsWith(campaign.kinds[other].prefix) && Object.hasOwn(file[other], id);
    return isInFile ? find(campaign, input, other, id).includes(to) : key === to;
  };
  const isIt = (/** @type {string} */ key) => {
    const it = structuredClone(records.get(key));
    if (!record || !it) return campaign.store.get(key) === written;
    if (text(record.name) && it.name === `${record.name} (from the file)`) it.name = record.name;
    if (kind === "encounters") {
      if (record.party && it.party && leads(record.party.key, "parties", it.party.key))
        it.party.key = record.party.key;
      else if (record.party) return false;
      if (record.own?.every((/** @type {string} */ name) => it.own?.includes(name)))
        it.own = record.own;
    }
    // A fight that was here already stays with the encounter that is here.
    if (kind === "fights" && !keys.some((key) => here[key] === written)) {
      if (!leads(record.encounter, "encounters", it.encounter)) return false;
      it.encounter = record.encounter;
    }
    return isDeepStrictEqual(it, record);
  };
  const found = keys.filter(isIt);
  assert(found.length > 0, `one of the ${kind} is lost or changed\n${id}`);
  return found;
}

/**
 * @param {Input} input
 * @returns whether the file was accepted
 */
export async function check({ here, file }) {
  const { campaign, stored } = browser();
  await restoreOrRefuse(campaign, here);
  const [before, talents] = [stored(), campaign.talents.get(campaign.talentsKey)];
  const restored = await restoreOrRefuse(campaign, file);
  const after = stored();
  if (!restored) return (assert.deepEqual(after, before, "a refusal leaves a trace"), false);

  for (const [key, was] of Object.entries(before)) {
    if (key !== campaign.talentsKey) assert.equal(after[key], was, "a record is written over");
    else if (!talents) assert(Object.values(after).includes(was), "unread talents are lost");
  }
  const now = campaign.talents.get(campaign.talentsKey);
  assert(campaign.ownTalents.startsWith(talents?.source ?? ""), "own talents are changed");
  assert((now?.typed ?? "").startsWith(talents?.typed ?? ""), "own typed text is changed");
  for (const [kind, records] of Object.entries(campaign.kinds)) {
    assert(
      records.all().every((it) => SHAPES[kind](it.record)),
      `ill-formed ${kind} are read`,
    );
    Object.keys(file[kind]).forEach((id) => find(campaign, { here: before, file }, kind, id));
  }
  await restore(campaign, engine, file);
  assert.deepEqual(stored(), after, "restoring twice adds more");
  const exported = JSON.parse(campaignFile(campaign).text);
  await restore(campaign, engine, exported);
  assert.deepEqual(stored(), after, "its own file adds more");
  await restored.undo();
  assert.deepEqual(stored(), before, "undoing leaves a trace");

  const other = browser().campaign;
  await restore(other, engine, exported);
  assert.deepEqual(JSON.parse(campaignFile(other).text), exported, "it reads back otherwise");
  return true;
}

/**
 * Two campaigns with a common past, each changed in a few places.
 * @param {number} seed
 * @returns {Input}
 */
export function generate(seed) {
  let state = ((Math.imul(seed, 0x9e3779b1) >>> 1) % 2147483646) + 1;
  const below = (/** @type {number} */ limit) => (state = (state * 48271) % 2147483647) % limit;
  /** @type {<T>(all: T[]) => T} */
  const oneOf = (all) => all[below(all.length)];
  /** @type {(it: any) => [any, string][]} */
  const places = (it) =>
    typeof it === "object" && it
      ? Object.keys(it).flatMap((key) => [[it, key], ...places(it[key])])
      : [];
  /** @type {(it: any, key: string, value: unknown) => void} */
  const put = (it, key, value) => {
    const open = { enumerable: true, writable: true, configurable: true };
    Object.defineProperty(it, key, { value: structuredClone(value), ...open });
  };
  const changed = (/** @type {any} */ campaign) => {
    const copy = JSON.parse(JSON.stringify(campaign));
    for (let left = below(5); left > 0; left--) {
      const all = places(copy);
      const [[it, key], [other, otherKey]] = [oneOf(all), oneOf(all)];
      oneOf([
        () => put(it, key, oneOf(ODD)),
        () => put(it, key, other[otherKey]),
        () => put(it, key, JSON.stringify(it[key]).slice(0, oneOf([undefined, -1]))),
        () => put(it, key, text(it[key]) ? it[key] + oneOf(["!", "\nZ", "\nB?"]) : below(9)),
        () => put(it, oneOf([...FIELDS, otherKey]), oneOf([it[key], oneOf(ODD)])),
        () => (Array.isArray(it) ? it.splice(Number(key), 1) : delete it[key]),
      ])();
    }
    return JSON.parse(JSON.stringify(copy));
  };
  const past = changed(JSON.parse(WHOLE).file);
  return { here: below(4) === 0 ? {} : changed(past), file: changed(past) };
}

/** @param {number} seconds */
async function fuzz(seconds) {
  const folder = fileURLToPath(new URL("../../../fuzz/target/campaign/findings/", import.meta.url));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  /** @type {Map<string, number>} */
  const shortest = new Map();
  let [all, accepted] = [0, 0];
  for (const start = Date.now(); Date.now() < start + 1000 * seconds; all++) {
    const input = generate(start + all);
    const kept = JSON.stringify(input);
    const keep = (/** @type {Error} */ { message }) => {
      const file = folder + message.split("\n")[0].replace(/\W+/g, "-").slice(0, 40);
      if (kept.length < (shortest.get(file) ?? Infinity)) {
        shortest.set(file, kept.length);
        writeFileSync(file, kept);
      }
    };
    if (await check(input).catch(keep)) accepted++;
  }
  console.log([`accepted: ${accepted} of ${all} files`, ...shortest.keys()].join("\n"));
  process.exitCode = Number(shortest.size > 0);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [first = "600", ...rest] = process.argv.slice(2);
  if (/^\d+$/.test(first)) await fuzz(Number(first));
  else for (const file of [first, ...rest]) await check(JSON.parse(readFileSync(file, "utf8")));
}
