// The inside of a card: a stat block or a vehicle, as a form.

/** @import { Json, Keys, Reference, Values } from "./protocol.js" */
/** @import { Sheet } from "./fields.js" */
import { h } from "preact";
import { button } from "./dom.js";
import { adder, alternatives, chips, fieldGrid, isTable, keysBesides, within } from "./fields.js";

const CHARACTERISTICS = ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];
const DEFENCES = ["soak", "wounds", "strain", "melee_defense", "ranged_defense", "stimpacks"];
const HULL = ["silhouette", "speed", "handling", "armor", "hull", "system_strain", "defense"];
const WEAPON = ["name", "skill", "range", "damage", "crit", "count"];
/** Shown elsewhere on the card, or another way to write what is shown. */
const NOT_FIELDS = ["name", "kind", "defense", "size", "count", "weapons", "unresolved"];

/**
 * The suggestions that the forms' boxes refer to by id.
 * @param {Reference} reference
 */
export function suggestionLists({ keys, weapons, qualities }) {
  /** @type {(table: Keys, key: string) => (string | number)[]} */
  const words = (table, key) => {
    const items = alternatives(table[key] ?? {}).find((form) => form.items)?.items;
    return items?.examples ?? items?.enum ?? [];
  };
  const lists = {
    skills: words(keys.entry, "skills"),
    talents: words(keys.entry, "talents"),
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

/** @param {Json | undefined} value */
function namesIn(value) {
  return Array.isArray(value) ? value.map(String) : [];
}

/**
 * @param {Sheet} sheet
 * @param {Reference} reference
 * @returns the main fields, and the names of the keys that they leave out
 */
export function characterForm(sheet, reference) {
  const talents = namesIn(sheet.values.talents);
  const main = [
    fieldGrid(sheet, ["name", "kind"], "wide"),
    fieldGrid(sheet, [...CHARACTERISTICS, ...DEFENCES]),
    h("h4", {}, sheet.values.kind === "minion" ? "Group skills" : "Skills"),
    skillsForm(sheet),
    h("h4", {}, "Talents and abilities"),
    chips(talents, "a talent", "known-talents", (list) => sheet.set(["talents"], list)),
    ...weaponsForm(sheet, reference, "personal"),
  ];
  const shown = [...NOT_FIELDS, ...CHARACTERISTICS, ...DEFENCES];
  if (sheet.values.kind !== "minion") shown.push("split");
  return { main, rest: keysBesides(sheet, [...shown, "skills", "talents", "aboard", "seat"]) };
}

/** @type {typeof characterForm} */
export function vehicleForm(sheet, reference) {
  const main = [
    fieldGrid(sheet, ["name"], "wide"),
    fieldGrid(sheet, HULL),
    ...weaponsForm(sheet, reference, "planetary"),
  ];
  return { main, rest: keysBesides(sheet, [...NOT_FIELDS, ...HULL]) };
}

/** @param {Sheet} sheet */
function skillsForm(sheet) {
  const { skills } = sheet.values;
  if (!isTable(skills)) {
    return chips(namesIn(skills), "a skill", "known-skills", (list) => sheet.set(["skills"], list));
  }
  const ranks = within(sheet, "skills");
  const add = adder("a skill", "known-skills", (skill) => ranks.set([skill], skills[skill] ?? 1));
  return fieldGrid(ranks, Object.keys(skills), "", h("div", { class: "field", key: "new" }, add));
}

/**
 * A weapon's name without its case, spacing and punctuation.
 * @param {Values} weapon
 */
function folded({ name }) {
  return String(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * A weapon without the keys that say nothing, so that the TOML stays short.
 * @param {Values} weapon
 */
function shortened(weapon) {
  const says = (/** @type {[string, Json]} */ [key, value]) =>
    String(value ?? "") !== "" && !(key === "count" && value === 1);
  return Object.fromEntries(Object.entries(weapon).filter(says));
}

/**
 * @param {Sheet} sheet
 * @param {Reference} reference
 * @param {"personal" | "planetary"} scale
 */
function weaponsForm(sheet, reference, scale) {
  const weapons = [sheet.values.weapons].flat().filter(isTable);
  const setAll = (/** @type {Values[]} */ list) => sheet.set(["weapons"], list.map(shortened));
  const stock = reference.weapons[scale];
  const add = (/** @type {string} */ name) => {
    const known = stock.find((weapon) => folded(weapon) === folded({ name }));
    return setAll([...weapons, known ?? { ...stock[0], name }]);
  };
  const form = (/** @type {Values} */ weapon, /** @type {number} */ place) => {
    // A path would lead to every weapon of that name.
    const shared = weapons.filter((other) => folded(other) === folded(weapon)).length > 1;
    /** @type {Sheet} */
    const one = {
      keys: reference.keys.weapon,
      values: weapon,
      scale,
      set: ([key = ""], value) =>
        shared || key === "name"
          ? setAll(weapons.with(place, { ...weapon, [key]: value }))
          : sheet.set(["weapons", String(weapon.name), key], value),
      owner: `${sheet.owner} ${weapon.name}`,
    };
    return h(
      "div",
      { class: "weapon" },
      fieldGrid(one, scale === "planetary" ? [...WEAPON, "arcs"] : WEAPON),
      chips(namesIn(weapon.qualities), "a quality", "known-qualities", (list) =>
        one.set(["qualities"], list),
      ),
      button("×", () => setAll(weapons.toSpliced(place, 1)), {
        class: "quiet corner",
        "aria-label": `Remove ${weapon.name}`,
      }),
    );
  };
  return [h("h4", {}, "Weapons"), ...weapons.map(form), adder("a weapon", `known-${scale}`, add)];
}
