// Who is aboard what.

/** @import { Desk } from "../desk.js" */
/** @import { Card, EncounterCard, Outline } from "../protocol.js" */
import { h } from "preact";
import { button } from "../dom.js";
import { folded } from "../plain.js";
import { choice, menu } from "./controls.js";
import { asOptions } from "./fields.js";
import { titled } from "./wording.js";

/**
 * Someone in one encounter.
 * @typedef {{ card: Card, encounter: EncounterCard, aboard: string | null, seat: string | null }} Post
 */

/**
 * @param {Outline} outline
 * @returns {Post[]}
 */
function posts({ party, encounters }) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : null);
  return encounters.flatMap((encounter) => [
    ...party.map((card, at) => ({
      card,
      encounter,
      aboard: null,
      seat: null,
      ...encounter.posts[at],
    })),
    ...encounter.adversaries.map((card) => {
      return { card, encounter, aboard: text(card.values.aboard), seat: text(card.values.seat) };
    }),
  ]);
}

/** @type {(outline: Outline, vehicle: Card) => Post[]} */
const crewOf = (outline, { name }) =>
  posts(outline).filter(({ aboard }) => aboard && folded(aboard) === folded(name));

/**
 * The party's places are the encounter's own in a day, or where it gives them already.
 * @param {Desk} desk
 * @param {Outline} outline
 * @param {Post} post
 * @param {"aboard" | "seat"} key
 * @param {string} value
 */
function assign(desk, outline, { card, encounter }, key, value) {
  const table = key === "seat" ? "seats" : key;
  const isGiven = JSON.stringify(encounter.values[table]) !== "{}";
  if (!outline.party.includes(card) || (outline.encounters.length === 1 && !isGiven)) {
    return desk.edit(card.id, { set: { keys: [key], value } });
  }
  return desk.edit(encounter.id, { set: { keys: [table, card.name], value } });
}

/**
 * Where someone is, and in what seat, in each of `encounters`.
 * @param {Desk} desk
 * @param {Outline} outline
 * @param {Card} card
 * @param {EncounterCard[]} encounters
 */
export function postFields(desk, outline, card, encounters) {
  const seats = desk.reference.keys.entry.seat?.anyOf?.[0]?.enum ?? [];
  /** @param {Post} post */
  const fields = (post) => {
    const where = encounters.length > 1 || outline.party.includes(card) ? post.encounter.name : "";
    const name = (/** @type {string} */ what) => `${card.name} ${what}${where && ` in ${where}`}`;
    return h(
      "div",
      { class: "post" },
      where && h("small", {}, where),
      choice(
        [
          ["none", "On foot"],
          ...outline.vehicles.map(
            ({ name }) => /** @type {[string, string]} */ ([name, `Aboard ${name}`]),
          ),
        ],
        post.aboard ?? "none",
        name("aboard"),
        (vehicle) => assign(desk, outline, post, "aboard", vehicle),
      ),
      post.aboard &&
        choice(
          [
            ["none", "Any seat"],
            ...seats.map((seat) => /** @type {[string, string]} */ ([String(seat), titled(seat)])),
          ],
          post.seat ?? "none",
          name("seat"),
          (seat) => assign(desk, outline, post, "seat", seat),
        ),
    );
  };
  const own = posts(outline).filter(
    (post) => post.card === card && encounters.includes(post.encounter),
  );
  return (outline.vehicles.length > 0 || own.some(({ aboard }) => aboard)) && own.map(fields);
}

/**
 * A vehicle's crew, and a way to add to it from those on foot where the user is.
 * @param {Desk} desk
 * @param {Outline} outline
 * @param {Card} vehicle
 */
export function crewLine(desk, outline, vehicle) {
  const names = [...new Set(crewOf(outline, vehicle).map(({ card }) => card.name))];
  return h(
    "div",
    { class: "post" },
    h(
      "small",
      { class: names.length > 0 ? "" : "caution" },
      names.length > 0 ? `Crew: ${names.join(", ")}` : "No one is aboard",
    ),
    crewMenu(desk, outline, vehicle),
  );
}

/**
 * @param {Desk} desk
 * @param {Outline} outline
 * @param {Card} vehicle
 */
function crewMenu(desk, outline, vehicle) {
  const onFoot = posts(outline).filter(
    ({ aboard, encounter }) => !aboard && encounter === desk.encounter,
  );
  const party = onFoot.filter(({ card }) => outline.party.includes(card));
  const [whole, names] = [
    party.length > 1 ? ["The whole party"] : [],
    onFoot.map(({ card }) => card.name),
  ];
  const board = (/** @type {string} */ name) => {
    const boarding = names.includes(name) ? onFoot.filter(({ card }) => card.name === name) : party;
    return Promise.all(boarding.map((post) => assign(desk, outline, post, "aboard", vehicle.name)));
  };
  return menu("Put aboard…", asOptions([...whole, ...names]), board, `Put aboard ${vehicle.name}`);
}

/**
 * Reasons to think that the odds are for another fight than the one that was meant.
 * @param {Desk} desk
 * @param {Outline} outline
 */
export function crewCautions(desk, outline) {
  const empty = outline.vehicles.filter((vehicle) => crewOf(outline, vehicle).length === 0);
  const isStarship = (/** @type {Post} */ { aboard }) =>
    outline.vehicles.some(
      ({ name, values }) => aboard && folded(name) === folded(aboard) && !values.planetary,
    );
  const grounded = outline.encounters.filter((encounter) => {
    const here = posts(outline).filter((post) => post.encounter === encounter);
    return (
      encounter.values.scale === "personal" &&
      encounter.adversaries.length > 0 &&
      here.every(isStarship)
    );
  });
  return [
    ...empty.map((vehicle) =>
      h(
        "li",
        { key: vehicle.id },
        h("span", {}, `No one is aboard ${vehicle.name}, so it takes no part in the fight.`),
        crewMenu(desk, outline, vehicle),
      ),
    ),
    ...grounded.map(({ id, name }) =>
      h(
        "li",
        { key: id },
        h(
          "span",
          {},
          `Everyone${name && ` in ${name}`} is in a starship, but the ranges are those of a fight on foot.`,
        ),
        button("Use starship ranges", () =>
          desk.edit(id, { set: { keys: ["scale"], value: "planetary" } }),
        ),
      ),
    ),
  ];
}
