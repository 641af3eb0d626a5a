// Where what is picked goes.

/** @import { Desk } from "../desk.js" */
/** @import { Listing, Side } from "../protocol.js" */
import { toast } from "../dom.js";

/**
 * @typedef {object} Destination
 * @property {string} title
 * @property {Side | "vehicles" | null} list null, if each is asked
 * @property {(listing: Listing, side: Side) => Promise<unknown>} add
 */

const AVERAGE = {
  brawn: 2,
  agility: 2,
  intellect: 2,
  cunning: 2,
  willpower: 2,
  presence: 2,
  soak: 2,
};

/**
 * Something plain to fill in.
 * @param {"pc" | "minion" | "rival" | "nemesis" | "vehicle"} kind
 * @returns {Listing}
 */
export function blank(kind) {
  const name = kind === "pc" ? "New character" : `New ${kind}`;
  const own = {
    pc: { wounds: 12, strain: 12 },
    minion: { wounds: 5, size: 3 },
    rival: { wounds: 12 },
    nemesis: { wounds: 14, strain: 12 },
    vehicle: { silhouette: 3, speed: 3, handling: 0, armor: 2, hull: 10, system_strain: 8 },
  }[kind];
  const tables =
    kind === "vehicle"
      ? { vehicles: [{ name, ...own }] }
      : { party: [{ name, kind, ...AVERAGE, ...own }] };
  return { name, kind, about: "", notes: [], file: "", tables: /** @type {any} */ (tables) };
}

/**
 * The encounter that the user is at. Its first PCs become a party of the campaign.
 * @param {Desk} desk
 * @param {Destination["list"]} list
 * @returns {Destination}
 */
export function toDesk(desk, list) {
  const place = desk.encounter?.name || desk.name;
  /** @type {Destination["add"]} */
  const add = async ({ name, kind, tables }, side) => {
    await desk.settled();
    const { encounter, outline, draft, campaign } = desk;
    if (!encounter) throw new Error("The encounter's text has a fault. Mend that first.");
    const isPlayers = side === "party" && ["pc", "party"].includes(kind);
    const isFirst =
      side === "party" && kind !== "vehicle" && outline?.party.length === 0 && !draft.sheets;
    const added = await desk.edit(encounter.id, { add: { side, tables } });
    const steps = [added, isFirst ? await desk.ask({ newParty: campaign.parties.newKey() }) : null];
    const where = kind === "vehicle" ? "vehicles" : side;
    const more = {
      party: isPlayers ? "" : " as an ally. For a player’s own, set Kind to PC",
      adversaries: encounter.name && ` of ${encounter.name}`,
      vehicles: ". Put its crew aboard on its card",
    }[where];
    toast(`Added ${name} to the ${where}${more}.`, () =>
      desk.takeBack(...steps.filter((it) => it !== null)),
    );
  };
  return {
    title: list === "adversaries" || !list ? `Add to ${place}` : `Add to the ${list}`,
    list,
    add,
  };
}
