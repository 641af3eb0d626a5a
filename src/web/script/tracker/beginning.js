// A new fight, for the encounter that the user is at.

/** @import { Fight } from "../campaign/records.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Log } from "../protocol.js" */
import { folded } from "../plain.js";

/** @param {Desk} desk */
export function whereItIs({ name, key, encounter }) {
  const part = encounter?.name ?? "";
  return { name: part ? `${name}: ${part}` : name, encounter: key ?? "", part };
}

/**
 * @param {Desk} desk
 * @param {string} source
 * @param {Map<number, string>} names by the place in the party
 */
async function renamed({ engine }, source, names) {
  for (const [party, value] of names) {
    const change = { set: { place: { party }, keys: ["name"], value } };
    ({ source } = await engine.ask("edit", { source, change }));
  }
  return source;
}

/**
 * @param {Desk} desk
 * @param {Log} log
 */
async function partyIn({ engine }, log) {
  const view = await engine.viewOf(log);
  return view.board.members
    .filter(({ side, kind }) => side === "party" && kind)
    .map(({ name }) => name);
}

/**
 * The party comes to it as it was left `after` another fight. That goes by name, so a member who has
 * been renamed since has its old name meanwhile.
 * @param {Desk} desk
 * @param {Fight | null} after
 * @returns {Promise<Fight>}
 */
export async function newFight(desk, after) {
  const { engine, work, outline, placeInDay, draft } = desk;
  const [old, present] = [new Map(), new Map()];
  outline?.party.forEach(({ id, name }, at) => {
    const was = after?.members?.[id] ?? name;
    if (was === name) return;
    old.set(at, was);
    present.set(at, name);
  });
  const log = await engine.ask("begin_fight", {
    source: await renamed(desk, work.source, old),
    encounter: placeInDay,
    after: after?.log ?? null,
  });
  const earlier = after && (await partyIn(desk, after.log)).map(folded);
  const fresh = earlier
    ? (await partyIn(desk, log)).filter((name) => !earlier.includes(folded(name)))
    : [];
  return {
    ...whereItIs(desk),
    log: { ...log, scenario: await renamed(desk, log.scenario, present) },
    isOver: false,
    saved: Date.now(),
    members: draft.tie?.members,
    remark:
      fresh.length > 0
        ? `Not in the last fight, so nothing is carried over: ${fresh.join(", ")}.`
        : undefined,
  };
}
