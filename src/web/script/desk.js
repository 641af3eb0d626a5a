/** @import { Campaign, Save } from "./campaign/records.js" */
/** @import { Draft, FormIntent, Intent } from "./draft.js" */
/** @import { Change, Place, Reference, Work } from "./protocol.js" */
import { attempt } from "./campaign/store.js";
import { cardAt, cardById } from "./cards.js";
import { Drafter } from "./draft.js";
import { Engine, Refusal } from "./engine.js";

/** @typedef {{ before: Draft, after: Draft, intent: Intent | null, time: number }} Step */

const UNDO_STEPS = 200;
/** Typing with no longer a pause than this is undone together. */
const BURST_MS = 1000;
const LAST_OPEN = "longodds:open";
/** In this tab alone: what it has open, and what was still being entered as it was reloaded. */
const THIS_TAB = "longodds:desk";

/**
 * The encounter being worked on, and its history. Forms and results are drawn from its text, and
 * every change goes through it. Listeners hear "busy" as one is asked for, "change" once none is
 * waiting, and "open" as it turns to another encounter.
 */
export class Desk extends EventTarget {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  /** Of its save. An example has none until it is changed. @type {string | null} */
  key = null;
  /** The id of the encounter of a day that the user was last at. */
  where = "";
  /** @type {Intent[]} */
  #waiting = [];
  /** What the draft was last made from, or stored as. */
  #basis = "";
  #queue = Promise.resolve();
  #queued = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Engine} engine for short requests; fights and studies have workers of their own
   * @param {Reference} reference
   * @param {Campaign} campaign
   */
  constructor(module, engine, reference, campaign) {
    super();
    this.module = module;
    this.engine = engine;
    this.reference = reference;
    this.campaign = campaign;
    this.drafter = new Drafter(engine, campaign);
    const reading = { outline: null, problems: [], misread: [] };
    /** @type {Draft} */
    this.draft = {
      work: reference.defaults,
      reading,
      known: null,
      sheets: null,
      own: [],
      mistakes: [],
    };
    campaign.store.onChange("longodds:", (origin) => {
      if (origin !== this && this.#basis && this.#basis !== this.#stored())
        void this.#inTurn(() => this.#follow());
    });
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Campaign} campaign
   */
  static async start(module, campaign) {
    const engine = new Engine(module);
    return new Desk(module, engine, await engine.ask("reference", {}), campaign);
  }

  get work() {
    return this.draft.work;
  }

  get outline() {
    return this.draft.reading.outline;
  }

  get name() {
    return (this.outline ?? this.draft.known)?.name ?? "Untitled";
  }

  get playable() {
    const { reading, mistakes } = this.draft;
    return reading.outline !== null && reading.problems.length + mistakes.length === 0;
  }

  /** The encounter of the day that the user is at. */
  get encounter() {
    const all = this.outline?.encounters ?? [];
    return all.find(({ id }) => id === this.where) ?? all[0];
  }

  get placeInDay() {
    return this.outline?.encounters.findIndex((it) => it === this.encounter) ?? 0;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.addEventListener("change", listener);
  }

  /** @param {() => void} listener */
  onOpen(listener) {
    this.addEventListener("open", listener);
  }

  /**
   * Turns to an encounter that is not saved until it is changed.
   * @param {Pick<Work, "source"> & Partial<Save>} given
   */
  view(given) {
    return this.#inTurn(() => this.#turnTo({ ...this.reference.defaults, ...given }, null));
  }

  /** @param {string} key */
  open(key) {
    return this.#inTurn(async () => {
      const save = this.campaign.encounters.get(key);
      if (save) await this.#turnTo(save, key);
    });
  }

  /**
   * Turns to an encounter from a file or a link, and saves it unless it is saved already.
   * @param {Work} work
   */
  take(work) {
    return this.#inTurn(async () => {
      const isTwin = (/** @type {Work} */ it) =>
        it.source === work.source && it.seed === work.seed && it.fights === work.fights;
      const twin = this.campaign.encounters
        .all()
        .find(({ record }) => isTwin(record) && !record.party);
      await this.#turnTo(twin?.record ?? work, twin?.key ?? null);
      if (!twin) this.#store(this.draft);
    });
  }

  /**
   * Opens what this tab had open, or else any tab, or else the first example.
   * @returns whether the last save could not be read
   */
  async resume() {
    const own = attempt(() => JSON.parse(sessionStorage.getItem(THIS_TAB) ?? ""));
    attempt(() => sessionStorage.removeItem(THIS_TAB));
    const key = own ? own.key : attempt(() => localStorage.getItem(LAST_OPEN));
    const { examples, defaults } = this.reference;
    const isSaved = this.campaign.encounters.get(key);
    await (isSaved
      ? this.open(key)
      : this.view((!key && own?.unsaved) || { source: (examples[0] ?? defaults).source }));
    for (const { intent, place } of isSaved || !key ? (own?.waiting ?? []) : []) {
      const card = place && cardAt(this.outline, place)?.id;
      await this.ask(card ? { ...intent, card } : intent).catch(() => {});
    }
    return !isSaved && this.campaign.encounters.unreadable().includes(key);
  }

  /** Notes what `resume` needs, as the page is left. */
  leave() {
    /** @type {{ intent: Intent, place?: Place }[]} */
    const waiting = this.#waiting.map((intent) => ({
      intent,
      place: "card" in intent ? cardById(this.outline, intent.card)?.place : undefined,
    }));
    const unsaved = this.key ? undefined : this.drafter.saved(this.draft);
    attempt(() =>
      sessionStorage.setItem(THIS_TAB, JSON.stringify({ key: this.key, unsaved, waiting })),
    );
  }

  /**
   * @param {string} card its id
   * @param {Change} change
   * @param {FormIntent["field"]} [field]
   */
  edit(card, change, field) {
    return this.ask({ card, change, field });
  }

  /**
   * @param {Intent} intent
   * @returns {Promise<Step | null>} the step of the history that it made, if it changed anything
   */
  ask(intent) {
    this.#waiting.push(intent);
    return this.#inTurn(async () => {
      try {
        if (this.#basis !== this.#stored()) await this.#follow();
        return this.#advance(await this.drafter.after(this.draft, intent), intent);
      } finally {
        this.#waiting.shift();
      }
    });
  }

  /** @param {Partial<Work>} options */
  configure(options) {
    return this.#inTurn(async () => {
      const next = { ...this.draft, work: { ...this.work, ...options } };
      if (this.key) this.#store(next);
      this.draft = next;
    });
  }

  undo() {
    return this.#inTurn(async () => this.#travel(this.past, this.future, "before"));
  }

  redo() {
    return this.#inTurn(async () => this.#travel(this.future, this.past, "after"));
  }

  /**
   * Takes back these steps and no other, by making the later ones again without them.
   * @param {Step[]} steps
   */
  takeBack(...steps) {
    return this.#inTurn(async () => {
      const first = this.past.findIndex((step) => steps.includes(step));
      const later = this.past.slice(first).filter((step) => !steps.includes(step));
      let draft = this.past[first]?.before;
      if (!draft) throw new Error("That can no longer be taken back.");
      for (const { intent, after } of later) {
        if (!intent || "text" in intent || ("from" in intent && intent.from)) {
          throw new Error(
            "Too much has changed since. Undo, at the top, goes back a step at a time.",
          );
        }
        /** @type {Draft} */
        const before = draft;
        // A later change may have rested on what is taken back.
        draft = await this.drafter.after(before, intent, after.known).catch((error) => {
          if (error instanceof Refusal) return before;
          throw error;
        });
      }
      if (later.length === 0 && steps.length === 1) this.#travel(this.past, this.future, "before");
      else this.#advance(this.#keepingOptions(draft), null);
      this.#dropPartiesOf(steps);
    });
  }

  /** Waits for the changes made so far. */
  settled() {
    return this.#queue;
  }

  /** @param {Draft} draft */
  #keepingOptions(draft) {
    return { ...draft, work: { ...this.work, source: draft.work.source } };
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   * @param {"before" | "after"} end
   */
  #travel(from, to, end) {
    const step = from.pop();
    if (!step) return;
    step.time = -Infinity;
    to.push(step);
    this.#store(this.#keepingOptions(step[end]));
    this.#dropPartiesOf([step]);
  }

  /**
   * @param {Draft} after
   * @param {Intent | null} intent
   */
  #advance(after, intent) {
    if (after === this.draft) return null;
    const isTyping = (/** @type {Intent | null | undefined} */ it) => it && "text" in it;
    const [last, time] = [this.past.at(-1), performance.now()];
    const goesOn = last && isTyping(intent) && isTyping(last.intent) && time - last.time < BURST_MS;
    const step = { before: goesOn ? last.before : this.draft, after, intent, time };
    this.past = [...this.past.slice(1 - UNDO_STEPS, goesOn ? -1 : undefined), step];
    this.future = [];
    this.#store(after);
    return step;
  }

  /** @param {Draft} draft */
  #store(draft) {
    const { encounters, parties, store } = this.campaign;
    const [{ tie, sheets }, last] = [draft, this.draft.tie?.key];
    const party = parties.get(tie?.key);
    const differs = tie && sheets && sheets.stamp !== party?.stamp;
    // The history's copy of a party that it comes back to may be older than the campaign's.
    const isBehind = differs && party && tie.key !== last;
    this.draft = draft;
    const writes = [
      encounters.written((this.key ??= encounters.newKey()), this.drafter.saved(draft)),
    ];
    if (differs && !isBehind) {
      const { source, ids, names, stamp } = sheets;
      const name = party?.name ?? this.#newPartyName();
      writes.unshift(
        parties.written(tie.key, { name, source, ids, names, stamp, saved: Date.now() }),
      );
    }
    store.write(writes, this);
    this.#noteOpen();
    if (!isBehind) return;
    this.#basis = "behind its party";
    void this.#inTurn(() => this.#follow());
  }

  /**
   * Deletes a party that was made by one of these steps, now undone, unless an encounter has it.
   * @param {Step[]} steps
   */
  #dropPartiesOf(steps) {
    const { encounters, store } = this.campaign;
    const made = steps.flatMap(({ intent }) =>
      intent && "newParty" in intent ? [intent.newParty] : [],
    );
    const unused = made.filter(
      (key) => !encounters.all().some(({ record }) => record.party?.key === key),
    );
    if (unused.length > 0) store.write(unused.map((key) => [key, null]));
  }

  #newPartyName() {
    const taken = this.campaign.parties.all().map(({ record }) => record.name);
    const names = [...taken, ""].map((_, at) => (at === 0 ? "My party" : `My party ${at + 1}`));
    return names.find((name) => !taken.includes(name)) ?? "";
  }

  /** All that the draft rests on, as it is stored. */
  #stored() {
    const { store, parties, ownTalents } = this.campaign;
    return JSON.stringify([
      this.key && store.get(this.key),
      parties.get(this.draft.tie?.key)?.stamp,
      ownTalents,
    ]);
  }

  #noteOpen() {
    this.#basis = this.#stored();
    const { key } = this;
    if (key) attempt(() => localStorage.setItem(LAST_OPEN, key));
  }

  /** Takes up what another tab, or the campaign's list, has done to it. */
  async #follow() {
    if (this.#basis === this.#stored()) return;
    const save = this.campaign.encounters.get(this.key);
    // One that was deleted stays in view, and is saved anew if it is changed.
    if (!save) this.key = null;
    const basis = this.#stored();
    this.draft = await this.drafter.opened(
      save ?? this.drafter.saved(this.draft),
      this.draft.known,
    );
    [this.past, this.future, this.#basis] = [[], [], basis];
  }

  /**
   * @param {Work & Partial<Save>} save
   * @param {string | null} key
   */
  async #turnTo(save, key) {
    this.draft = await this.drafter.opened(save);
    [this.key, this.past, this.future, this.where] = [key, [], [], ""];
    this.#noteOpen();
    this.dispatchEvent(new Event("open"));
  }

  /**
   * @template T
   * @param {() => Promise<T>} step
   */
  #inTurn(step) {
    this.#queued++;
    this.dispatchEvent(new Event("busy"));
    const done = this.#queue.then(step).finally(() => {
      if (--this.#queued === 0) this.dispatchEvent(new Event("change"));
    });
    // A failure is the caller's to report, and does not hold up the queue.
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }
}
