// A character's Force rating, powers and upgrades. On its sheet they are all talents.

/** @import { Card, RankedName, Reference } from "../protocol.js" */
/** @import { Sheet } from "./fields.js" */
import { h } from "preact";
import { menu, stepper } from "./controls.js";
import { labelled, nameOf, set, within } from "./fields.js";

const MOST_RANKS = 10;

/** @type {(name: string) => string} */
const afterColon = (name) => name.replace(/^.*?: /, "");

/**
 * @param {Sheet} sheet
 * @param {Card} card
 * @param {Reference} reference
 */
export function forceForm(sheet, { ranks = {} }, { force }) {
  const talents = { ...within(sheet, "talents"), owner: sheet.owner };
  /** @type {(it: RankedName, label: string, maximum: number) => import("preact").ComponentChildren} */
  const rank = ({ name, key }, label, maximum) => {
    const send = (/** @type {string} */ text) => set(talents, name, text || 0, name);
    const shown = talents.editor.mistake(["talents", name])?.typed ?? String(ranks[key] ?? 0);
    return labelled(talents, name, label, stepper({ maximum }, shown, nameOf(talents, name), send));
  };
  const has = (/** @type {RankedName} */ { key }) => Object.hasOwn(ranks, key);
  const owned = force.powers.filter(({ basic, upgrades }) => [basic, ...upgrades].some(has));
  const others = force.powers
    .filter((power) => !owned.includes(power))
    .map(({ basic }) => basic.name);
  return [
    h("div", { class: "fields" }, rank(force.rating, "Force rating", MOST_RANKS)),
    owned.map(({ basic, upgrades }) =>
      h(
        "fieldset",
        { key: basic.key },
        h("legend", {}, afterColon(basic.name)),
        h(
          "div",
          { class: "fields" },
          rank(basic, "Basic power", 1),
          upgrades.map((upgrade) => rank(upgrade, afterColon(upgrade.name), MOST_RANKS)),
        ),
      ),
    ),
    h(
      "p",
      { class: "note" },
      menu(
        "Add a power…",
        others.map((name) => [name, afterColon(name)]),
        (name) => set(talents, name, true),
      ),
      " A power does only what its upgrades here allow. Give the number bought of each.",
    ),
  ];
}
