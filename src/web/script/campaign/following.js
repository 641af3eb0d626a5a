// An encounter holds a copy of its party's sheets and of the user's talents. These keep it current.

/** @import { Engine } from "../engine.js" */
/** @import { Outline } from "../protocol.js" */
/** @import { Campaign, Save, Sheets, Tie } from "./records.js" */
import { Refusal } from "../engine.js";
import { folded } from "../plain.js";
import { newId } from "./records.js";

/**
 * @param {string} key
 * @param {Sheets} party
 * @returns {Tie}
 */
function tieTo(key, { stamp, ids, names }) {
  return { key, stamp, members: Object.fromEntries(ids.map((id, at) => [id, names[at] ?? ""])) };
}

/**
 * The text of an encounter, brought up to date. One that has a fault stays as it is until that is
 * mended. If its party has been deleted, it keeps its copy.
 * @param {Engine} engine
 * @param {Campaign} campaign
 * @param {Pick<Save, "source" | "party" | "own">} save
 * @returns {Promise<{ source: string, tie: Tie | undefined }>}
 */
export async function brought(engine, campaign, { source, party: tie, own }) {
  const party = campaign.parties.get(tie?.key);
  const isBehind = party && tie && party.stamp !== tie.stamp;
  // A save that does not say which talents are its own has had none from the campaign.
  const talents = own ? campaign.ownTalents : "";
  if (!isBehind && !talents) return { source, tie };
  const update = isBehind && {
    source: party.source,
    known: party.ids.map((id) => tie.members[id] ?? null),
    gone: Object.entries(tie.members)
      .filter(([id, name]) => !party.ids.includes(id) && !rejoins(party, tie, name))
      .map(([, name]) => name),
  };
  try {
    const request = { source, party: update || null, talents, own: own ?? [] };
    const refreshed = await engine.ask("refresh", request);
    return { source: refreshed.source, tie: isBehind ? tieTo(tie.key, party) : tie };
  } catch (error) {
    if (error instanceof Refusal) return { source, tie };
    throw error;
  }
}

/**
 * Whether a member who is new to the encounter has this name, and so takes that one's place.
 * @param {Sheets} party
 * @param {Tie} tie
 * @param {string} name
 */
function rejoins({ ids, names }, tie, name) {
  return ids.some((id, at) => !(id in tie.members) && folded(names[at] ?? "") === folded(name));
}

/**
 * The party as an encounter now has it. It is `before` itself if no sheet has changed.
 * @param {Engine} engine
 * @param {string} source
 * @param {Outline} outline
 * @param {string} key
 * @param {string[]} members their ids
 * @param {Sheets | null} before
 * @returns {Promise<{ sheets: Sheets, tie: Tie } | null>}
 */
export async function published(engine, source, outline, key, members, before) {
  const cards = members.flatMap((id) => outline.party.filter((card) => card.id === id));
  const places = cards.map((card) => outline.party.indexOf(card));
  const { source: text } = await engine.ask("party_of", { source, members: places });
  if (text === null) return null;
  const [ids, names] = [cards.map(({ id }) => id), cards.map(({ name }) => name)];
  const isSame = before?.source === text && String(before.ids) === String(ids);
  const sheets = isSame ? before : { source: text, ids, names, stamp: newId() };
  return { sheets, tie: tieTo(key, sheets) };
}
