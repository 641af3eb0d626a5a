/** @import { Campaign, Fight } from "../campaign/records.js" */
/** @import { Engine } from "../engine.js" */
/** @import { FightView, Json, LiveOdds, Log, LogStep } from "../protocol.js" */

/** @type {(steps: LogStep[]) => string} */
const entered = (steps) => JSON.stringify(steps.map(({ entries }) => entries));

/**
 * One fight at the table. Its log is stored with each step, and is all that there is to it.
 * Listeners hear "step" when the view has changed, and "odds" when a step has been given its odds.
 */
export class TrackedFight extends EventTarget {
  /** The steps that were undone, the next last. @type {LogStep[]} */
  undone = [];
  isBusy = false;
  /** Whether the last step was made in this tab. */
  isOwn = true;
  #queue = Promise.resolve();

  /**
   * @param {Campaign} campaign
   * @param {Engine} engine
   * @param {string} key
   * @param {Fight} record
   * @param {FightView} view
   */
  constructor(campaign, engine, key, record, view) {
    super();
    this.campaign = campaign;
    this.engine = engine;
    this.key = key;
    this.record = record;
    this.view = view;
  }

  get log() {
    return this.record.log;
  }

  /** @param {Json[]} entries */
  enter(...entries) {
    return this.#step(() => this.engine.track(this.log, "enter", { entries }));
  }

  /**
   * The page's dice make the roll that is asked for, or its tactics finish the turn.
   * @param {"roll" | "play"} what
   */
  leaveToPage(what) {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    return this.#step(() => this.engine.track(this.log, what, { seed }));
  }

  /** Waits for the steps that are being made. */
  settled() {
    return this.#queue;
  }

  undo() {
    return this.#inTurn(async () => {
      const { steps } = this.log;
      if (steps.length > 1)
        await this.#turnTo(steps.slice(0, -1), [...this.undone, ...steps.slice(-1)]);
    });
  }

  redo() {
    return this.#inTurn(async () => {
      const { undone, log } = this;
      if (undone.length > 0)
        await this.#turnTo([...log.steps, ...undone.slice(-1)], undone.slice(0, -1));
    });
  }

  /** Takes up what another tab has done. */
  follow() {
    return this.#inTurn(async () => {
      const record = this.campaign.fights.get(this.key);
      if (!record) return;
      const isSame = entered(record.log.steps) === entered(this.log.steps);
      if (!isSame) {
        this.view = await this.engine.viewOf(record.log);
        [this.undone, this.isOwn] = [[], false];
      }
      this.record = record;
      this.dispatchEvent(new Event(isSame ? "odds" : "step"));
    });
  }

  /**
   * Gives the last of `log`'s steps its odds, if the fight still went that way.
   * @param {Log} log
   * @param {LiveOdds} odds
   */
  noteOdds({ steps }, odds) {
    const [at, own] = [steps.length - 1, this.log.steps];
    const step = own[at];
    if (!step || entered(own.slice(0, at + 1)) !== entered(steps)) return;
    if (odds.fights <= (step.odds?.fights ?? 0)) return;
    const stored = this.campaign.fights.get(this.key);
    this.record = { ...this.record, log: { ...this.log, steps: own.with(at, { ...step, odds }) } };
    if (stored && entered(stored.log.steps) === entered(own))
      this.campaign.fights.put(this.key, this.record, this);
    this.dispatchEvent(new Event("odds"));
  }

  /**
   * A press made before the last has been drawn is an answer to a question that has gone.
   * @param {() => Promise<{ entries: Json[], view: FightView }>} ask
   */
  async #step(ask) {
    if (this.isBusy) return;
    await this.#inTurn(async () => {
      const { entries, view } = await ask();
      if (entries.length > 0) this.#keep([...this.log.steps, { entries }], view, []);
    });
  }

  /**
   * @param {LogStep[]} steps
   * @param {LogStep[]} undone
   */
  async #turnTo(steps, undone) {
    const view = await this.engine.viewOf({ ...this.log, steps });
    this.#keep(steps, view, undone);
  }

  /**
   * @param {LogStep[]} steps
   * @param {FightView} view
   * @param {LogStep[]} undone
   */
  #keep(steps, view, undone) {
    const isOver = view.asks.kind === "nothing";
    this.record = { ...this.record, log: { ...this.log, steps }, isOver, saved: Date.now() };
    [this.view, this.undone, this.isOwn] = [view, undone, true];
    this.campaign.fights.put(this.key, this.record, this);
    this.dispatchEvent(new Event("step"));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.isBusy = true;
    const done = this.#queue.then(work).finally(() => (this.isBusy = false));
    this.#queue = done.catch(() => {});
    return done;
  }
}
