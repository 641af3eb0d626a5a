// Imported profiles go into the campaign. Where a name is taken, both stay until the user chooses.

/** @import { Campaign } from "../campaign/records.js" */
/** @import { Write } from "../campaign/store.js" */
/** @import { Engine } from "../engine.js" */
/** @import { Listing } from "../protocol.js" */
import { newId } from "../campaign/records.js";
import { folded, grouped } from "../plain.js";

/**
 * @typedef {object} Clash
 * @property {string} key of the newer profile
 * @property {Listing} listing
 * @property {string[]} older the keys of the profiles of that name
 * @property {string[]} parties the keys of those with a member of that name
 */

/** @type {(listing: Listing) => string} */
const nameOf = ({ name, kind }) => `${kind === "vehicle"} ${folded(name)}`;

/**
 * @param {Campaign} campaign
 * @param {Listing[]} listings
 * @returns the keys that they have, and the choices to be made
 */
export function keepProfiles({ profiles, parties, store }, listings) {
  const named = grouped(profiles.all(), ({ record }) => nameOf(record));
  const members = parties
    .all()
    .flatMap(({ key, record }) => record.names.map((name) => [folded(name), key]));
  /** @type {{ writes: Write[], keys: string[], clashes: Clash[] }} */
  const { writes, keys, clashes } = { writes: [], keys: [], clashes: [] };
  for (const listing of listings) {
    const namesakes = named.get(nameOf(listing)) ?? [];
    const twin = namesakes.find(
      ({ record }) => JSON.stringify(record.tables) === JSON.stringify(listing.tables),
    );
    const [key, older] = [twin?.key ?? profiles.newKey(), namesakes.filter((it) => it !== twin)];
    keys.push(key);
    if (!twin) {
      writes.push(profiles.written(key, listing));
      named.set(nameOf(listing), [...older, { key, record: listing }]);
    }
    // A bestiary's "Smuggler" is no newer sheet for the party's.
    const isKnown = older.length > 0 || (twin && listings.length === 1);
    const mayBeMember =
      listing.kind === "pc" || (isKnown && !["vehicle", "party"].includes(listing.kind));
    const within = members.flatMap(([name, party]) =>
      party && mayBeMember && name === folded(listing.name) ? [party] : [],
    );
    const clash = { key, listing, older: older.map((it) => it.key), parties: within };
    if (older.length + within.length > 0) clashes.push(clash);
  }
  store.write(writes);
  return { keys, clashes };
}

/**
 * Puts the newer profiles in place of the older, in the campaign's parties too.
 * @param {Campaign} campaign
 * @param {Engine} engine
 * @param {Clash[]} clashes
 * @returns what takes that back
 */
export async function takeNewer({ parties, store }, engine, clashes) {
  const changed = new Map(parties.all().map(({ key, record }) => [key, record]));
  /** @type {Map<string, Write>} */
  const writes = new Map(clashes.flatMap(({ older }) => older).map((key) => [key, [key, null]]));
  // Of several that each name the others, the last stays.
  const last = new Map(clashes.map(({ listing, key }) => [nameOf(listing), key]));
  last.forEach((key) => writes.delete(key));
  for (const { listing, parties: keys } of clashes) {
    for (const key of keys) {
      const party = changed.get(key);
      const at = party?.names.findIndex((name) => folded(name) === folded(listing.name)) ?? -1;
      if (!party || at < 0) continue;
      const change = { replace: { place: { party: at }, tables: listing.tables } };
      const { source } = await engine.ask("edit", { source: party.source, change });
      const next = { ...party, source, stamp: newId(), saved: Date.now() };
      changed.set(key, next);
      writes.set(key, parties.written(key, next));
    }
  }
  return store.write([...writes.values()]);
}
