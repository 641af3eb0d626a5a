// The ground that an encounter is fought on, and how the table plays.

/** @import { EncounterCard } from "../protocol.js" */
/** @import { Folds, Option } from "./controls.js" */
/** @import { Sheet } from "./fields.js" */
import { h } from "preact";
import { button } from "../dom.js";
import { isTable } from "../plain.js";
import { choice } from "./controls.js";
import {
  fieldGrid,
  fieldList,
  keysBesides,
  labelled,
  nameOf,
  optionsFor,
  row,
  set,
  within,
} from "./fields.js";
import { NUMBER_WORDS } from "./wording.js";

/** @param {EncounterCard} card */
function initiativeHint({ values, poor_ambush }) {
  const [, side, how] = /^(party|adversaries)-(\w+)$/.exec(String(values.initiative)) ?? [];
  if (how !== "ambush") {
    return how
      ? "No one rolls."
      : `Everyone rolls ${values.initiative === "cool" ? "Cool" : "Vigilance"}.`;
  }
  const rule = "Those who lie in wait roll Cool, and their victims Vigilance.";
  const warning =
    ` Here the Cool of the ${side} is worse than their Vigilance, so lying in wait helps their victims.` +
    ` For a sure surprise, have the ${side} go first.`;
  return poor_ambush ? h("span", { class: "caution" }, rule + warning) : rule;
}

/** @param {Sheet} sheet */
function chaseField(sheet) {
  const { chase } = sheet.values;
  /** @type {Option[]} */
  const options = [
    ["none", "No"],
    ["party", "The party is chased"],
    ["adversaries", "The party gives chase"],
  ];
  const pick = (/** @type {string} */ quarry) =>
    set(sheet, "chase", quarry === "none" ? quarry : { quarry });
  const control = choice(
    options,
    isTable(chase) ? String(chase.quarry) : "none",
    nameOf(sheet, "chase"),
    pick,
  );
  return row(
    labelled(sheet, "chase", "A chase", control),
    "Each round begins with a check that widens or closes the gap.",
  );
}

/** @param {Sheet} sheet */
function fearFields(sheet) {
  const { fear } = sheet.values;
  const words = NUMBER_WORDS["fear.difficulty"] ?? [];
  const options = [["none", "None"], ...words.map((word, dice) => [String(dice), word])];
  const pick = (/** @type {string} */ dice) => set(sheet, "fear", dice);
  const chosen = isTable(fear) ? String(fear.difficulty) : "none";
  const control = choice(/** @type {Option[]} */ (options), chosen, nameOf(sheet, "fear"), pick);
  return [
    row(labelled(sheet, "fear", "Fear check", control), "For the party, at the start."),
    isTable(fear) && fieldList(within(sheet, "fear"), ["upgrades"]),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {EncounterCard} card
 * @param {Folds} folds
 */
export function settingForm(sheet, card, folds) {
  const band = (/** @type {Option} */ [word, label]) =>
    button(label, () => set(sheet, "range", word), { "aria-pressed": word === card.values.range });
  /** @type {(key: string, title: string, hint: string, body: () => any) => any} */
  const fold = (key, title, hint, body) => folds.fold(`${key} ${card.id}`, title, hint, body);
  const [initiative] = fieldList(sheet, ["initiative"]);
  return [
    h("h3", {}, "Starting range"),
    h(
      "div",
      { class: "segments", role: "group", "aria-label": nameOf(sheet, "starting range") },
      optionsFor(sheet, "range")?.map(band),
    ),
    fold("opening", "How it begins", "ambush, fear, ships", () => [
      initiative,
      h("small", { class: "hint" }, initiativeHint(card)),
      fearFields(sheet),
      fieldList(sheet, ["scale"]),
    ]),
    fold("ground", "The ground", "cover, darkness, hazards", () =>
      fieldList(within(sheet, "environment")),
    ),
    fold("goal", "The goal", "a chase, holding out, getting away", () => [
      chaseField(sheet),
      fieldList(within(sheet, "objective")),
      fieldList(sheet, ["max_rounds"]),
    ]),
    fold("after", "Afterwards", "rest and first aid", () => fieldList(within(sheet, "recovery"))),
  ];
}

/** @param {Sheet} sheet */
function destinyFields(sheet) {
  const isGiven = isTable(sheet.values.destiny);
  /** @type {Option[]} */
  const options = [
    ["rolled", "Rolled"],
    ["given", "As given here"],
  ];
  const pick = (/** @type {string} */ how) =>
    set(sheet, "destiny", how === "given" ? { light: 2, dark: 2 } : how);
  const control = choice(options, isGiven ? "given" : "rolled", "destiny points", pick);
  return [
    row(labelled(sheet, "destiny", "Destiny Points", control)),
    isGiven && fieldList(within(sheet, "destiny")),
  ];
}

/**
 * Tactics and house rules.
 * @param {Sheet} sheet
 * @param {Folds} folds
 */
export function tableForm(sheet, folds) {
  /** @param {string} side */
  const orders = (side) => {
    const play = within(within(sheet, "play"), side);
    return folds.fold(`orders ${side}`, `Orders to the ${side}`, "targets, retreat", () =>
      fieldList({ ...play, owner: `orders to the ${side}:` }, keysBesides(play, ["tactics"])),
    );
  };
  return [
    fieldGrid(within(sheet, "tactics"), undefined, "wide"),
    orders("party"),
    orders("adversaries"),
    folds.fold("rules", "House rules", "and disputed readings", () => [
      fieldList(sheet, ["ruleset"]),
      destinyFields(sheet),
      fieldList(within(sheet, "rules")),
    ]),
  ];
}
