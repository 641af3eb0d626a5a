// A stat block or a vehicle's profile, as a form.

/** @import { Json, Keys, Reference, Values } from "../protocol.js" */
/** @import { Sheet } from "./fields.js" */
/** @import { ComponentChildren } from "preact" */
import { h } from "preact";
import { button } from "../dom.js";
import { isTable } from "../plain.js";
import { adder, chips, choice, menu, textBox } from "./controls.js";
import {
  alternatives,
  asOptions,
  fieldGrid,
  labelled,
  nameOf,
  namesIn,
  row,
  set,
  within,
} from "./fields.js";

export const STATS = [
  ...["brawn", "agility", "intellect", "cunning", "willpower", "presence"],
  ...["soak", "wounds", "strain", "melee_defense", "ranged_defense", "stimpacks"],
];
export const HULL = [
  "silhouette",
  "speed",
  "handling",
  "armor",
  "hull",
  "system_strain",
  "defense",
];
const WEAPON = ["name", "skill", "range", "damage", "crit", "count"];

/**
 * The suggestions that the forms' boxes refer to by id.
 * @param {Reference} reference
 */
export function suggestionLists({ keys, weapons, qualities }, /** @type {string[]} */ ownTalents) {
  /** @type {(table: Keys, key: string) => (string | number)[]} */
  const words = (table, key) => {
    const items = alternatives(table[key] ?? {}).find((form) => form.items)?.items;
    return items?.examples ?? items?.enum ?? [];
  };
  const lists = {
    skills: words(keys.entry, "skills"),
    talents: [...ownTalents, ...words(keys.entry, "talents")],
    qualities,
    personal: weapons.personal.map((weapon) => String(weapon.name)),
    planetary: weapons.planetary.map((weapon) => String(weapon.name)),
  };
  return Object.entries(lists).map(([id, values]) =>
    h(
      "datalist",
      { id: `known-${id}` },
      values.map((value) => h("option", { value })),
    ),
  );
}

/**
 * A list of names that can each be typed over, such as talents with their ranks.
 * @param {Sheet} sheet
 * @param {string} key
 * @param {string} noun
 * @returns {ComponentChildren}
 */
function nameChips({ editor, path, values }, key, noun) {
  const [keys, items] = [[...path, key], namesIn(values[key])];
  const boxes = items.map((item, at) =>
    textBox(item, noun, (text) => editor.item(keys, at, text || undefined), {
      size: Math.max(item.length, 2),
    }),
  );
  const add = adder(noun, `known-${key}`, (item) => editor.item(keys, undefined, item));
  return [chips(boxes, items, (at) => editor.item(keys, at), add), editor.remark(keys)];
}

/**
 * @param {Sheet} sheet
 * @param {Reference} reference
 */
export function characterForm(sheet, reference) {
  return [
    fieldGrid(sheet, ["name", "kind"], "wide"),
    fieldGrid(sheet, STATS),
    h("h4", {}, sheet.values.kind === "minion" ? "Group skills" : "Skills"),
    skillsForm(sheet),
    h("h4", {}, "Talents and abilities"),
    nameChips(sheet, "talents", "a talent"),
    weaponsForm(sheet, reference, "personal"),
  ];
}

/** @type {typeof characterForm} */
export function vehicleForm(sheet, reference) {
  return [
    fieldGrid(sheet, ["name"], "wide"),
    fieldGrid(sheet, HULL),
    weaponsForm(sheet, reference, "planetary"),
  ];
}

/** @param {Sheet} sheet */
function skillsForm(sheet) {
  const { skills } = sheet.values;
  if (!isTable(skills)) return nameChips(sheet, "skills", "a skill");
  const ranks = within(sheet, "skills");
  const untrained = Object.keys(ranks.keys).filter((skill) => !(skill in skills));
  const add = menu("Add a skill…", asOptions(untrained), (skill) => set(ranks, skill, 1));
  return fieldGrid(
    ranks,
    Object.keys(skills),
    "",
    h("div", { class: "field long", key: "new" }, add),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Reference} reference
 * @param {"personal" | "planetary"} scale
 * @returns {ComponentChildren}
 */
function weaponsForm(sheet, reference, scale) {
  const { editor } = sheet;
  const form = (/** @type {Values} */ weapon, /** @type {number} */ at) => {
    /** @type {Sheet} */
    const one = {
      editor: { ...editor, scale },
      path: ["weapons", String(at)],
      keys: reference.keys.weapon,
      values: weapon,
      owner: `${sheet.owner} ${weapon.name}`,
    };
    return h(
      "div",
      { class: "weapon" },
      fieldGrid(one, scale === "planetary" ? [...WEAPON, "arcs"] : WEAPON),
      nameChips(one, "qualities", "a quality"),
      button("×", () => editor.item(["weapons"], at), {
        class: "quiet corner",
        "aria-label": `Remove ${weapon.name}`,
      }),
    );
  };
  return [
    h("h4", {}, "Weapons"),
    weaponsOf(sheet).map(form),
    adder("a weapon", `known-${scale}`, (name) => editor.item(["weapons"], undefined, name)),
    editor.remark(["weapons"]),
  ];
}

/** @param {Sheet} sheet */
function weaponsOf(sheet) {
  return [sheet.values.weapons].flat().filter(isTable);
}

/**
 * The pair of weapons that attack together.
 * @param {Sheet} sheet
 */
export function pairField(sheet) {
  const names = [...new Set(weaponsOf(sheet).map(({ name }) => String(name)))];
  const pairs = names.flatMap((first) => names.map((second) => [first, second]));
  /** @type {[string, string][]} */
  const options = [null, ...pairs].map((pair) => [
    JSON.stringify(pair),
    pair?.join(" and ") ?? "No",
  ]);
  const [label, chosen] = ["Two weapons at once", JSON.stringify(sheet.values.two_weapons)];
  const pick = (/** @type {string} */ pair) =>
    set(sheet, "two_weapons", /** @type {Json} */ (JSON.parse(pair)) ?? "none");
  return row(
    labelled(sheet, "two_weapons", label, choice(options, chosen, nameOf(sheet, label), pick)),
  );
}
