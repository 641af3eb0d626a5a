/** @import { Desk } from "../desk.js" */
/** @import { Glance } from "../protocol.js" */
/** @import { Save } from "./records.js" */
import { Engine, Refusal } from "../engine.js";
import { brought } from "./following.js";

/** Good to a point and a half, and a hundred encounters are soon done. */
export const GLANCE_FIGHTS = 5000;

/** The verdict of each encounter with its party as it now is, worked out one at a time. */
export class Verdicts {
  /** Null for one that cannot be played. @type {Map<string, Glance | null>} */
  #known = new Map();
  /** @type {Engine | null} */
  #engine = null;
  #isBusy = false;

  /**
   * @param {Desk} desk
   * @param {() => Save[]} wanted those in view, the most wanted first
   * @param {() => void} found
   */
  constructor(desk, wanted, found) {
    this.desk = desk;
    this.wanted = wanted;
    this.found = found;
  }

  /** @param {Save} save */
  #basis({ source, seed, party }) {
    const { parties, ownTalents } = this.desk.campaign;
    return [seed, parties.get(party?.key)?.stamp, source, ownTalents].join("\n");
  }

  /**
   * Nothing, until it has been worked out.
   * @param {Save} save
   */
  of(save) {
    return save.mistakes?.length ? null : this.#known.get(this.#basis(save));
  }

  async work() {
    if (this.#isBusy) return;
    const { campaign, module } = this.desk;
    const next = () => this.wanted().find((save) => this.of(save) === undefined);
    this.#isBusy = true;
    try {
      for (let save = next(); save; save = next()) {
        const [engine, basis] = [(this.#engine ??= new Engine(module)), this.#basis(save)];
        const { source } = await brought(engine, campaign, save);
        const work = { source, seed: save.seed, fights: GLANCE_FIGHTS };
        const glance = await engine.ask("glance", { work }).catch((error) => {
          if (error instanceof Refusal) return null;
          throw error;
        });
        this.#known.set(basis, glance);
        this.found();
      }
    } finally {
      this.#isBusy = false;
    }
  }
}
