// Finds listings by what a game master would type.

/** @import { Listing, Values } from "../protocol.js" */
import { folded } from "../plain.js";

/** @type {(text: string) => string} */
const plain = (text) => folded(text.normalize("NFD"));

/** @type {WeakMap<Listing, { name: string, all: string }>} */
const TEXTS = new WeakMap();

/** @param {Listing} listing */
export function tagsOf({ tables }) {
  const all = /** @type {Values[]} */ ([tables.party ?? [], tables.vehicles ?? []].flat());
  return all.flatMap(({ tags }) => (Array.isArray(tags) ? tags.map(String) : []));
}

/** @param {Listing} listing */
function textsOf(listing) {
  const { name, kind, about } = listing;
  const texts = TEXTS.get(listing) ?? {
    name: plain(name),
    all: [name, kind, about, ...tagsOf(listing)].map(plain).join(" "),
  };
  TEXTS.set(listing, texts);
  return texts;
}

/**
 * A word, and what it may be the plural of.
 * @param {string} word
 */
function forms(word) {
  const endings = [
    ["s", ""],
    ["es", ""],
    ["ies", "y"],
    ["men", "man"],
    ["ves", "f"],
    ["eses", "esis"],
  ];
  const singular = endings.flatMap(([plural = "", one]) =>
    word.length > plural.length + 1 && word.endsWith(plural)
      ? [word.slice(0, -plural.length) + one]
      : [],
  );
  return [word, ...singular];
}

/**
 * Those with every word of `query`. Any that have them all in the name come first.
 * @param {Listing[]} listings
 * @param {string} query
 */
export function search(listings, query) {
  const words = query
    .split(/[\s/]+/)
    .map(plain)
    .map(forms);
  const hasAll = (/** @type {string} */ text) =>
    words.every((word) => word.some((form) => text.includes(form)));
  const found = listings.filter((it) => hasAll(textsOf(it).all));
  return [true, false].flatMap((wanted) =>
    found.filter((it) => hasAll(textsOf(it).name) === wanted),
  );
}
