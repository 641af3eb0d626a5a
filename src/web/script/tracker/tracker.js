/** @import { Picker } from "../adding/picker.js" */
/** @import { Fight } from "../campaign/records.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Option } from "../forms/controls.js" */
/** @import { Ended, Log } from "../protocol.js" */
import { h, render } from "preact";
import { latestFirst } from "../campaign/records.js";
import { attempt } from "../campaign/store.js";
import {
  button,
  byId,
  closeDialogs,
  dialog,
  dismissToast,
  fileName,
  renderMarkup,
  saveFile,
  titleButton,
  toast,
} from "../dom.js";
import { menu } from "../forms/controls.js";
import { Adviser } from "./advice.js";
import { newFight, whereItIs } from "./beginning.js";
import { boardView, slotStrip } from "./board.js";
import { TrackedFight } from "./fight.js";
import { toFight } from "./joining.js";
import { Oddsmaker, oddsView } from "./odds.js";
import { question } from "./questions.js";
import { Rulings } from "./rulings.js";

/** The key of the fight in view: this tab's, and that of the last tab to show one. */
const IN_VIEW = "longodds:tracking";
const OUTCOMES = {
  party_win: "The party has won",
  party_loss: "The party has lost",
  draw: "It is a draw",
};

/** The screen for running a fight beside real dice. */
export class Tracker {
  /** @type {{ fight: TrackedFight, rulings: Rulings } | null} */
  #shown = null;
  /** @type {Oddsmaker | null} */
  #oddsmaker = null;
  /** Counts the steps drawn, so that each question has controls of its own. */
  #drawn = 0;

  /**
   * @param {Desk} desk
   * @param {Picker} picker
   */
  constructor(desk, picker) {
    this.desk = desk;
    this.picker = picker;
    const toDesk = picker.usual;
    picker.usual = () => (this.#shown ? toFight(this.#shown.fight, picker) : toDesk());
    desk.campaign.fights.onChange(
      (origin) => origin === this.#shown?.fight || this.#shown?.fight.follow(),
    );
    desk.onOpen(() => this.#shown && this.#leave());
    byId("run").onclick = () => this.offer();
    byId("leave").onclick = () => this.#leave();
    byId("fight-undo").onclick = () => this.#shown?.fight.undo();
    byId("fight-redo").onclick = () => this.#shown?.fight.redo();
    byId("overrule").onclick = () => this.#shown?.rulings.open(null);
    byId("join").onclick = () => picker.open(picker.usual());
    byId("log").onclick = async () => {
      const fight = this.#shown?.fight;
      if (!fight) return;
      const text = await desk.engine.track(fight.log, "file", {});
      saveFile({ name: fileName(`${fight.record.name} log`, "json"), text });
    };
  }

  /** Goes back to the fight that was in view when the page was last left. */
  async resume() {
    const key = attempt(() => sessionStorage.getItem(IN_VIEW) ?? localStorage.getItem(IN_VIEW));
    if (key) await this.open(key);
  }

  /** Runs the encounter that the user is at, after asking how, if there is more than one way. */
  async offer() {
    const { desk } = this;
    await desk.settled();
    if (!desk.playable) {
      document.body.dataset.pane = "results";
      return toast("The encounter is not ready to play.");
    }
    const { name, encounter, part } = whereItIs(desk);
    const all = latestFirst(desk.campaign.fights.all());
    const isThis = (/** @type {Fight} */ it) =>
      it.encounter ? it.encounter === encounter && it.part === part : it.name === name;
    const underWay = all.find(({ record }) => isThis(record) && !record.isOver);
    const last = all.find(({ record }) => record.isOver)?.record;
    if (!underWay && !last) return this.#begin(null);
    render(
      [
        underWay &&
          titleButton("Go on with it", "The fight that is under way", () =>
            this.open(underWay.key),
          ),
        titleButton("Start fresh", "Everyone is as the encounter has them", () =>
          this.#begin(null),
        ),
        last &&
          titleButton(
            `Carry on from ${last.name}`,
            "The party keeps its wounds, strain and injuries",
            () => this.#begin(last),
          ),
      ],
      byId("ways"),
    );
    dialog("starting").showModal();
  }

  /** @param {Fight | null} after */
  async #begin(after) {
    await this.#show(this.desk.campaign.fights.newKey(), await newFight(this.desk, after));
  }

  /** @param {string} key */
  async open(key) {
    const record = this.desk.campaign.fights.get(key);
    if (record) await this.#show(key, record);
  }

  /**
   * Opens a log from a file, and keeps it.
   * @param {Log} given
   */
  async take(given) {
    const { engine, campaign } = this.desk;
    const view = await engine.viewOf(given);
    const steps = [
      ...(given.steps[0]?.entries.length === 0 ? [] : [{ entries: [] }]),
      ...given.steps,
    ];
    const log = {
      ...given,
      outcome: undefined,
      steps: steps.map((step) => ({ ...step, told: undefined })),
    };
    const record = {
      name: view.name,
      encounter: "",
      part: "",
      log,
      isOver: view.asks.kind === "nothing",
      saved: Date.now(),
    };
    await this.#show(campaign.fights.newKey(), record);
  }

  /**
   * @param {string} key
   * @param {Fight} record
   */
  async #show(key, record) {
    const { engine, campaign, module } = this.desk;
    const view = await engine.viewOf(record.log);
    const fight = new TrackedFight(campaign, engine, key, record, view);
    if (this.#shown) this.#leave();
    if (!campaign.fights.get(key)) campaign.fights.put(key, record, fight);
    this.#shown = { fight, rulings: new Rulings(this.desk, fight) };
    this.#oddsmaker ??= new Oddsmaker(module);
    fight.addEventListener("step", () => this.#draw());
    fight.addEventListener("odds", () => this.#drawOdds());
    closeDialogs();
    this.#setInView(key);
    this.#draw();
  }

  /** A fight in which nothing was entered is not kept. */
  #leave() {
    const fight = this.#shown?.fight;
    this.#shown = null;
    if (fight?.log.steps.length === 1) this.desk.campaign.store.write([[fight.key, null]]);
    this.#setInView("");
    byId("run").focus();
  }

  /** @param {string} key */
  #setInView(key) {
    for (const storage of [() => sessionStorage, () => localStorage])
      attempt(() => storage().setItem(IN_VIEW, key));
    byId("tracker").hidden = !key;
    dismissToast();
    scrollTo(0, 0);
  }

  #draw() {
    if (!this.#shown) return;
    const { fight, rulings } = this.#shown;
    const { asks, story, goals, not_played, has_advice } = fight.view;
    const [{ remark }, { board }] = [fight.record, fight.view];
    void this.#oddsmaker?.supply(fight);
    const hadFocus = !document.activeElement?.closest("#tracker .top, dialog[open]");
    const advice =
      has_advice &&
      h("div", { class: "advising" }, h(Adviser, { fight, module: this.desk.module }));
    const asked = asks.kind === "nothing" ? this.#ending(fight, asks) : question(fight, asks);
    byId("fight-name").textContent = fight.record.name;
    byId("fight-undo", HTMLButtonElement).disabled = fight.log.steps.length === 1;
    byId("fight-redo", HTMLButtonElement).disabled = fight.undone.length === 0;
    byId("join", HTMLButtonElement).disabled = !["claim", "nothing"].includes(asks.kind);
    byId("tracker").dataset.asks = asks.kind;
    byId("tracker").dataset.steps = String(fight.log.steps.length - 1);
    render(
      h(
        "div",
        { key: this.#drawn++ },
        asked,
        advice,
        remark && board.round <= 1 && h("p", { class: "caution" }, remark),
      ),
      byId("question"),
    );
    render(
      slotStrip(fight, () => rulings.open("order")),
      byId("slots"),
    );
    render(
      boardView(fight, (member) => rulings.open(member)),
      byId("members"),
    );
    const unplayed =
      not_played.length > 0 && `Not played, so rule on them yourself: ${not_played.join(", ")}.`;
    render(
      [goals.map((goal) => h("p", {}, goal)), unplayed && h("p", { class: "caution" }, unplayed)],
      byId("fight-notes"),
    );
    renderMarkup(byId("told"), story);
    byId("told").scrollTop = byId("told").scrollHeight;
    renderMarkup(
      byId("latest"),
      [...byId("told").querySelectorAll(".turn")].at(-1)?.outerHTML ?? "",
    );
    byId("latest").scrollTop = byId("latest").scrollHeight;
    this.#drawOdds();
    if (fight.isOwn) this.#bringIntoView(hadFocus);
  }

  /** @param {boolean} takesFocus */
  #bringIntoView(takesFocus) {
    const panel = byId("question");
    const first = panel.querySelector("[data-first]") ?? panel.querySelector("button");
    if (takesFocus && first instanceof HTMLElement) first.focus({ preventScroll: true });
    if (takesFocus && panel.getBoundingClientRect().top < byId("fight-top").offsetHeight)
      scrollTo(0, 0);
  }

  #drawOdds() {
    const fight = this.#shown?.fight;
    if (!fight) return;
    render(oddsView(fight), byId("live-odds"));
    byId("live-odds").dataset.fights = String(fight.log.steps.at(-1)?.odds?.fights ?? 0);
  }

  /**
   * @param {TrackedFight} fight
   * @param {Ended} asks
   */
  #ending(fight, { outcome, is_recovered }) {
    const { desk } = this;
    const { encounter: key, part, name } = fight.record;
    const isOpen = key ? key === desk.key : name.startsWith(`${desk.name}: `);
    const day = (isOpen && desk.outline?.encounters) || [];
    const next = day.find((_, at) => day[at - 1]?.name === part);
    const others = latestFirst(desk.campaign.encounters.all()).map(
      (it) => /** @type {Option} */ ([it.key, it.record.name]),
    );
    const carry = async (/** @type {string | null} */ to) => {
      if (to) await desk.open(to);
      desk.where = to ? "" : (next?.id ?? "");
      if (!desk.playable) return toast("That encounter is not ready to play.");
      await this.#begin(fight.record);
    };
    return [
      h("h2", {}, OUTCOMES[outcome]),
      h(
        "div",
        { class: "controls" },
        !is_recovered &&
          button("Catch breath and patch up", () => fight.enter("recover"), { class: "primary" }),
        next &&
          button(`On to ${next.name}`, () => carry(null), { class: is_recovered ? "primary" : "" }),
        menu("Carry the party into…", others, carry),
      ),
      h(
        "p",
        { class: "note" },
        "The party takes its wounds, strain, injuries and Destiny Points with it. Any encounter offers that when you run it.",
      ),
    ];
  }
}
