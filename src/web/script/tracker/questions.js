// What the table is asked next.

/** @import { Choosing, Claim, FightView, Json, TableOption } from "../protocol.js" */
/** @import { Option } from "../forms/controls.js" */
/** @import { TrackedFight } from "./fight.js" */
/** @import { ComponentChildren } from "preact" */
import { h } from "preact";
import { button, repeatingButton } from "../dom.js";
import { menu } from "../forms/controls.js";
import { grouped } from "../plain.js";
import { Attacks } from "./attacks.js";
import { DieBox, ForcePad, SymbolPad } from "./rolls.js";

/** So many steps that differ only in whom or what they are for become one list to pick from. */
const FEWEST_LISTED = 3;

/** @param {TableOption} option */
function labelOf({ label, entry, group }) {
  const { how = "free" } = entry.choice;
  return group === "manoeuvre" && how !== "free" ? `${label} (${how})` : label;
}

/**
 * The words that all of `labels` begin with.
 * @param {string[]} labels
 */
function sharedStart(labels) {
  const [first = [], ...others] = labels.map((label) => label.split(" "));
  const end = first.findIndex((word, at) => others.some((words) => words[at] !== word));
  return first.slice(0, end).join(" ");
}

/**
 * @param {TrackedFight} fight
 * @param {TableOption[]} options
 */
function steps(fight, options) {
  return [...grouped(options, ({ entry }) => entry.choice.what).values()].map((alike) => {
    const labels = alike.map(labelOf);
    const start = alike.length >= FEWEST_LISTED && sharedStart(labels);
    if (!start) return alike.map((option) => answer(fight, labelOf(option), option.entry));
    const ends = labels.map(
      (label, at) => /** @type {Option} */ ([String(at), label.slice(start.length)]),
    );
    return menu(`${start}…`, ends, (at) => fight.enter(alike[Number(at)]?.entry ?? null));
  });
}

/**
 * @param {TrackedFight} fight
 * @param {string} label
 * @param {Json} entry
 */
function answer(fight, label, entry, attributes = {}) {
  return button(label, () => fight.enter(entry), attributes);
}

/** What the tactics would do is marked, and has the focus. */
const usual = (/** @type {boolean} */ is) => (is ? { class: "usual", "data-first": "" } : {});

/** @type {(children: ComponentChildren) => ComponentChildren} */
const line = (children) => h("div", { class: "controls" }, children);

/** @type {(title: string, body: ComponentChildren, open?: boolean) => ComponentChildren} */
const folded = (title, body, open) =>
  h("details", { class: "fold", open }, h("summary", {}, title), body);

/**
 * @param {TrackedFight} fight
 * @param {Claim} asks
 */
function claim(fight, { side, is_second_turn, waiting, others, usual: first }) {
  const one = (/** @type {string} */ name) =>
    answer(fight, name, { claim: name }, usual(name === first));
  return [
    h(
      "h2",
      {},
      is_second_turn
        ? "A second turn"
        : `${side === "party" ? "A PC" : "An NPC"} slot: who takes it?`,
    ),
    line(waiting.map(one)),
    others.length > 0 && folded("Someone else", line(others.map(one))),
    line([
      repeatingButton("Let the page play it", () => fight.leaveToPage("play")),
      answer(fight, "Skip the slot", "skip_slot"),
    ]),
  ];
}

/**
 * @param {TrackedFight} fight
 * @param {Choosing} asks
 */
function turn(fight, { options, has_action, actor }) {
  const of = (/** @type {TableOption["group"][]} */ ...groups) =>
    options.filter(({ group }) => groups.includes(group));
  /** @type {(title: string, these: TableOption[]) => ComponentChildren} */
  const section = (title, these) =>
    these.length > 0 && [h("h3", {}, title), line(steps(fight, these))];
  const others = of("action", "incidental", "other");
  const attacks = of("attack");
  return [
    attacks.length > 0 && h(Attacks, { fight, attacks, actor }),
    has_action &&
      attacks.length === 0 &&
      h("p", { class: "note" }, "There is no one to attack from here."),
    section("Manoeuvres", of("manoeuvre")),
    others.length > 0 &&
      folded(
        "Other actions and incidentals",
        line(steps(fight, others)),
        has_action && attacks.length === 0,
      ),
    h(
      "div",
      { class: "controls ending" },
      of("pass").map(({ label, entry }) =>
        answer(fight, label, entry, has_action ? {} : { class: "primary", "data-first": "" }),
      ),
      has_action && repeatingButton("Let the page play it", () => fight.leaveToPage("play")),
    ),
  ];
}

/**
 * @param {TrackedFight} fight
 * @param {Exclude<FightView["asks"], { kind: "nothing" }>} asks
 * @returns {ComponentChildren}
 */
export function question(fight, asks) {
  if (asks.kind === "claim") return claim(fight, asks);
  const offers = asks.in_passing.map(({ label, entry }) => answer(fight, label, entry));
  const isOpening = fight.view.board.slots.length === 0;
  const rest = repeatingButton(
    isOpening ? "Roll all of the opening for me" : "Let the page finish this",
    () => fight.leaveToPage("play"),
    {
      class: isOpening ? "" : "quiet",
    },
  );
  const body = () => {
    switch (asks.kind) {
      case "turn":
        return turn(fight, asks);
      case "choice":
        return line(
          asks.options.map(({ label, entry, is_usual }) =>
            answer(fight, label, entry, usual(is_usual)),
          ),
        );
      case "roll":
        return h(SymbolPad, { fight, asks });
      case "die":
        return h(DieBox, { fight, asks });
      case "force":
        return h(ForcePad, { fight, asks });
    }
  };
  return [
    h("h2", {}, asks.heading),
    offers.length > 0 && h("div", { class: "controls offers" }, offers),
    body(),
    asks.kind !== "turn" && line(rest),
  ];
}
