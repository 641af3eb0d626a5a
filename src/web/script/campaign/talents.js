// The user's own talents: a form for the common kinds, and the TOML for any other.

/** @import { Desk } from "../desk.js" */
/** @import { Option } from "../forms/controls.js" */
import { h } from "preact";
import { button } from "../dom.js";
import { Refusal, describeProblem } from "../engine.js";
import { checkBox, chips, choice, counter, textBox } from "../forms/controls.js";

/** What a talent may do: its label, its moment, its word, and whom it works on. */
const EFFECTS = [
  ["Boost dice on its attacks", "attacking", "boost"],
  ["Upgrades on its attacks", "attacking", "upgrade"],
  ["More damage on one hit", "attacking", "damage"],
  ["More Pierce", "attacking", "pierce"],
  ["Added to its critical rolls", "attacking", "critical"],
  ["Setback dice on attacks against it", "attacked", "setback"],
  ["Upgrades to attacks against it", "attacked", "difficulty_upgrade"],
  ["Less damage from a hit", "struck", "reduce"],
  ["Wounds to whoever hits it", "struck", "wounds", "opponent"],
  ["Strain to whoever it hits", "hitting", "strain", "opponent"],
  ["Rounds that whoever it hits is disoriented", "hitting", "disorient", "opponent"],
  ["Rounds that whoever it hits is immobilised", "hitting", "immobilise", "opponent"],
  ["Wounds healed each turn", "turn-start", "heal_wounds"],
  ["Strain recovered each turn", "turn-start", "heal_strain"],
];
/** @type {Option[]} */
const ATTACKS = [
  ["", "Any attack"],
  ["melee", "Melee only"],
  ["ranged", "Ranged only"],
];
/** @type {Option[]} */
const LIMITS = [
  ["", "No limit"],
  ["round", "Once a round"],
  ["encounter", "Once an encounter"],
  ["session", "Once a session"],
];
const FRESH = { name: "", effect: "0", amount: 1, isRanked: false, only: "", strain: 0, per: "" };

/** @param {typeof FRESH} talent */
function asToml({ name, effect, amount, isRanked, only, strain, per }) {
  const [, when, gives, who] = EFFECTS[Number(effect)] ?? [];
  const lines = [
    "[[talents]]",
    `name = ${JSON.stringify(name)}`,
    `when = "${when}"`,
    only && when !== "turn-start" && `only = ["${only}"]`,
    who && `who = "${who}"`,
    strain > 0 && `cost = { strain = ${strain} }`,
    per && `per = "${per}"`,
    `gives = { ${gives} = ${isRanked ? `"${amount} * rank"` : amount} }`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

export class OwnTalents {
  #form = { ...FRESH };
  /** @type {string[]} */
  #names = [];
  /** Of the form, and of the text. */
  #faults = { form: "", text: "" };

  /**
   * @param {Desk} desk
   * @param {() => void} redraw
   * @param {(words: string, undo: () => void) => void} done
   */
  constructor(desk, redraw, done) {
    this.desk = desk;
    this.redraw = redraw;
    this.done = done;
    desk.campaign.talents.onChange(() => this.#read());
    void this.#read();
  }

  /** The text as it was left, which may have a fault. */
  get #typed() {
    const { talents, talentsKey, ownTalents } = this.desk.campaign;
    return talents.get(talentsKey)?.typed ?? ownTalents;
  }

  /** @param {unknown} error */
  #explained(error) {
    if (!(error instanceof Refusal)) throw error;
    return error.problems
      .map((it) => `${it.line ? `Line ${it.line}: ` : ""}${describeProblem(it)}`)
      .join("\n");
  }

  /** Takes up the text, if it has no fault. */
  async #read() {
    const { campaign, engine } = this.desk;
    const source = this.#typed;
    try {
      this.#names = await engine.ask("talent_names", { source });
      this.#faults.text = "";
      if (source === this.#typed && source !== campaign.ownTalents)
        campaign.store.write(campaign.talentsWritten(source));
    } catch (error) {
      this.#faults.text = `${this.#explained(error)}\nUntil that is mended, your talents are as they were.`;
    }
    this.redraw();
  }

  /**
   * @param {string} words
   * @param {(source: string) => Promise<{ source: string }>} change
   */
  async #change(words, change) {
    const { campaign } = this.desk;
    try {
      const { source } = await change(this.#typed);
      [this.#form, this.#faults.form] = [{ ...FRESH }, ""];
      this.done(words, campaign.store.write(campaign.talentsWritten(source)));
    } catch (error) {
      this.#faults.form = this.#explained(error);
      this.redraw();
    }
  }

  view() {
    const { engine, campaign } = this.desk;
    const form = this.#form;
    const set = (/** @type {Partial<typeof FRESH>} */ fields) => (
      Object.assign(form, fields),
      this.redraw()
    );
    /** @type {(label: string, control: (label: string) => any) => any} */
    const field = (label, control) =>
      h("div", { class: "field" }, h("span", {}, label), control(label));
    const effects = EFFECTS.map(([label], at) => /** @type {Option} */ ([String(at), label]));
    const add = () =>
      this.#change(`Defined ${form.name}.`, (source) =>
        engine.ask("merge_talents", { source, more: asToml(form), replaces: true }),
      );
    const remove = (/** @type {number} */ at, name = this.#names[at] ?? "") =>
      this.#change(`Deleted ${name}.`, (source) => engine.ask("remove_talent", { source, name }));
    const onInput = (/** @type {any} */ { currentTarget }) =>
      campaign.store.write(campaign.talentsWritten(campaign.ownTalents, currentTarget.value));
    const fault = (/** @type {string} */ text) =>
      text && h("p", { class: "mistake", role: "alert" }, text);
    return [
      h(
        "p",
        { class: "note" },
        "Anyone who lists one of these among its talents has it, in every encounter.",
      ),
      chips(
        this.#names.map((name) => h("span", {}, name)),
        this.#names,
        remove,
        null,
      ),
      h(
        "div",
        { class: "fields wide" },
        field("Talent’s name", (label) =>
          textBox(form.name, label, (name) => set({ name }), { placeholder: "" }),
        ),
        field("What it gives", (label) =>
          choice(effects, form.effect, label, (effect) => set({ effect })),
        ),
        field("How much", (label) =>
          counter([1, 100], form.amount, label, (amount) => set({ amount })),
        ),
        field("For each rank", (label) =>
          checkBox(form.isRanked, label, (isRanked) => set({ isRanked })),
        ),
        field("With", (label) => choice(ATTACKS, form.only, label, (only) => set({ only }))),
        field("Strain to use it", (label) =>
          counter([0, 10], form.strain, label, (strain) => set({ strain })),
        ),
        field("How often", (label) => choice(LIMITS, form.per, label, (per) => set({ per }))),
        button("Define it", add, { class: "primary" }),
      ),
      fault(this.#faults.form),
      h("h3", {}, "As TOML, which can say much more"),
      h("textarea", {
        class: "toml",
        "aria-label": "Your talents as TOML",
        spellcheck: false,
        rows: 8,
        value: this.#typed,
        onInput,
      }),
      fault(this.#faults.text),
    ];
  }
}
