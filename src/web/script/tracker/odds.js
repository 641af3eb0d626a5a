// The odds from here, and their course over the fight.

/** @import { Estimate, LiveOdds, LogStep } from "../protocol.js" */
/** @import { TrackedFight } from "./fight.js" */
import { h } from "preact";
import { Engine } from "../engine.js";
import { percent, withCommas, withMargin } from "../plain.js";

/** A first estimate, which shows at once, and the one that takes its place. */
const [QUICK_FIGHTS, FULL_FIGHTS] = [500, 10_000];
/** The fuller odds wait for a pause, so as not to slow the next step's first ones. */
const PAUSE_MS = 300;

/** Keeps a fight's steps supplied with odds. Each kind of estimate has a worker of its own. */
export class Oddsmaker {
  /** @type {TrackedFight | null} */
  #fight = null;
  #pause = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.quick = { engine: new Engine(module), fights: QUICK_FIGHTS, isBusy: false };
    this.full = { engine: new Engine(module), fights: FULL_FIGHTS, isBusy: false };
  }

  /** @param {TrackedFight} fight */
  supply(fight) {
    this.#fight = fight;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = 0;
      void this.#work(this.full, (steps) =>
        !this.#pause && steps.at(-1)?.odds?.fights !== FULL_FIGHTS ? steps.length - 1 : -1,
      );
    }, PAUSE_MS);
    return this.#work(this.quick, (steps) => steps.findLastIndex(({ odds }) => !odds));
  }

  /**
   * @param {Oddsmaker["quick"]} worker
   * @param {(steps: LogStep[]) => number} wanting the place of the step to do next, or -1
   */
  async #work(worker, wanting) {
    if (worker.isBusy) return;
    worker.isBusy = true;
    try {
      for (let fight = this.#fight; fight?.isOwn; fight = this.#fight) {
        const steps = fight.log.steps.slice(0, wanting(fight.log.steps) + 1);
        if (steps.length === 0 || (steps.at(-1)?.odds?.fights ?? 0) >= worker.fights) return;
        const log = { ...fight.log, steps };
        fight.noteOdds(log, await worker.engine.track(log, "odds", { fights: worker.fights }));
      }
    } finally {
      worker.isBusy = false;
    }
  }
}

/** @param {Estimate[]} course */
function chart(course) {
  const across = (/** @type {number} */ at) => (100 * at) / (course.length - 1);
  const line = (/** @type {keyof Estimate} */ key) =>
    course.map((it, at) => `${across(at)},${100 - 100 * it[key]}`);
  const words = `The chance of winning began at ${percent(course[0]?.value ?? 0)}`;
  return h(
    "svg",
    {
      class: "course friend",
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": words,
    },
    [0, 50, 100].map((y) => h("line", { class: "grid", x2: 100, y1: y, y2: y })),
    h("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join(" ") }),
    h("polyline", { class: "curve", points: line("value").join(" ") }),
  );
}

/** @param {TrackedFight} fight */
export function oddsView({ log: { steps }, view }) {
  const known = steps.flatMap(({ odds }) => odds ?? []);
  const [first, now] = [known[0], known.at(-1)];
  if (!first || !now) return h("p", { class: "empty" }, "Working out the odds…");
  const isOver = view.asks.kind === "nothing";
  /** @type {(label: string, key: Exclude<keyof LiveOdds, "fights">) => any} */
  const figure = (label, key) => {
    const [value, margin] = withMargin(now[key]).split(" ");
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("b", { "data-odds": key }, value), !isOver && h("small", {}, margin)),
    );
  };
  const course = known.map((it) => it.party_win);
  const began = `From ${withMargin(first.party_win)} at the start.`;
  return [
    h(
      "dl",
      { class: `keys${steps.at(-1)?.odds ? "" : " behind"}` },
      figure("Party wins", "party_win"),
      figure("A PC down", "any_pc_down"),
      figure("A PC dies", "any_pc_dead"),
    ),
    view.doubt && !isOver && h("small", { class: "caution" }, `Provisional: ${view.doubt}.`),
    course.length > 1 && chart(course),
    h(
      "p",
      { class: "note" },
      began,
      !isOver &&
        ` The rest was played ${withCommas(now.fights)} times, by the encounter’s tactics.`,
    ),
  ];
}
