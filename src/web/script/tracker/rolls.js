// Entering what real dice showed.

/** @import { Rolling, RollingDie, RollingForce } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { button, markup, repeatingButton } from "../dom.js";
import { counter } from "../forms/controls.js";
import { capitalised } from "../plain.js";

/** Each symbol, and the key that adds one. */
const KEYS = {
  success: "s",
  advantage: "a",
  triumph: "r",
  failure: "f",
  threat: "t",
  despair: "d",
};
const NONE = { success: 0, advantage: 0, triumph: 0, failure: 0, threat: 0, despair: 0 };

/** @typedef {keyof typeof NONE} Face */

/** @param {TrackedFight} fight */
function pageRolls(fight) {
  return repeatingButton("Roll for me", () => fight.leaveToPage("roll"));
}

/** @param {{ fight: TrackedFight, asks: Rolling }} props */
export function SymbolPad({ fight, asks }) {
  const [counts, setCounts] = useState(NONE);
  const faces = /** @type {Face[]} */ (Object.keys(KEYS));
  const add = (/** @type {Face} */ face) => setCounts((it) => ({ ...it, [face]: it[face] + 1 }));
  const { triumph, despair } = counts;
  const [success, advantage] = [
    counts.success + triumph - counts.failure - despair,
    counts.advantage - counts.threat,
  ];
  const enter = () =>
    fight.enter({ roll: { success, advantage, triumph, despair, pool: asks.pool, by: "table" } });
  const onKeyDown = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey, altKey }) => {
    const face = faces.find((it) => KEYS[it] === key.toLowerCase());
    if (face && !(ctrlKey || metaKey || altKey)) add(face);
    if (key === "Backspace") setCounts(NONE);
  };
  const symbol = (/** @type {Face} */ face) =>
    repeatingButton(
      [
        h("svg", { class: `glyph ${face}` }, h("use", { href: `#s-${face}` })),
        capitalised(face),
        h("b", {}, counts[face] || ""),
      ],
      () => add(face),
      {
        "aria-label": `${capitalised(face)}: ${counts[face]}`,
        "aria-keyshortcuts": KEYS[face],
        title: `Key: ${KEYS[face]}`,
      },
    );
  const damage = (/** @type {Rolling["damages"][0]} */ { damage, entry }) =>
    button(damage ?? "Miss", () => fight.enter(entry), {
      "aria-label": damage === null ? "Miss" : `${damage} damage`,
    });
  const net = success > 0 ? `${success} ${success === 1 ? "success" : "successes"}` : "no success";
  const side =
    advantage === 0 ? "" : `, ${Math.abs(advantage)} ${advantage > 0 ? "advantage" : "threat"}`;
  return h(
    "div",
    { onKeyDown },
    markup(asks.dice, "p", { class: "pool" }),
    h("div", { class: "pad" }, faces.map(symbol)),
    h(
      "div",
      { class: "controls" },
      h(
        "button",
        { type: "button", class: "primary", id: "enter-roll", "data-first": "", onClick: enter },
        `Enter ${net}${side}`,
      ),
      counts !== NONE && button("Clear", () => setCounts(NONE), { class: "quiet" }),
      pageRolls(fight),
    ),
    asks.damages.length > 0 && [
      h("h3", {}, "Or only the damage, before soak"),
      h("div", { class: "controls" }, asks.damages.map(damage)),
    ],
  );
}

/** @param {{ fight: TrackedFight, asks: RollingDie }} props */
export function DieBox({ fight, asks: { sides } }) {
  const onSubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    return fight.enter({
      die: { sides, value: event.currentTarget.elements[0].valueAsNumber, by: "table" },
    });
  };
  const label = `What the d${sides} showed`;
  return h(
    "form",
    { class: "controls", onSubmit },
    h("input", {
      type: "number",
      min: 1,
      max: sides,
      required: true,
      "aria-label": label,
      placeholder: label,
      "data-first": "",
    }),
    h("button", { class: "primary" }, "Enter"),
    pageRolls(fight),
  );
}

/** @param {{ fight: TrackedFight, asks: RollingForce }} props */
export function ForcePad({ fight, asks: { count } }) {
  // Changed in place, since Enter may be pressed before what was typed has been drawn.
  const [{ pips }, setState] = useState({ pips: { light: 0, dark: 0 } });
  const set = (/** @type {string} */ side, /** @type {number} */ to) =>
    setState({ pips: Object.assign(pips, { [side]: to }) });
  /** @type {(side: "light" | "dark") => any} */
  const field = (side) =>
    h(
      "div",
      { class: "field" },
      h("span", {}, `${capitalised(side)} side`),
      counter([0, 2 * count], pips[side], `${side} pips`, (to) => set(side, to)),
    );
  return [
    h("p", {}, `The pips on ${count} Force ${count === 1 ? "die" : "dice"}.`),
    h("div", { class: "fields" }, field("light"), field("dark")),
    h(
      "div",
      { class: "controls" },
      button("Enter", () => fight.enter({ force: { ...pips, by: "table" } }), { class: "primary" }),
      pageRolls(fight),
    ),
  ];
}
