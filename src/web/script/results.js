/** @import { Odds, Reading } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
import { h, render } from "preact";
import { byId, renderMarkup, withCommas } from "./dom.js";
import { Engine, describeProblem } from "./engine.js";
import { Run } from "./run.js";

const MOST_PLAYERS = 8;
/** Figures from before an edit fade if they are still showing after this long. */
const OUTDATED_MS = 250;
const SETTLED_MS = 500;
const FIGHT_COUNTS = [10_000, 100_000, 1_000_000, 10_000_000];

/**
 * What stands in the way of playing. A side that is still empty is a step to take, and no fault.
 * @param {Reading} reading
 */
function blockers({ outline, problems }) {
  const steps = [
    outline?.party.length === 0 && "Add the party: a stock one, or your players’ own sheets.",
    outline?.encounters.some((it) => it.adversaries.length === 0) && "Add some adversaries.",
  ].filter((step) => typeof step === "string");
  return steps.length === problems.length ? steps : problems.map(describeProblem);
}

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
    desk.addEventListener("busy", () => byId("results").setAttribute("aria-busy", "true"));
    desk.onChange(() => this.#follow());
  }

  /** The odds from every fight of the encounter as it now stands. */
  async final() {
    await this.desk.settled();
    while (this.run) {
      const run = this.run;
      const odds = await run.finished;
      if (!run.cancelled) return { work: run.work, odds };
    }
    throw new Error("There are no results until the encounter can be played.");
  }

  #follow() {
    const { work, playable, reading, engine } = this.desk;
    byId("results").removeAttribute("aria-busy");
    this.#drawOptions();
    if (playable && JSON.stringify(work) === JSON.stringify(this.run?.work)) return;
    if (this.run) this.run.cancelled = true;
    this.odds = null;
    byId("if-ruthless").textContent = "";
    setTimeout(() => byId("results").classList.toggle("outdated", !this.odds), OUTDATED_MS);
    this.run = playable ? new Run(work, engine, this.players, (odds) => this.#show(odds)) : null;
    byId("results").dataset.state = playable ? "waiting" : "blocked";
    render(
      blockers(reading).map((text) => h("li", {}, text)),
      byId("blockers"),
    );
    if (!playable) byId("brief").textContent = "Not ready to play";
  }

  /** @param {Odds} odds */
  #show(odds) {
    const [first, all] = [this.odds === null, this.desk.work.fights];
    const done = odds.fights === all;
    this.odds = odds;
    byId("results").classList.toggle("outdated", false);
    renderMarkup(byId("verdict"), odds.verdict);
    renderMarkup(byId("charts"), odds.charts);
    byId("brief").textContent = odds.brief;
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
