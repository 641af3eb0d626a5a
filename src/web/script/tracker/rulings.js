/** @import { Desk } from "../desk.js" */
/** @import { Editor, Sheet } from "../forms/fields.js" */
/** @import { Json, Member, Values } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
/** @import { ComponentChildren } from "preact" */
import { h, render } from "preact";
import { button, byId, dialog } from "../dom.js";
import { Refusal } from "../engine.js";
import { Folds, choice, counter } from "../forms/controls.js";
import { asOptions, fieldGrid, fieldList, within } from "../forms/fields.js";
import { HULL, STATS } from "../forms/profile.js";
import { capitalised, isTable } from "../plain.js";
import { OrderBox } from "./order.js";

const NO_DICE = { boost: 0, setback: 0, upgrades: 0, difficulty_upgrades: 0 };
const BANDS = ["short", "medium", "long", "extreme"];

/** @type {(title: string, ...children: ComponentChildren[]) => ComponentChildren} */
const section = (title, ...children) => [
  h("h3", {}, title),
  h("div", { class: "controls" }, children),
];

/** The dialog in which the game master overrules the dice and the rules. */
export class Rulings {
  /** Whom it is about: someone, the order, or else the whole fight. @type {Member | "order" | null} */
  #about = null;
  #numbers = { amount: 1, pierce: 0, bonus: 0, turns: 1 };
  #from = "";
  #fault = "";
  /** @type {Values | null} */
  #values = null;
  #folds = new Folds(() => this.#draw());

  /**
   * @param {Desk} desk
   * @param {TrackedFight} fight
   */
  constructor(desk, fight) {
    this.desk = desk;
    this.fight = fight;
  }

  /** @param {Member | "order" | null} about */
  open(about) {
    [this.#about, this.#fault, this.#values, this.#from] = [about, "", null, ""];
    this.#numbers = { amount: 1, pierce: 0, bonus: 0, turns: 1 };
    render(null, byId("ruling"));
    this.#draw();
    dialog("rulings").showModal();
    byId("ruling").querySelector(".order")?.querySelector("input")?.focus();
    return this.#readValues();
  }

  get #member() {
    return typeof this.#about === "object" ? this.#about : null;
  }

  get #canRule() {
    return ["claim", "turn", "nothing"].includes(this.fight.view.asks.kind);
  }

  async #readValues() {
    const { engine, log, view } = this.fight;
    if (view.asks.kind !== "claim" || this.#about === "order") return;
    this.#values = await engine.track(log, "values", { who: this.#member?.name ?? null });
    this.#draw();
  }

  /** @param {Json} entry */
  async #enter(entry, staysOpen = false) {
    try {
      await this.fight.settled();
      await this.fight.enter(entry);
      this.#fault = "";
      if (staysOpen) return await this.#readValues();
      dialog("rulings").close();
      // Closing gives the focus back to whatever opened it, and a ruling may ask for a roll.
      const first = byId("question").querySelector("[data-first]");
      if (!this.#canRule && first instanceof HTMLElement) first.focus();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#fault = error.plainWords;
      this.#draw();
    }
  }

  #draw() {
    const about = this.#about;
    const body = () => {
      if (!this.#canRule) return h("p", {}, "First answer what is being asked, or undo it.");
      if (about === "order")
        return h(OrderBox, { fight: this.fight, enter: (entry) => this.#enter(entry) });
      return about ? this.#onMember(about) : this.#onFight();
    };
    byId("rulings-title").textContent =
      about === "order" ? "The order of the slots" : (about?.name ?? "Overrule");
    render(this.#fault && h("p", { class: "mistake" }, this.#fault), byId("ruling-fault"));
    render(body(), byId("ruling"));
  }

  /**
   * @param {string} label
   * @param {string} what
   * @param {() => Values} [fields] read as it is pressed, after anything that was being typed
   */
  #rule(label, what, fields = () => ({})) {
    const on = this.#member && { on: this.#member.name, vehicle: this.#member.kind === null };
    return button(label, () => this.#enter({ ruling: { ...on, what, ...fields() } }));
  }

  /**
   * @param {"amount" | "pierce" | "bonus" | "turns"} key
   * @param {string} label
   * @param {[number, number]} bounds
   */
  #number(key, label, bounds) {
    const set = (/** @type {number} */ to) => ((this.#numbers[key] = to), this.#draw());
    return h(
      "div",
      { class: "field" },
      h("span", {}, label),
      counter(bounds, this.#numbers[key], label, set),
    );
  }

  /** @param {Member} member */
  #onMember({ name, kind, side, conditions }) {
    const [n, isVehicle] = [this.#numbers, kind === null];
    const [wounds, strain] = isVehicle ? ["hull trauma", "system strain"] : ["wounds", "strain"];
    const { board, scale } = this.fight.view;
    const others = board.members.filter(
      (it) => it.name !== name && !it.out && !it.awaited && !it.aboard,
    );
    const from = this.#from || (others.find((it) => it.side !== side) ?? others[0])?.name || "";
    const band = (/** @type {string} */ band) =>
      this.#rule(capitalised(band), "range", () => ({ from, band }));
    const die = (/** @type {string} */ label, /** @type {string} */ key) =>
      this.#rule(label, "dice", () => ({ ...NO_DICE, [key]: 1 }));
    const condition = (/** @type {string} */ what) =>
      conditions.some((it) => it.startsWith(what))
        ? this.#rule(`No longer ${what}`, what, () => ({ turns: 0 }))
        : this.#rule(capitalised(what), what, () => ({ turns: n.turns }));
    const posture = (/** @type {string} */ what, /** @type {string} */ words) => {
      const is = !conditions.some((it) => it.toLowerCase().includes(what));
      return this.#rule(is ? capitalised(words) : `No longer ${words}`, what, () => ({ is }));
    };
    return [
      h(
        "div",
        { class: "fields" },
        this.#number("amount", "Amount", [0, 200]),
        this.#number("pierce", "Pierce", [0, 100]),
      ),
      h(
        "div",
        { class: "controls" },
        this.#rule(`Damage, less ${isVehicle ? "armour" : "soak"}`, "hit", () => ({
          damage: n.amount,
          pierce: n.pierce,
          stun: false,
        })),
        this.#rule(isVehicle ? "Ion damage" : "Stun damage", "hit", () => ({
          damage: n.amount,
          pierce: n.pierce,
          stun: true,
        })),
        this.#rule(capitalised(wounds), "wounds", () => ({ amount: n.amount })),
        this.#rule(capitalised(strain), "strain", () => ({ amount: n.amount })),
        this.#rule(`Heal ${wounds}`, "heal", () => ({ wounds: n.amount, strain: 0 })),
        this.#rule(`Heal ${strain}`, "heal", () => ({ wounds: 0, strain: n.amount })),
      ),
      section(
        "Criticals",
        this.#number("bonus", "Added to the roll", [-100, 200]),
        this.#rule("Roll one", "critical", () => ({ bonus: n.bonus })),
        this.#rule("Heal the worst", "mend"),
      ),
      !isVehicle && [
        section(
          "Conditions",
          this.#number("turns", "Turns", [1, 20]),
          ["staggered", "immobilised", "disoriented"].map(condition),
          posture("prone", "prone"),
          posture("cover", "in cover"),
        ),
        section(
          "On its next check",
          die("Boost", "boost"),
          die("Setback", "setback"),
          die("Upgrade", "upgrades"),
          die("Upgrade the difficulty", "difficulty_upgrades"),
        ),
      ],
      from &&
        section(
          "Range from",
          choice(
            asOptions(others.map((it) => it.name)),
            from,
            "Range from",
            (it) => ((this.#from = it), this.#draw()),
          ),
          [scale === "planetary" ? "close" : "engaged", ...BANDS].map(band),
        ),
      section(
        "Out of the fight",
        this.#rule("Leaves", "leave"),
        this.#rule(isVehicle ? "Is destroyed" : "Dies", "die"),
      ),
      this.#anythingElse(isVehicle ? "vehicle" : "entry", (sheet) => [
        fieldGrid(sheet, isVehicle ? HULL : STATS),
        isTable(sheet.values.skills) &&
          fieldGrid(within(sheet, "skills"), Object.keys(sheet.values.skills)),
        fieldList(within(sheet, "start")),
      ]),
    ];
  }

  #onFight() {
    const { asks, board } = this.fight.view;
    const [light, dark] = board.destiny;
    const pool = (
      /** @type {string} */ label,
      /** @type {number} */ light,
      /** @type {number} */ dark,
    ) => Math.min(light, dark) >= 0 && this.#rule(label, "destiny", () => ({ light, dark }));
    return [
      h("p", {}, "For damage, healing, conditions or range, tap someone on the board."),
      asks.kind === "turn" &&
        section(
          "In this turn",
          this.#rule("Another action", "action"),
          this.#rule("Another manoeuvre", "manoeuvre"),
        ),
      section(
        "Destiny Points",
        pool("+1 light", light + 1, dark),
        pool("−1 light", light - 1, dark),
        pool("+1 dark", light, dark + 1),
        pool("−1 dark", light, dark - 1),
      ),
      this.#anythingElse("encounter", (sheet) => [
        fieldList(within(sheet, "environment")),
        fieldList(within(sheet, "objective"), ["hold_out"]),
        fieldList(sheet, ["max_rounds"]),
      ]),
    ];
  }

  /**
   * The same fields as the forms have, each of which changes the fight from here on.
   * @param {"entry" | "vehicle" | "encounter"} table
   * @param {(sheet: Sheet) => ComponentChildren} fields
   */
  #anythingElse(table, fields) {
    const [values, who] = [this.#values, this.#member?.name ?? null];
    const hint = table === "encounter" ? "darkness, cover, hazards" : "its sheet and its state";
    if (!values)
      return h("p", { class: "note" }, `Between turns, there is more to change here: ${hint}.`);
    /** @type {Editor["set"]} */
    const set = (keys, value) => this.#enter({ set: { who, key: keys.join("."), value } }, true);
    /** @type {Editor} */
    const editor = {
      set,
      item: (keys, at, to) => {
        const list = /** @type {Json[]} */ (
          keys.reduce((/** @type {any} */ it, key) => it?.[key], values) ?? []
        );
        return set(
          keys,
          list.toSpliced(at ?? list.length, 1, ...(to === undefined ? [] : [to])),
          "",
        );
      },
      mistake: () => undefined,
      remark: () => null,
      names: () => undefined,
      scale: this.fight.view.scale,
    };
    const sheet = {
      editor,
      path: [],
      keys: this.desk.reference.keys[table],
      values,
      owner: who ?? "",
    };
    return this.#folds.fold("else", "Anything else", hint, () => fields(sheet));
  }
}
