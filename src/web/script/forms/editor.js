// Ties a card's fields to the desk.

/** @import { Desk } from "../desk.js" */
/** @import { Card, EncounterCard, Json, Keys, Outline } from "../protocol.js" */
/** @import { Editor, Sheet } from "./fields.js" */
import { h } from "preact";
import { button } from "../dom.js";
import { isSameField } from "../draft.js";
import { Refusal } from "../engine.js";
import { isTable } from "../plain.js";

/** @type {(cards: Card[]) => string[]} */
const namesOf = (cards) => [...new Set(cards.map(({ name }) => name))];

/**
 * The encounters that a card is in.
 * @param {Outline} outline
 * @param {Card} card
 * @returns {EncounterCard[]}
 */
export function encountersOf({ encounters }, card) {
  const own = encounters.filter((it) => it === card || it.adversaries.includes(card));
  return own.length > 0 ? own : encounters;
}

/**
 * The others on a card's side, and its enemies.
 * @param {Outline} outline
 * @param {Card} card
 */
export function sidesOf(outline, card, isParty = outline.party.includes(card)) {
  const foes = encountersOf(outline, card).flatMap((it) => it.adversaries);
  const [allies, enemies] = isParty ? [outline.party, foes] : [foes, outline.party];
  return { allies: allies.filter((it) => it !== card), enemies };
}

/**
 * @param {Outline} outline
 * @param {Card} card
 * @param {string[]} keys
 */
function namesFor(outline, card, keys) {
  const isParty = card === outline ? keys.includes("party") : outline.party.includes(card);
  const { allies, enemies } = sidesOf(outline, card, isParty);
  const among = {
    focus: enemies,
    flee_without: allies,
    drop: allies,
    protect: outline.party,
    leads: allies.filter(({ values }) => values.kind === "minion"),
    aboard: outline.vehicles,
  }[keys.at(-1) ?? ""];
  return among && namesOf(among);
}

/** What could not be added to a list. It is no part of the encounter, and does not hold up its odds. */
export class Editors {
  /** @type {{ card: string, keys: string[], typed: Json | undefined, message: string } | null} */
  #refused = null;

  /**
   * @param {Desk} desk
   * @param {() => void} redraw
   */
  constructor(desk, redraw) {
    this.desk = desk;
    this.redraw = redraw;
  }

  /**
   * @param {Outline} outline
   * @param {Card} card
   * @param {Keys} keys
   * @returns {Sheet}
   */
  sheet(outline, card, keys) {
    const { desk } = this;
    const here = (/** @type {string[]} */ keys) => ({ card: card.id, keys });
    /** @type {Editor} */
    const editor = {
      set: (keys, value, label) => {
        const typed = Array.isArray(value) ? value.join(", ") : isTable(value) ? "" : String(value);
        return desk.edit(card.id, { set: { keys, value } }, { typed, label });
      },
      item: (keys, at, to) => this.#changeItem(card.id, keys, at, to),
      mistake: (keys) => desk.draft.mistakes.find((it) => isSameField(it, here(keys))),
      remark: (keys) =>
        this.#refused && isSameField(this.#refused, here(keys)) && this.#remark(outline, card),
      names: (keys) => namesFor(outline, card, keys),
      scale: encountersOf(outline, card)[0]?.values.scale,
    };
    return {
      editor,
      path: [],
      keys,
      values: card.values,
      owner: card === outline ? "" : card.name,
    };
  }

  /**
   * @param {string} card
   * @param {string[]} keys
   * @param {number} [at]
   * @param {Json} [to]
   */
  async #changeItem(card, keys, at, to) {
    this.#refused = null;
    try {
      await this.desk.edit(card, { item: { keys, at, to } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refused = {
        card,
        keys,
        typed: to,
        message: error.plainWords,
      };
      this.redraw();
    }
  }

  /**
   * @param {Outline} outline
   * @param {Card} card
   */
  #remark(outline, card) {
    if (!this.#refused) return null;
    const { keys, typed, message } = this.#refused;
    const add = (/** @type {Json} */ item) => () =>
      this.#changeItem(card.id, keys, undefined, item);
    const isWeapon = String(keys) === "weapons" && typeof typed === "string";
    const meant = isWeapon && /Did you mean "([^"]+)"/.exec(message)?.[1];
    const [skill, range] = outline.vehicles.includes(card)
      ? ["Gunnery", "close"]
      : ["Ranged (Light)", "medium"];
    const dismiss = () => {
      this.#refused = null;
      this.redraw();
    };
    return h(
      "div",
      { class: "mistake", role: "alert", key: "refused" },
      h("p", {}, message),
      h(
        "div",
        { class: "controls" },
        meant && button(`Add ${meant}`, add(meant)),
        isWeapon &&
          button(
            "Make it a weapon of my own",
            add({ name: typed, skill, range, damage: 6, crit: 3 }),
          ),
        button("Never mind", dismiss, { class: "quiet" }),
      ),
    );
  }
}
