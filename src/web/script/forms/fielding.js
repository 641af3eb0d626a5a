// How someone takes part in this encounter: when it comes, whom it leads, its state and its orders.

/** @import { Card, Outline } from "../protocol.js" */
/** @import { Folds, Option } from "./controls.js" */
/** @import { Sheet } from "./fields.js" */
/** @import { ComponentChildren } from "preact" */
import { isTable } from "../plain.js";
import { checkBox, choice } from "./controls.js";
import { sidesOf } from "./editor.js";
import { field, fieldList, keysBesides, labelled, nameOf, row, set, within } from "./fields.js";
import { hintFor, labelFor, titled } from "./wording.js";

/** The keys of `start` that matter before a fight has begun. */
const EVERYDAY_START = [
  ...["wounds", "strain", "criticals", "injuries", "stimpacks_used", "range", "in_cover", "prone"],
  ...["hull_trauma", "system_strain", "speed", "critical_hits"],
];
const LATEST_ROUND = 10;
const FORMATIONS = [
  ["close", "dug in", "skirmish"],
  ["attack", "screen", "evasive", "sensor sweep"],
];

/**
 * @param {Sheet} sheet
 * @param {Folds} folds
 * @param {string} id
 * @returns {ComponentChildren}
 */
export function startFields(sheet, folds, id) {
  if (Array.isArray(sheet.values.starts) && sheet.values.starts.length > 0) {
    return row(
      field(sheet, "starts", "A state for each"),
      "Each of them is in a state of its own, from a saved fight.",
    );
  }
  const start = within(sheet, "start");
  const everyday = EVERYDAY_START.filter((key) => key in start.keys);
  return [
    fieldList(start, everyday),
    folds.fold(`under way ${id}`, "In a fight under way", "conditions, places, supplies", () =>
      fieldList(start, keysBesides(start, everyday)),
    ),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Outline} outline
 * @param {Card} card
 */
function arrivalField(sheet, outline, card) {
  const { allies, enemies } = sidesOf(outline, card);
  const { arrives } = sheet.values;
  const rounds = Array.from(
    { length: Math.max(LATEST_ROUND, Number(arrives) || 0) },
    (_, at) => at + 1,
  );
  /** @type {Option[]} */
  const options = [
    ...rounds.map(
      (round) =>
        /** @type {Option} */ ([
          String(round),
          round > 1 ? `Comes in round ${round}` : "No: there at the start",
        ]),
    ),
    ...[...allies, ...enemies].map(
      ({ name }) =>
        /** @type {Option} */ ([JSON.stringify({ when_falls: name }), `Comes when ${name} falls`]),
    ),
  ];
  const [label, chosen] = [
    labelFor(["arrives"]),
    isTable(arrives) ? JSON.stringify(arrives) : String(arrives),
  ];
  const pick = (/** @type {string} */ value) => set(sheet, "arrives", JSON.parse(value));
  return row(
    labelled(sheet, "arrives", label, choice(options, chosen, nameOf(sheet, label), pick)),
    hintFor(["arrives"], ""),
  );
}

/** @param {Sheet} sheet */
function formationField(sheet) {
  const words = FORMATIONS[sheet.values.aboard ? 1 : 0] ?? [];
  const options = ["none", ...words].map((word) => /** @type {Option} */ ([word, titled(word)]));
  const pick = (/** @type {string} */ word) => set(sheet, "formation", word);
  const control = choice(
    options,
    String(sheet.values.formation ?? "none"),
    nameOf(sheet, "formation"),
    pick,
  );
  return row(labelled(sheet, "formation", "Formation", control));
}

/**
 * @param {Sheet} sheet
 * @param {Outline} outline
 * @param {Card} card
 */
export function fieldingFields(sheet, outline, card) {
  const { kind, count, leads } = sheet.values;
  const takesPart = checkBox(count !== 0, nameOf(sheet, "takes part"), (is) =>
    set(sheet, "count", Number(is)),
  );
  return [
    kind === "pc" && row(labelled(sheet, "count", "Takes part", takesPart)),
    arrivalField(sheet, outline, card),
    fieldList(sheet, kind === "minion" ? ["split"] : ["leads"]),
    leads !== null && formationField(sheet),
    fieldList(sheet, ["second_turn"]),
  ];
}
