/** @import { Desk } from "../desk.js" */
/** @import { Card, EncounterCard, Outline, Side } from "../protocol.js" */
/** @import { Option } from "./controls.js" */
/** @import { ComponentChildren } from "preact" */
import { h, render } from "preact";
import { latestFirst } from "../campaign/records.js";
import { SCENARIO, allCards, cardById } from "../cards.js";
import { button, byId, showTab } from "../dom.js";
import { betweenPresses } from "../presses.js";
import { cardView, removeButton } from "./card.js";
import { Folds, choice } from "./controls.js";
import { Editors } from "./editor.js";
import { faultsOf } from "./faults.js";
import { field } from "./fields.js";
import { suggestionLists } from "./profile.js";
import { settingForm, tableForm } from "./setting.js";

/**
 * What the forms hand over to other parts of the page. Each is for the encounter that the user is at.
 * @typedef {object} Actions
 * @property {(list: Side | "vehicles") => unknown} add
 * @property {() => unknown} suggest
 * @property {() => unknown} run
 */

/** The encounter as cards and fields. */
export class Forms {
  /**
   * @param {Desk} desk
   * @param {Actions} actions
   */
  constructor(desk, actions) {
    this.desk = desk;
    this.actions = actions;
    const draw = () => this.#draw();
    this.redraw = () => betweenPresses(draw);
    this.folds = new Folds(this.redraw);
    this.editors = new Editors(desk, this.redraw);
    desk.onChange(this.redraw);
    desk.campaign.parties.onChange((origin) => origin === desk || this.redraw());
    desk.campaign.talents.onChange(() => this.#suggest());
    void this.#suggest();
  }

  /** Opens the card that the last change added, ready to be named. */
  showNewest() {
    const { before, after } =
      this.desk.past.findLast(({ intent }) => intent && "change" in intent) ?? {};
    const card = allCards(after?.known ?? null).find(
      ({ id }) => !cardById(before?.known ?? null, id),
    );
    if (!card || !byId("tracker").hidden) return;
    this.folds.opened.add(card.id);
    this.#draw();
    byId("forms")
      .querySelector(`[data-card="${card.id}"] [data-key="name"]`)
      ?.querySelector("input")
      ?.select();
  }

  async #suggest() {
    const { engine, campaign, reference } = this.desk;
    const source = campaign.ownTalents;
    const own = source ? await engine.ask("talent_names", { source }).catch(() => []) : [];
    render(suggestionLists(reference, own), byId("suggestions"));
  }

  #draw() {
    const { outline } = this.desk;
    const unreadable = () => [
      h("p", { class: "empty" }, "The forms are back as soon as the text can be read."),
      button("Show the fault", () => showTab("text")),
    ];
    render(outline ? this.#sections(outline) : unreadable(), byId("forms"));
  }

  /** @param {Outline} outline */
  #sections(outline) {
    const { desk } = this;
    const add = async () => {
      await desk.edit(SCENARIO, { add_encounter: {} });
      desk.where = desk.outline?.encounters.at(-1)?.id ?? "";
    };
    const sheet = this.editors.sheet(outline, outline, desk.reference.keys.scenario);
    return [
      faultsOf(desk, outline),
      this.#roster(outline, "Party", "party", outline.party, this.#partyChoice(outline)),
      outline.encounters.map((encounter) => this.#encounter(outline, encounter)),
      h("p", { class: "another" }, button("+ Another encounter, the same day", add)),
      this.#roster(outline, "Vehicles", "vehicles", outline.vehicles),
      h(
        "section",
        {},
        h("header", {}, h("h2", {}, "Tactics and rules")),
        tableForm(sheet, this.folds),
      ),
    ];
  }

  /** @param {Outline} outline */
  #partyChoice(outline) {
    const { desk } = this;
    const { parties } = desk.campaign;
    const key = desk.draft.sheets && desk.draft.tie?.key;
    const saved = latestFirst(parties.all()).map(
      ({ key, record }) => /** @type {Option} */ ([key, record.name]),
    );
    const options = /** @type {Option[]} */ ([["", "This encounter’s own"], ...saved]);
    const keep = () => desk.ask({ newParty: parties.newKey() });
    return h(
      "div",
      { class: "post party-choice" },
      saved.length > 0 &&
        choice(options, key ?? "", "Which party", (party) => desk.ask({ party: party || null })),
      key
        ? h("small", {}, "A change to a sheet is made in all of its encounters.")
        : outline.party.length > 0 && button("Keep this party for other encounters", keep),
    );
  }

  /**
   * @param {Outline} outline
   * @param {string} title
   * @param {Side | "vehicles"} list
   * @param {Card[]} cards
   * @param {ComponentChildren} [lead]
   */
  #roster(outline, title, list, cards, lead, name = title) {
    const suggest =
      list === "adversaries" &&
      button("Suggest…", this.actions.suggest, { "aria-label": `Suggest ${name}` });
    const add = button("+ Add", () => this.actions.add(list), { "aria-label": `Add to ${name}` });
    const isWanting = cards.length === 0 && list !== "vehicles";
    return h(
      "section",
      { class: `roster ${list}` },
      h("header", {}, h("h2", {}, title), suggest, add),
      lead,
      cards.map((card) => cardView(this, outline, card)),
      isWanting && h("p", { class: "empty" }, "No one yet. Add some, or drop in a file."),
    );
  }

  /**
   * @param {Outline} outline
   * @param {EncounterCard} card
   */
  #encounter(outline, card) {
    const { desk } = this;
    const { id, name, adversaries } = card;
    const sheet = this.editors.sheet(outline, card, desk.reference.keys.encounter);
    const [at, count] = [outline.encounters.indexOf(card), outline.encounters.length];
    /** @type {(label: string, word: string, to: number) => ComponentChildren} */
    const move = (label, word, to) =>
      button(label, () => desk.edit(id, { move: { to } }), {
        "aria-label": `Move ${name} ${word}`,
        disabled: to < 0 || to === count,
      });
    const heading = h(
      "div",
      { class: "day-heading" },
      field({ ...sheet, values: { name } }, "name", `Encounter ${at + 1}`),
      move("↑", "earlier", at - 1),
      move("↓", "later", at + 1),
      count > 1 && removeButton(this, card, { class: "" }, "×"),
      button("Run", this.actions.run, { "aria-label": `Run ${name}` }),
    );
    const arrive = () => (desk.where = id);
    return h(
      "div",
      { key: id, class: name ? "of-day" : "", onFocusIn: arrive, onClickCapture: arrive },
      name && heading,
      faultsOf(desk, card),
      this.#roster(outline, "Adversaries", "adversaries", adversaries, null, name || "Adversaries"),
      h("section", {}, settingForm(sheet, card, this.folds)),
    );
  }
}
