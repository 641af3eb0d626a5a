// Someone joins a fight that is under way.

/** @import { Destination } from "../adding/destinations.js" */
/** @import { Picker } from "../adding/picker.js" */
/** @import { Listing, Values } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { dialog, toast } from "../dom.js";

/**
 * A vehicle is no use empty, so picking one asks for its crew.
 * @param {TrackedFight} fight
 * @param {Picker} picker
 * @param {Listing} [vehicle]
 * @returns {Destination}
 */
export function toFight(fight, picker, vehicle) {
  /** @type {Destination["add"]} */
  const add = async (listing, side) => {
    const { asks, scale } = fight.view;
    if (!["claim", "nothing"].includes(asks.kind))
      throw new Error("Someone can join between turns.");
    if (listing.kind === "vehicle") return picker.open(toFight(fight, picker, listing));
    if (scale === "planetary" && !vehicle && !listing.tables.vehicles) {
      return toast("This is a fight between starships. Pick the ship first, and then its crew.");
    }
    const tables = { ...listing.tables };
    if (vehicle) {
      const [own, ship] = /** @type {Record<string, Values[]>[]} */ ([
        listing.tables,
        vehicle.tables,
      ]);
      tables.party = own?.party?.map((entry) => ({ ...entry, aboard: vehicle.name })) ?? [];
      tables.vehicles = ship?.vehicles ?? [];
    }
    await fight.enter({ join: { side, tables } });
    dialog("picker").close();
    toast(`${listing.name} joins, with the last slot.`);
  };
  return {
    title: vehicle ? `Who is aboard ${vehicle.name}?` : "Who joins the fight?",
    list: null,
    add,
  };
}
