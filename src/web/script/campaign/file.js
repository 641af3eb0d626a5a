// A whole campaign as one file.

/** @import { Engine } from "../engine.js" */
/** @import { Campaign, Records } from "./records.js" */
/** @import { Write } from "./store.js" */
import { isTable, withCommas } from "../plain.js";

const KIND = "campaign";
const FORMAT = 1;
/** Ten times what a browser can store. */
const MOST_RECORDS = 50_000;

/** @param {any} json */
export function isCampaign(json) {
  return json?.longodds === KIND;
}

/**
 * A record that cannot be read goes in as its text.
 * @param {Campaign} campaign
 */
export function campaignFile(campaign) {
  /** @param {Records<unknown>} records */
  const byId = (records) =>
    Object.fromEntries(
      campaign.store
        .keys(records.prefix)
        .sort()
        .map((key) => [
          key.slice(records.prefix.length),
          records.get(key) ?? campaign.store.get(key),
        ]),
    );
  const kinds = Object.entries(campaign.kinds).map(([name, records]) => [name, byId(records)]);
  const text = JSON.stringify({ longodds: KIND, format: FORMAT, ...Object.fromEntries(kinds) });
  return { name: "campaign.json", text: `${text}\n` };
}

/**
 * @param {any} json
 * @param {string[]} kinds
 */
function check(json, kinds) {
  if (json.format > FORMAT) {
    throw new Error(
      "This campaign is from a later version of Long Odds. Open it in a newer copy of the page.",
    );
  }
  const damaged = json.format === FORMAT ? kinds.find((name) => !isTable(json[name])) : "format";
  if (damaged)
    throw new Error(
      `This campaign is damaged: its “${damaged}” cannot be read. Nothing has been changed.`,
    );
  if (kinds.reduce((sum, name) => sum + Object.keys(json[name]).length, 0) > MOST_RECORDS) {
    throw new Error(`A campaign holds at most ${withCommas(MOST_RECORDS)} records.`);
  }
}

/**
 * A record that refers to the others by the keys that they have here. An encounter keeps as its own
 * the talents that this campaign defines otherwise.
 * @param {string} kind
 * @param {any} record
 * @param {Map<string, string>} moved by kind and old key
 * @param {string[]} clashes
 */
function following(kind, record, moved, clashes) {
  const { party, encounter, own } = record;
  if (kind === "fights")
    return { ...record, encounter: moved.get(`encounters ${encounter}`) ?? encounter };
  if (kind !== "encounters") return record;
  return {
    ...record,
    party: party && { ...party, key: moved.get(`parties ${party.key}`) ?? party.key },
    own: own && [...new Set([...own, ...clashes])],
  };
}

/**
 * Adds a file's talents to the user's own. A text of its that has yet to be mended cannot be merged.
 * @param {Campaign} campaign
 * @param {Engine} engine
 * @param {{ source: string, typed?: string }} record
 * @returns {Promise<{ writes: Write[], clashes: string[], isLeftOver: boolean }>}
 */
async function mergeTalents(campaign, engine, { source: more, typed }) {
  const { ownTalents, talents, talentsKey } = campaign;
  const { source, clashes } = await engine.ask("merge_talents", {
    source: ownTalents,
    more,
    replaces: false,
  });
  return {
    writes: source === ownTalents ? [] : campaign.talentsAdded(source, more),
    clashes,
    isLeftOver: Boolean(typed && !talents.get(talentsKey)?.typed?.startsWith(typed)),
  };
}

/**
 * Adds what a campaign's file holds. Where this browser has another version of something, both stay.
 * @param {Campaign} campaign
 * @param {Engine} engine
 * @param {any} json
 * @returns {Promise<{ words: string, undo: () => void }>}
 */
export async function restore(campaign, engine, json) {
  check(json, Object.keys(campaign.kinds));
  /** @type {Write[]} */
  const writes = [];
  /** @type {Map<string, string>} */
  const moved = new Map();
  let [copies, unread, isTypedApart] = [0, 0, false];
  /** @type {string[]} */
  let clashes = [];
  for (const [name, records] of Object.entries(campaign.kinds)) {
    // The user's own talents may be about to change, so they stand in for no other record.
    const keys = campaign.store.keys(records.prefix).filter((key) => key !== campaign.talentsKey);
    const present = new Map(keys.map((key) => [campaign.store.get(key), key]));
    for (const [id, given] of Object.entries(json[name])) {
      const key = records.prefix + id;
      let text = typeof given === "string" ? given : JSON.stringify(given);
      const record = records.parse(text);
      if (!record) unread++;
      if (record && key === campaign.talentsKey) {
        const merged = await mergeTalents(campaign, engine, record);
        clashes = merged.clashes;
        if (campaign.store.get(key) === null) {
          writes.push([key, text]);
          continue;
        }
        writes.push(...merged.writes);
        isTypedApart = merged.isLeftOver;
        if (!isTypedApart) continue;
      }
      if (record && (!present.has(text) || moved.has(`parties ${record.party?.key}`))) {
        text = JSON.stringify(following(name, record, moved, clashes));
      }
      if (campaign.store.get(key) === text) continue;
      const isTaken = campaign.store.get(key) !== null;
      if (isTaken && record && records !== campaign.profiles && records !== campaign.talents) {
        const copy = JSON.stringify({
          ...JSON.parse(text),
          name: `${record.name} (from the file)`,
        });
        if (present.has(copy) || !present.has(text)) text = copy;
      }
      const used = present.get(text) ?? (isTaken ? records.newKey() : key);
      if (used !== key) moved.set(`${name} ${key}`, used);
      if (present.has(text)) continue;
      copies += Number(isTaken);
      if (isTaken) present.set(text, used);
      writes.push([used, text]);
    }
  }
  const remarks = [
    writes.length > 0
      ? "The campaign is restored."
      : "Everything in that campaign is here already.",
    copies > 0 && `${copies} differed from what was here, so both are kept.`,
    clashes.length > 0 &&
      `Your own ${clashes.join(", ")} stays as it was here, and the file’s encounters keep theirs.`,
    isTypedApart &&
      "Its unfinished text of talents is not shown here, but stays in what you export.",
    unread > 0 && `${unread} could not be read by this version, and are kept as they are.`,
  ];
  return { words: remarks.filter(Boolean).join(" "), undo: campaign.store.write(writes) };
}
