/** @import { Odds, Work } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
import { h, render } from "preact";
import { byId, renderMarkup } from "./dom.js";
import { Engine } from "./engine.js";
import { crewCautions } from "./forms/crews.js";
import { blockers } from "./forms/faults.js";
import { withCommas } from "./plain.js";
import { betweenPresses } from "./presses.js";
import { Run } from "./run.js";

const MOST_PLAYERS = 8;
/** Figures from before an edit fade if they are still showing after this long. */
const OUTDATED_MS = 250;
const SETTLED_MS = 500;
const FIGHT_COUNTS = [10_000, 100_000, 1_000_000, 10_000_000];

/** Keeps the verdict and the charts in step with the desk. */
export class Results {
  /** @type {Run | null} */
  run = null;
  /** @type {Odds | null} */
  odds = null;
  /** Called when an encounter's first estimate is in, and again with its last. */
  onodds = () => {};

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    const cores = Math.min(navigator.hardwareConcurrency || 2, MOST_PLAYERS);
    this.players = Array.from({ length: cores }, () => new Engine(desk.module));
    this.clerk = new Engine(desk.module);
    desk.onOpen(() => this.#clear());
    desk.addEventListener("busy", () => byId("results").setAttribute("aria-busy", "true"));
    desk.onChange(() => this.#follow());
  }

  /**
   * Every fight of `work`, whatever the desk turns to meanwhile.
   * @param {Work} work
   */
  async tally(work) {
    const shown = this.#isPlaying(work) ? await this.run?.finished : null;
    if (shown?.fights === work.fights) return shown.tally;
    const clerk = new Engine(this.desk.module);
    const odds = await new Run(work, clerk, this.players, () => {}).finished.finally(() =>
      clerk.stop(),
    );
    return odds?.tally ?? "";
  }

  /** @param {Work} work */
  #isPlaying(work) {
    return JSON.stringify(work) === JSON.stringify(this.run?.work);
  }

  #clear() {
    if (this.#isPlaying(this.desk.work)) return;
    for (const id of ["verdict", "charts", "story", "board"]) renderMarkup(byId(id), "");
    this.#sayBriefly("Playing…");
  }

  /** @param {string} words */
  #sayBriefly(words) {
    byId("brief").textContent = byId("strip-brief").textContent = words;
  }

  #follow() {
    const { desk } = this;
    const { work, playable } = desk;
    byId("results").removeAttribute("aria-busy");
    this.#drawOptions();
    betweenPresses(() => {
      render(blockers(desk), byId("blockers"));
      render(desk.outline && crewCautions(desk, desk.outline), byId("cautions"));
    });
    if (playable && this.#isPlaying(work)) return;
    if (this.run) this.run.cancelled = true;
    this.odds = null;
    byId("if-ruthless").textContent = "";
    setTimeout(() => byId("results").classList.toggle("outdated", !this.odds), OUTDATED_MS);
    this.run = playable
      ? new Run(work, this.clerk, this.players, (odds) => this.#show(odds))
      : null;
    byId("results").dataset.state = playable ? "waiting" : "blocked";
    if (!playable) this.#sayBriefly("Not ready to play");
  }

  /** @param {Odds} odds */
  #show(odds) {
    const [first, all] = [this.odds === null, this.desk.work.fights];
    const done = odds.fights === all;
    this.odds = odds;
    byId("results").classList.toggle("outdated", false);
    renderMarkup(byId("verdict"), odds.verdict);
    renderMarkup(byId("charts"), odds.charts);
    const hasCautions = byId("cautions").childElementCount > 0;
    this.#sayBriefly(hasCautions ? `Check the crews. ${odds.brief}` : odds.brief);
    byId("results").dataset.state = done ? "done" : "sharpening";
    byId("progress", HTMLProgressElement).value = odds.fights / all;
    byId("played").textContent = done ? "" : `${withCommas(odds.fights)} of`;
    if (done) byId("announcer").textContent = odds.brief;
    if (first || done) this.onodds();
    if (done && this.run) void this.#showIfRuthless(this.run);
  }

  /**
   * It takes a second or so, and waits until the user has stopped editing.
   * @param {Run} run
   */
  async #showIfRuthless(run) {
    await new Promise((wake) => setTimeout(wake, SETTLED_MS));
    if (run.cancelled) return;
    const answer = await this.players.at(-1)?.ask("ruthless", { work: run.work });
    if (this.run === run) byId("if-ruthless").textContent = answer?.sentence ?? "";
  }

  #drawOptions() {
    const { desk } = this;
    const counts = [...new Set([...FIGHT_COUNTS, desk.work.fights])].sort((a, b) => a - b);
    const fights = byId("fights", HTMLSelectElement);
    render(
      counts.map((count) => h("option", { value: count }, withCommas(count))),
      fights,
    );
    fights.value = String(desk.work.fights);
    fights.onchange = () => desk.configure({ fights: Number(fights.value) });
    const seed = byId("seed", HTMLInputElement);
    seed.value = desk.work.seed;
    seed.onchange = () => seed.reportValidity() && desk.configure({ seed: seed.value });
  }
}
