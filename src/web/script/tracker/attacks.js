/** @import { TableOption } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { button } from "../dom.js";

/** The weapon that each last picked, by name. @type {Map<string | null, string>} */
const PICKED = new Map();

/**
 * A weapon, and then whom it is used on.
 * @param {{ fight: TrackedFight, attacks: TableOption[], actor: string | null }} props
 */
export function Attacks({ fight, attacks, actor }) {
  const [picked, setPicked] = useState(PICKED.get(actor));
  const weapons = [...new Set(attacks.map(({ label }) => label))];
  const weapon = weapons.find((it) => it === picked) ?? weapons[0];
  const pick = (/** @type {string} */ it) => {
    PICKED.set(actor, it);
    setPicked(it);
  };
  const target = (/** @type {TableOption} */ { label, entry }, /** @type {number} */ at) => {
    const name = entry.choice.target;
    const range = fight.view.board.members.find((it) => it.name === name && it.range)?.range;
    const attributes = {
      "aria-label": `Attack ${name}: ${label}`,
      "data-first": at === 0 ? "" : undefined,
    };
    return button(
      [h("b", {}, name), range && h("small", {}, range)],
      () => fight.enter(entry),
      attributes,
    );
  };
  return [
    h("h3", {}, weapons.length > 1 ? "Attack with" : `Attack with ${weapon}`),
    weapons.length > 1 &&
      h(
        "div",
        { class: "controls pills" },
        weapons.map((it) => button(it, () => pick(it), { "aria-pressed": it === weapon })),
      ),
    h(
      "div",
      { class: "controls targets" },
      attacks.filter(({ label }) => label === weapon).map(target),
    ),
  ];
}
