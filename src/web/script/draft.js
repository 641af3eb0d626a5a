// One version of the encounter being worked on, and how the next is made from it.

/** @import { Campaign, Save, Sheets, Tie } from "./campaign/records.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Change, Outline, Reading, Work } from "./protocol.js" */
import { brought, published } from "./campaign/following.js";
import { cardAt, cardById, identify } from "./cards.js";
import { Refusal } from "./engine.js";

/**
 * @typedef {{ card: string, keys: string[], typed: string, label: string, message: string }} Mistake
 */
/**
 * It is never changed once it is made, so the history can hold it as it is.
 * @typedef {object} Draft
 * @property {Work} work
 * @property {Reading} reading
 * @property {Outline | null} known the last outline that was read with no fault
 * @property {Tie} [tie]
 * @property {Sheets | null} sheets its party's
 * @property {string[]} own
 * @property {Mistake[]} mistakes
 */
/**
 * A `change` to the card with that id. If it is of a `field`, a refusal is kept as a mistake there.
 * It is made to the text `from`, if that is given, in place of the draft's.
 * @typedef {{ card: string, change: Change, field?: { typed: string, label: string }, from?: string }} FormIntent
 * @typedef {FormIntent | { text: string } | { forget: Mistake } | { party: string | null } |
 *   { newParty: string } | { member: string, is: boolean }} Intent
 */

const UNTIED = { tie: undefined, sheets: null };

/** @param {Outline | null} outline */
function definedTalents(outline) {
  return /** @type {{ name: string }[]} */ (outline?.values.talents ?? []);
}

/** @type {(a: Pick<Mistake, "card" | "keys">, b: Pick<Mistake, "card" | "keys">) => boolean} */
export const isSameField = (a, b) => a.card === b.card && String(a.keys) === String(b.keys);

/**
 * The mistakes in a card's other fields, once the item `at` has gone from one of its lists.
 * @param {Mistake[]} mistakes
 * @param {string} card
 * @param {string[]} list its keys
 * @param {number} at
 */
function withoutItem(mistakes, card, list, at) {
  return mistakes.flatMap((it) => {
    const isWithin = isSameField(
      { card, keys: list },
      { ...it, keys: it.keys.slice(0, list.length) },
    );
    const place = isWithin ? Number(it.keys[list.length]) : NaN;
    if (place === at) return [];
    return [place > at ? { ...it, keys: it.keys.with(list.length, String(place - 1)) } : it];
  });
}

/**
 * Whether a text lacks any of the draft's party, beyond one of several being renamed. Such a text may
 * be another scenario that was pasted in, so it is never taken as a change to the party.
 * @param {Draft} draft
 * @param {Outline} outline
 */
function losesMembers({ tie, known }, { party }) {
  const names = Object.values(tie?.members ?? {});
  const lost = names.filter((name) => !party.some((card) => card.name === name)).length;
  const isRenaming = lost === 1 && names.length > 1 && party.length === known?.party.length;
  return lost > 0 && !isRenaming;
}

export class Drafter {
  /**
   * @param {Engine} engine
   * @param {Campaign} campaign
   */
  constructor(engine, campaign) {
    this.engine = engine;
    this.campaign = campaign;
  }

  /**
   * @param {Work & Partial<Save>} save
   * @param {Outline | null} earlier to take the cards' ids from
   * @returns {Promise<Draft>}
   */
  async opened(save, earlier = null) {
    const defined = async () => {
      const { outline } = await this.engine.ask("read", { source: save.source });
      return definedTalents(outline).map(({ name }) => name);
    };
    const own = save.own ?? (await defined());
    const { source, tie } = await brought(this.engine, this.campaign, { ...save, own });
    const reading = await this.engine.ask("read", { source });
    const { outline } = reading;
    if (outline) identify(outline, [earlier], tie?.members);
    const mistakes = (save.mistakes ?? []).flatMap(({ place, ...mistake }) => {
      const card = cardAt(outline, place);
      return card ? [{ ...mistake, card: card.id }] : [];
    });
    const work = { source, seed: save.seed, fights: save.fights };
    const sheets = this.campaign.parties.get(tie?.key);
    return { work, reading, known: outline, tie, sheets, own, mistakes };
  }

  /**
   * @param {Draft} draft
   * @returns {Save}
   */
  saved({ work, reading, known, tie, own, mistakes }) {
    const placed = mistakes.flatMap(({ card, ...mistake }) => {
      const place = cardById(reading.outline, card)?.place;
      return place ? [{ place, ...mistake }] : [];
    });
    const name = (reading.outline ?? known)?.name ?? "Untitled";
    return { name, ...work, saved: Date.now(), party: tie, own, mistakes: placed };
  }

  /**
   * @param {Draft} draft
   * @param {Intent} intent
   * @param {Outline | null} hint has the ids of any cards that this adds
   * @returns {Promise<Draft>} `draft` itself, if nothing changes
   */
  async after(draft, intent, hint = null) {
    const members = Object.keys(draft.tie?.members ?? {});
    if ("change" in intent) return this.#edited(draft, intent, hint);
    if ("text" in intent) return this.#typed(draft, intent.text);
    if ("forget" in intent) {
      return { ...draft, mistakes: draft.mistakes.filter((it) => !isSameField(it, intent.forget)) };
    }
    if ("party" in intent) return this.#withParty(draft, intent.party);
    if ("newParty" in intent) {
      const pcs = draft.known?.party.filter((card) => card.values.kind === "pc") ?? [];
      const everyone = (pcs.length > 0 ? pcs : (draft.known?.party ?? [])).map(({ id }) => id);
      return this.#published({ ...draft, sheets: null }, intent.newParty, everyone);
    }
    const others = members.filter((id) => id !== intent.member);
    return this.#published(draft, draft.tie?.key, intent.is ? [...others, intent.member] : others);
  }

  /**
   * @param {Draft} draft
   * @param {FormIntent} intent
   * @param {Outline | null} hint
   */
  async #edited(draft, { card, change, field, from }, hint) {
    const place = cardById(draft.reading.outline, card)?.place;
    if (!place) return draft;
    const [[name, details] = []] = Object.entries(change);
    const here = { card, keys: "set" in change ? change.set.keys : [] };
    let mistakes = draft.mistakes.filter((it) => !isSameField(it, here));
    let source = from ?? draft.work.source;
    try {
      ({ source } = await this.engine.ask("edit", {
        source,
        change: { [String(name)]: { place, ...details } },
      }));
    } catch (error) {
      if (!(field && error instanceof Refusal)) throw error;
      const message = error.plainWords;
      return { ...draft, mistakes: [...mistakes, { ...here, ...field, message }] };
    }
    if ("item" in change && change.item.at !== undefined && change.item.to === undefined) {
      mistakes = withoutItem(mistakes, card, change.item.keys, change.item.at);
    }
    if (source === draft.work.source) {
      return mistakes.length === draft.mistakes.length ? draft : { ...draft, mistakes };
    }
    return this.#withText({ ...draft, mistakes }, source, hint);
  }

  /**
   * @param {Draft} draft
   * @param {string} text
   */
  async #typed(draft, text) {
    if (text === draft.work.source) return draft;
    const before = definedTalents(draft.known).map((it) => JSON.stringify(it));
    const { outline, misread } = await this.engine.ask("read", { source: text });
    // A talent that is typed into an encounter is that encounter's own.
    const typed = definedTalents(outline).filter((it) => !before.includes(JSON.stringify(it)));
    const own = [...new Set([...draft.own, ...typed.map(({ name }) => name)])];
    const parts = outline && misread.length === 0 && losesMembers(draft, outline);
    return this.#withText({ ...draft, own, ...(parts ? UNTIED : {}) }, text, null);
  }

  /**
   * @param {Draft} draft
   * @param {string} text
   * @param {Outline | null} hint
   * @returns {Promise<Draft>}
   */
  async #withText(draft, text, hint) {
    const { source, tie } = await brought(this.engine, this.campaign, {
      source: text,
      own: draft.own,
      // What the desk has yet to store is not a change to follow.
      party: draft.tie?.stamp === draft.sheets?.stamp ? undefined : draft.tie,
    });
    const reading = await this.engine.ask("read", { source });
    const { outline, misread } = reading;
    if (outline) identify(outline, [hint, draft.known], tie?.members);
    const mistakes = draft.mistakes.filter((it) => !outline || cardById(outline, it.card));
    const next = {
      ...draft,
      work: { ...draft.work, source },
      reading,
      mistakes,
      // Once it is changed, it has parted from a party that was deleted.
      tie: draft.sheets ? (tie ?? draft.tie) : undefined,
    };
    if (!outline || misread.length > 0) return next;
    const joins = outline.party.filter(
      (it) => it.values.kind === "pc" && cardById(draft.known, it.id)?.values.kind !== "pc",
    );
    const members = new Set([
      ...Object.keys(next.tie?.members ?? {}),
      ...joins.map(({ id }) => id),
    ]);
    const isCurrent = next.sheets && next.tie?.stamp === next.sheets.stamp;
    return this.#published({ ...next, known: outline }, isCurrent ? next.tie?.key : undefined, [
      ...members,
    ]);
  }

  /**
   * With the party of that `key` made of these `members`.
   * @param {Draft} draft
   * @param {string | undefined} key
   * @param {string[]} members
   */
  async #published(draft, key, members) {
    const { work, reading, sheets } = draft;
    if (!key || !reading.outline) return draft;
    return {
      ...draft,
      ...(await published(this.engine, work.source, reading.outline, key, members, sheets)),
    };
  }

  /**
   * With another party in place of its PCs, or with none but its own copies.
   * @param {Draft} draft
   * @param {string | null} key
   */
  async #withParty(draft, key) {
    if (!key) return { ...draft, ...UNTIED };
    const isReplaced = (/** @type {{ id: string, values: any }} */ { id, values }) =>
      draft.tie ? id in draft.tie.members : values.kind === "pc";
    const leaving = draft.known?.party.filter(isReplaced) ?? [];
    const members = Object.fromEntries(leaving.map(({ id, name }) => [id, name]));
    const next = await this.opened(
      { ...this.saved(draft), party: { key, stamp: "", members } },
      draft.known,
    );
    if (!next.tie?.stamp) throw new Error("The encounter's text has a fault. Mend that first.");
    return next;
  }
}
