// How everyone stands, and whose slot it is.

/** @import { Member } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { button, markup } from "../dom.js";
import { counted } from "../plain.js";

/** @type {(side: string) => string} */
const slotWord = (side) => (side === "party" ? "PC" : "NPC");

/**
 * @param {TrackedFight} fight
 * @param {() => unknown} reorder
 */
export function slotStrip(fight, reorder) {
  const { board, asks } = fight.view;
  const [light, dark] = board.destiny;
  const isFree = ["claim", "turn"].includes(asks.kind);
  /** @type {(label: string, to: number[]) => any} */
  const flip = (label, [light = 0, dark = 0]) =>
    button(label, () => fight.enter({ ruling: { what: "destiny", light, dark } }), {
      class: "quiet",
      disabled: !isFree || Math.min(light, dark) < 0,
      title: "Flip one",
      "aria-label": `${label}: flip one`,
    });
  const slot = (/** @type {typeof board.slots[0]} */ { side, is_past, is_now }) =>
    h(
      "li",
      {
        class: `${side === "party" ? "friend" : "foe"}${is_past ? " past" : ""}`,
        "aria-current": is_now,
      },
      slotWord(side),
    );
  return (
    board.slots.length > 0 && [
      h("b", {}, `Round ${board.round}`),
      h("ol", { class: "slots", "aria-label": "Initiative" }, board.slots.map(slot)),
      button("Order…", reorder, {
        class: "quiet",
        disabled: asks.kind !== "claim",
        "aria-label": "Type the order",
      }),
      h(
        "span",
        { class: "destiny" },
        "Destiny",
        flip(`${light} light`, [light - 1, dark + 1]),
        flip(`${dark} dark`, [light + 1, dark - 1]),
      ),
    ]
  );
}

/**
 * @param {string} label
 * @param {number} taken
 * @param {number} threshold
 */
function track(label, taken, threshold) {
  const width = `${Math.min(100, (100 * taken) / Math.max(threshold, 1))}%`;
  return h(
    "span",
    { class: "gauge" },
    `${label} ${taken}/${threshold}`,
    h("i", {}, h("i", { style: { width } })),
  );
}

/**
 * @param {TrackedFight} fight
 * @param {(member: Member) => unknown} overrule
 */
export function boardView({ view: { board, pools, asks } }, overrule) {
  const actor = "actor" in asks && asks.actor;
  const row = (/** @type {Member} */ it) => {
    const [isVehicle, pool] = [it.kind === null, pools[board.members.indexOf(it)]];
    const [ranged, melee] = it.defense;
    const tags = [
      it.out,
      it.awaited && "yet to come",
      !it.out && it.size > 1 && `${it.members} of ${it.size} left`,
      !it.out && it.has_acted && it.name !== actor && "has acted",
    ];
    const facts = [
      it.aboard && `aboard ${it.aboard}`,
      !it.flies_in_squadron && `${isVehicle ? "armour" : "soak"} ${it.soak}`,
      !isVehicle && ranged + melee > 0 && `defence ${melee} melee, ${ranged} ranged`,
      it.criticals > 0 && counted(it.criticals, "critical"),
      ...(it.out ? [] : it.conditions),
    ];
    return button(
      [
        h("strong", {}, it.name),
        tags.map((tag) => tag && [" ", h("span", { class: "tag" }, tag)]),
        pool && markup(pool, "span", { class: "group-pool" }),
        !it.flies_in_squadron &&
          h(
            "span",
            { class: "gauges" },
            track(isVehicle ? "Hull" : "Wounds", it.wounds, it.wound_threshold),
            it.strain_threshold !== null &&
              track(isVehicle ? "Systems" : "Strain", it.strain, it.strain_threshold),
          ),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ],
      () => overrule(it),
      {
        class: `title member${it.out ? " out" : ""}`,
        "aria-current": it.name === actor && !isVehicle,
      },
    );
  };
  const side = (/** @type {string} */ name) =>
    h(
      "div",
      { class: name === "party" ? "friend" : "foe" },
      board.members.filter((it) => it.side === name).map(row),
    );
  return [side("party"), side("adversaries")];
}
