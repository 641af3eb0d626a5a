/** @import { Card, Keys, List, Outline, Stage, Values } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Sheet } from "./fields.js" */
/** @import { ComponentChildren, VNode } from "preact" */
import { h, render } from "preact";
import { button, byId, showTab, toast } from "./dom.js";
import {
  field,
  fieldGrid,
  fieldList,
  fold,
  keysBesides,
  titled,
  within,
  wordsFor,
} from "./fields.js";
import { characterForm, suggestionLists, vehicleForm } from "./profile.js";

/** The encounter as cards and fields. */
export class Forms {
  /** @type {Set<string>} */
  #opened = new Set();

  /**
   * @param {Desk} desk
   * @param {Picker} picker
   */
  constructor(desk, picker) {
    this.desk = desk;
    this.picker = picker;
    render(suggestionLists(desk.reference), byId("suggestions"));
    desk.onChange(() => this.draw());
  }

  draw() {
    const { outline } = this.desk.reading;
    const unreadable = () => [
      h("p", { class: "empty" }, "The forms are back as soon as the text can be read."),
      button("Show the fault", () => showTab("text")),
    ];
    render(outline ? this.#sections(outline) : unreadable(), byId("forms"));
  }

  /** @param {Outline} outline */
  #sections(outline) {
    const { keys } = this.desk.reference;
    const flying = outline.encounters.some(({ values }) => values.scale === "planetary");
    return [
      this.#roster("Party", "party", 0, outline.party),
      ...outline.encounters.flatMap((stage, place) => [
        this.#roster(stage.path[0] ?? "Adversaries", "adversaries", place, stage.adversaries),
        this.#setting(stage),
      ]),
      (flying || outline.vehicles.length > 0) &&
        this.#roster("Vehicles", "vehicles", 0, outline.vehicles),
      this.#table(this.#sheet(keys.scenario, outline.values, [])),
    ];
  }

  /**
   * @param {Keys} keys
   * @param {Values} values
   * @param {string[]} start of the path to each key
   * @returns {Sheet}
   */
  #sheet(keys, values, start) {
    const stages = this.desk.reading.outline?.encounters ?? [];
    const { scale } = (stages.find(({ path }) => path[0] === start[0]) ?? stages[0])?.values ?? {};
    return {
      keys,
      values,
      scale,
      owner: start.join(" "),
      set: (path, value) => this.#set(start, path, value),
    };
  }

  /**
   * @param {string[]} start
   * @param {string[]} path
   * @param {import("./protocol.js").Json} value
   */
  #set(start, path, value) {
    if (start.length > 0 && path[0] === "name")
      this.#opened.add(`card ${start.with(-1, String(value))}`);
    return this.desk.set([...start, ...path], value);
  }

  /**
   * @param {string} key
   * @param {string} title
   * @param {string} hint
   * @param {() => ComponentChildren} body
   */
  #fold(key, title, hint, body) {
    return fold(this.#opened, key, title, hint, body, () => this.draw());
  }

  /**
   * @param {string} title
   * @param {List} list
   * @param {number} encounter
   * @param {Card[]} cards
   */
  #roster(title, list, encounter, cards) {
    // In a day, two encounters may each have an entry of one name.
    const stage = this.desk.reading.outline?.encounters[encounter];
    const prefix = (list === "adversaries" && stage?.path) || [];
    const add = button("+ Add", () => this.picker.open(list, encounter), {
      "aria-label": `Add to ${title}`,
    });
    return h(
      "section",
      { class: `roster ${list}`, key: `${list} ${encounter}` },
      h("header", {}, h("h2", {}, title), add),
      cards.map((card) => this.#card(card, list, [...prefix, card.name])),
      cards.length === 0 && h("p", { class: "empty" }, "No one yet. Add some, or drop in a file."),
    );
  }

  /**
   * @param {Card} card
   * @param {List} list
   * @param {string[]} path
   */
  #card(card, list, path) {
    const { keys } = this.desk.reference;
    const { name, values, unmodelled } = card;
    const sheet = this.#sheet(list === "vehicles" ? keys.vehicle : keys.entry, values, path);
    const key = `card ${path}`;
    const open = this.#opened.has(key);
    const toggle = () => {
      if (!this.#opened.delete(key)) this.#opened.add(key);
      this.draw();
    };
    return h(
      "article",
      { class: "card" },
      h(
        "header",
        {},
        h(
          "button",
          { class: "title", type: "button", "aria-expanded": open, onClick: toggle },
          h("strong", {}, name),
          values.kind !== undefined && h("span", { class: "tag" }, titled(String(values.kind))),
          h("small", {}, card.about),
          unmodelled.length > 0 &&
            h("small", { class: "caution" }, `Not played: ${unmodelled.join(", ")}`),
        ),
        list !== "vehicles" && this.#numbers(sheet),
      ),
      open && this.#profile(sheet, path, list),
    );
  }

  /** @param {Sheet} sheet */
  #numbers(sheet) {
    const { kind, size, count, split } = sheet.values;
    const uneven = Array.isArray(split) && split.length > 0;
    if (uneven) return h("div", { class: "numbers" }, field(sheet, "split", "Groups of"));
    return h(
      "div",
      { class: "numbers" },
      (kind === "minion" || size !== 1) && field(sheet, "size"),
      (kind !== "pc" || count !== 1) &&
        field(sheet, "count", kind === "minion" ? "Groups" : "Count"),
    );
  }

  /**
   * @param {Sheet} sheet
   * @param {string[]} path
   * @param {List} list
   */
  #profile(sheet, path, list) {
    const { desk } = this;
    const name = path.at(-1);
    const form = list === "vehicles" ? vehicleForm : characterForm;
    const { main, rest } = form(sheet, desk.reference);
    const vehicles = desk.reading.outline?.vehicles.map((vehicle) => vehicle.name) ?? [];
    const aboard = { anyOf: [{ enum: vehicles }, { const: "none" }] };
    const crewing = { ...sheet, keys: { ...sheet.keys, aboard } };
    const flies = list !== "vehicles" && (vehicles.length > 0 || sheet.values.aboard !== null);
    const remove = async () => {
      await desk.edit({ remove: { path } });
      toast(
        `Removed ${name}.`,
        button("Undo", () => desk.undo()),
      );
    };
    return h(
      "div",
      { class: "profile" },
      flies && fieldGrid(crewing, ["aboard", "seat"], "wide"),
      main,
      this.#fold(`more ${path}`, "More", "gear, starting state, orders", () =>
        fieldList(sheet, rest),
      ),
      button(`Remove ${name}`, remove, { class: "danger" }),
    );
  }

  /** @param {Stage} stage */
  #setting({ path, values }) {
    const sheet = this.#sheet(this.desk.reference.keys.encounter, values, path);
    const band = (/** @type {string | number} */ word) =>
      button(titled(word), () => sheet.set(["range"], word), {
        "aria-pressed": word === values.range,
      });
    /** @type {(key: string, hint: string) => VNode<any>} */
    const part = (key, hint) =>
      this.#fold(`${key} ${path}`, titled(key), hint, () => fieldList(within(sheet, key)));
    return h(
      "section",
      { key: `setting ${path}` },
      h("header", {}, h("h2", {}, "Starting range")),
      h(
        "div",
        { class: "segments", role: "group", "aria-label": "Starting range" },
        wordsFor(sheet, "range")?.map(band),
      ),
      this.#fold(`opening ${path}`, "Opening", "initiative, ambush, fear", () =>
        fieldList(sheet, ["initiative", "scale", "max_rounds", "fear"]),
      ),
      part("environment", "cover, darkness, hazards"),
      part("objective", "other ways to win"),
      path.length > 0 && part("recovery", "before the next fight"),
    );
  }

  /**
   * How this table plays: tactics and house rules.
   * @param {Sheet} sheet
   */
  #table(sheet) {
    /** @param {string} side */
    const orders = (side) => {
      const play = within(within(sheet, "play"), side);
      return this.#fold(`play ${side}`, `Orders to the ${side}`, "targets, retreat", () =>
        fieldList(play, keysBesides(play, ["tactics"])),
      );
    };
    return h(
      "section",
      { key: "table" },
      h("header", {}, h("h2", {}, "Tactics and rules")),
      fieldGrid(within(sheet, "tactics"), undefined, "wide"),
      orders("party"),
      orders("adversaries"),
      this.#fold("rules", "House rules", "and disputed readings", () => [
        ...fieldList(sheet, ["ruleset", "destiny"]),
        ...fieldList(within(sheet, "rules")),
      ]),
    );
  }
}
