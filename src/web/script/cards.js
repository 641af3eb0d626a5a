// The cards of an outline, and the ids by which they are known from one reading to the next.

/** @import { Card, Outline, Place } from "./protocol.js" */
import { newId } from "./campaign/records.js";

export const SCENARIO = "scenario";

/**
 * @param {Outline | null} outline
 * @returns {Card[]}
 */
export function allCards(outline) {
  if (!outline) return [];
  const { party, vehicles, encounters } = outline;
  return [outline, ...party, ...vehicles, ...encounters.flatMap((it) => [it, ...it.adversaries])];
}

/**
 * @param {Outline | null} outline
 * @param {string} id
 */
export function cardById(outline, id) {
  return allCards(outline).find((card) => card.id === id);
}

/**
 * @param {Outline | null} outline
 * @param {Place} place
 */
export function cardAt(outline, place) {
  return allCards(outline).find((card) => JSON.stringify(card.place) === JSON.stringify(place));
}

/**
 * Gives each card the id of the earlier one of its name. If as many are left on each side, those
 * have been renamed.
 * @param {Card[]} cards
 * @param {{ id: string, name: string }[][]} earlier lists to look in, in turn
 */
function identifyAll(cards, earlier) {
  const isFree = (/** @type {{ id: string }} */ { id }) => !cards.some((card) => card.id === id);
  const unknown = () => cards.filter((card) => !card.id);
  for (const list of earlier) {
    for (const card of unknown()) {
      card.id = list.find((old) => old.name === card.name && isFree(old))?.id ?? "";
    }
  }
  const [left, free] = [unknown(), earlier.at(-1)?.filter(isFree) ?? []];
  left.forEach((card, at) => (card.id = (left.length === free.length && free[at]?.id) || newId()));
}

/**
 * @param {Outline} outline
 * @param {(Outline | null)[]} earlier the last is the one that it was made from
 * @param {Record<string, string>} members the names of those whose ids are their party's
 */
export function identify(outline, earlier, members = {}) {
  const known = earlier.filter((it) => it !== null);
  const own = Object.entries(members).map(([id, name]) => ({ id, name }));
  outline.id = SCENARIO;
  identifyAll(outline.party, [own, ...known.map((it) => it.party), ...(known.length ? [] : [[]])]);
  for (const list of /** @type {const} */ (["vehicles", "encounters"])) {
    identifyAll(
      outline[list],
      known.map((it) => it[list]),
    );
  }
  const last = known.at(-1)?.encounters ?? [];
  // A single fight has no name until it becomes the first of a day.
  if (last[0]?.name === "" && outline.encounters[0]) outline.encounters[0].id = last[0].id;
  for (const { id, adversaries } of outline.encounters) {
    identifyAll(
      adversaries,
      known.map((it) => it.encounters.find((old) => old.id === id)?.adversaries ?? []),
    );
  }
}
