// One character, group or vehicle.

/** @import { Card, Outline } from "../protocol.js" */
/** @import { Sheet } from "./fields.js" */
/** @import { Forms } from "./forms.js" */
import { h } from "preact";
import { button, toast } from "../dom.js";
import { isTable } from "../plain.js";
import { checkBox } from "./controls.js";
import { crewLine, postFields } from "./crews.js";
import { encountersOf } from "./editor.js";
import { faultsOf } from "./faults.js";
import { field, fieldList, labelled, row, within } from "./fields.js";
import { fieldingFields, startFields } from "./fielding.js";
import { forceForm } from "./force.js";
import { characterForm, pairField, vehicleForm } from "./profile.js";
import { titled } from "./wording.js";

const GEAR = ["repair_patches", "reloads", "medical_kit", "silhouette", "tags"];
const VEHICLE_START = ["start_speed", "start_hull_trauma", "start_system_strain"];

/**
 * @param {Forms} forms
 * @param {Outline} outline
 * @param {Card} card
 */
export function cardView(forms, outline, card) {
  const { desk, folds, editors } = forms;
  const isVehicle = outline.vehicles.includes(card);
  const sheet = editors.sheet(outline, card, desk.reference.keys[isVehicle ? "vehicle" : "entry"]);
  const { id, name, values, unmodelled } = card;
  const open = folds.opened.has(id);
  const title = [
    h("strong", {}, name),
    tags(forms, card).map((tag) => h("span", { class: "tag" }, tag)),
    h("small", {}, card.about),
    unmodelled.length > 0 &&
      h("small", { class: "caution" }, `Not played: ${unmodelled.join(", ")}`),
  ];
  return h(
    "article",
    { class: `card${values.count === 0 ? " absent" : ""}`, key: id, "data-card": id },
    h(
      "header",
      {},
      button(title, () => folds.toggle(id), { class: "title", "aria-expanded": open }),
      !isVehicle && numbers(sheet),
    ),
    isVehicle
      ? crewLine(desk, outline, card)
      : postFields(desk, outline, card, encountersOf(outline, card)),
    faultsOf(desk, card),
    open &&
      h(
        "div",
        { class: "profile" },
        (isVehicle ? vehicleBody : characterBody)(forms, outline, card, sheet),
        removeButton(forms, card),
      ),
  );
}

/**
 * @param {Forms} forms
 * @param {Card} card
 */
function tags({ desk }, { id, place, values }) {
  const { tie, sheets } = desk.draft;
  const { kind, count, arrives, leads } = values;
  const isGuest =
    typeof place === "object" && "party" in place && tie && sheets && !(id in tie.members);
  return [
    kind && titled(String(kind)),
    count === 0 && "takes no part",
    isGuest && "this encounter only",
    isTable(arrives)
      ? `comes when ${arrives.when_falls} falls`
      : Number(arrives) > 1 && `comes in round ${arrives}`,
    leads && `leads ${leads}`,
  ].filter((tag) => typeof tag === "string");
}

/** @param {Sheet} sheet */
function numbers(sheet) {
  const { kind, size, count, split } = sheet.values;
  const uneven = Array.isArray(split) && split.length > 0;
  if (uneven) return h("div", { class: "numbers" }, field(sheet, "split", "Groups of"));
  return h(
    "div",
    { class: "numbers" },
    (kind === "minion" || size !== 1) && field(sheet, "size", "Group size"),
    (kind !== "pc" || Number(count) > 1) &&
      field(sheet, "count", kind === "minion" ? "Groups" : "How many"),
  );
}

/**
 * @param {Forms} forms
 * @param {Outline} outline
 * @param {Card} card
 * @param {Sheet} sheet
 */
function characterBody({ desk, folds }, outline, card, sheet) {
  const { id, name, values } = card;
  const { tie, sheets } = desk.draft;
  const isMember = Boolean(tie && id in tie.members);
  const travels = checkBox(isMember, `${name} travels with the party`, (is) =>
    desk.ask({ member: id, is }),
  );
  return [
    characterForm(sheet, desk.reference),
    folds.fold(`force ${id}`, "The Force", "rating, powers, upgrades", () =>
      forceForm(sheet, card, desk.reference),
    ),
    folds.fold(`gear ${id}`, "More of the sheet", "two weapons, gear, size", () => [
      pairField(sheet),
      fieldList(sheet, values.kind === "rival" ? [...GEAR, "strain_track"] : GEAR),
      Array.isArray(values.unresolved) &&
        values.unresolved.length > 0 &&
        fieldList(sheet, ["unresolved"]),
    ]),
    folds.fold(`fielding ${id}`, "In this encounter", "reinforcements, squads", () => [
      sheets &&
        outline.party.includes(card) &&
        row(
          labelled(sheet, "member", "Travels with the party", travels),
          "And so is in all of its encounters.",
        ),
      fieldingFields(sheet, outline, card),
    ]),
    folds.fold(`start ${id}`, "At the start", "wounds, cover, range", () =>
      startFields(sheet, folds, id),
    ),
    folds.fold(`orders ${id}`, "Orders", "targets, retreat", () =>
      fieldList(within(sheet, "play")),
    ),
  ];
}

/** @type {typeof characterBody} */
function vehicleBody({ desk, folds }, _outline, { id, values }, sheet) {
  const hasUnresolved = Array.isArray(values.unresolved) && values.unresolved.length > 0;
  const given = VEHICLE_START.filter((key) => values[key]);
  return [
    vehicleForm(sheet, desk.reference),
    folds.fold(`gear ${id}`, "More of the sheet", "", () =>
      fieldList(sheet, ["planetary", "massive", "tags", ...(hasUnresolved ? ["unresolved"] : [])]),
    ),
    folds.fold(`start ${id}`, "At the start", "damage, speed", () => [
      fieldList(sheet, given),
      startFields(sheet, folds, id),
    ]),
  ];
}

/**
 * @param {Forms} forms
 * @param {Card} card
 */
export function removeButton(
  { desk },
  { id, name },
  attributes = { class: "danger" },
  label = `Remove ${name}`,
) {
  const remove = async () => {
    const { tie } = desk.draft;
    const party = tie && id in tie.members && desk.campaign.parties.get(tie.key);
    const step = await desk.edit(id, { remove: {} });
    if (!step) return;
    const whence = party ? ` from ${party.name}, in all of its encounters` : "";
    toast(`Removed ${name}${whence}.`, () => desk.takeBack(step));
  };
  return button(label, remove, { "aria-label": `Remove ${name}`, ...attributes });
}
