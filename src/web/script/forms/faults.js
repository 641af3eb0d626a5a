// What stands in the way of playing, each with what puts it right.

/** @import { Desk } from "../desk.js" */
/** @import { Card, Change, Fault } from "../protocol.js" */
import { h } from "preact";
import { allCards } from "../cards.js";
import { button, showTab } from "../dom.js";
import { describeProblem, inPlainWords } from "../engine.js";
import { encountersOf } from "./editor.js";

const EMPTY_SIDE = "there is no one in";
const SHARED_SHIP = "the party does not fly the same number";
const ON_FOOT = "is on foot at planetary scale";

/** @type {Record<string, string>} */
const CLEARING = {
  start: "Start it fresh",
  starts: "Start them fresh",
  play: "Drop the orders",
  arrives: "Have it there at the start",
  leads: "Drop the squad",
  objective: "Drop the goal",
  aboard: "Put them on foot",
  now: "Begin the fight afresh",
};

/**
 * A side that is still empty is a step to take, and no fault.
 * @param {Card} card
 * @param {Fault} fault
 */
function words({ name }, { key, message }) {
  if (message.endsWith(ON_FOOT)) {
    return message.replace(
      ON_FOOT,
      "is on foot in a fight between starships. Put it aboard one, on its card.",
    );
  }
  if (message.startsWith(SHARED_SHIP)) {
    return `${inPlainWords({ message })} Give each of its ships a card of its own.`;
  }
  if (!message.startsWith(EMPTY_SIDE)) return inPlainWords({ message });
  if (key === "party") return "Add the party: a stock one, or your players’ own sheets.";
  return `Add some adversaries${name && ` to ${name}`}.`;
}

/**
 * @param {Desk} desk
 * @param {Card} card
 * @param {Fault} fault
 */
function remedy(desk, card, { key, message, can_be_cleared }) {
  /** @type {(label: string, cards: Card[], change: Change) => import("preact").ComponentChild} */
  const mend = (label, cards, change) =>
    button(label, () => Promise.all(cards.map(({ id }) => desk.edit(id, change))), {
      class: "mend",
    });
  if (desk.outline && message.endsWith(ON_FOOT)) {
    const inSpace = encountersOf(desk.outline, card).filter(
      (it) => it.values.scale === "planetary",
    );
    return mend("Use ranges for people on foot", inSpace, {
      set: { keys: ["scale"], value: "personal" },
    });
  }
  if (desk.outline && message.startsWith(SHARED_SHIP)) {
    const { encounters, party } = desk.outline;
    return mend("Put the party on foot, all day", [...encounters, ...party], { clear: { key } });
  }
  if (key === "ruleset")
    return mend("Play Star Wars rules", [card], { set: { keys: [key], value: "star-wars" } });
  return (
    can_be_cleared &&
    mend(CLEARING[key] ?? `Clear the ${key.replace("_", " ")}`, [card], { clear: { key } })
  );
}

/**
 * @param {Desk} desk
 * @param {Card} card
 * @param {Fault} fault
 */
function faultLine(desk, card, fault) {
  return h("li", {}, h("span", {}, words(card, fault)), remedy(desk, card, fault));
}

/**
 * @param {Desk} desk
 * @param {Card} card
 */
export function faultsOf(desk, card) {
  const faults = card.faults.filter(({ message }) => !message.startsWith(EMPTY_SIDE));
  return h(
    "ul",
    { class: "faults" },
    faults.map((fault) => faultLine(desk, card, fault)),
  );
}

/** @param {Desk} desk */
export function blockers(desk) {
  const { reading, mistakes } = desk.draft;
  const toText = () => {
    document.body.dataset.pane = "editor";
    showTab("text");
  };
  return [
    ...mistakes.map((mistake) =>
      h(
        "li",
        {},
        h("span", {}, `${mistake.label}: ${mistake.message}`),
        button("Put it back", () => desk.ask({ forget: mistake }), { class: "mend" }),
      ),
    ),
    ...reading.misread.map((problem) =>
      h("li", {}, h("span", {}, describeProblem(problem)), button("Show the text", toText)),
    ),
    ...allCards(reading.outline).flatMap((card) =>
      card.faults.map((fault) => faultLine(desk, card, fault)),
    ),
  ];
}
