/** @import { Desk } from "./desk.js" */
/** @import { Results } from "./results.js" */
import { byId, renderMarkup } from "./dom.js";

/** Steps through one fight of the run, a turn at a time. */
export class Replayer {
  /** @type {"typical" | "worst" | number} */
  #which = "typical";
  #shown = "";
  #step = 0;
  /** @type {string[][]} */
  #boards = [];

  /**
   * @param {Desk} desk
   * @param {Results} results
   */
  constructor(desk, results) {
    this.desk = desk;
    this.results = results;
    results.onodds = () => this.refresh();
    desk.onOpen(() => {
      this.#which = "typical";
      if (!byId("story").hasChildNodes()) this.#shown = "";
    });
    const number = byId("fight-number", HTMLInputElement);
    number.onchange = () => number.reportValidity() && this.#pick(number.valueAsNumber);
    byId("typical").onclick = () => this.#pick("typical");
    byId("worst").onclick = () => this.#pick("worst");
    byId("random").onclick = () => this.#pick(Math.floor(Math.random() * desk.work.fights));
    byId("back").onclick = () => this.#goTo(this.#step - 1);
    byId("forward").onclick = () => this.#goTo(this.#step + 1);
    byId("to-end").onclick = () => this.#goTo(Infinity);
    byId("replay").onkeydown = ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step && target !== number) this.#goTo(this.#step + step);
    };
  }

  /** Replays the chosen fight, if it is in view and is not the one shown. */
  async refresh() {
    const { odds, run } = this.results;
    if (byId("replay").hidden || !odds || !run) return;
    const fight = typeof this.#which === "number" ? this.#which : odds[this.#which];
    for (const id of ["typical", "worst"]) {
      byId(id).setAttribute("aria-pressed", String(id === this.#which));
    }
    const request = { work: run.work, fight };
    if (JSON.stringify(request) === this.#shown) return;
    this.#shown = JSON.stringify(request);
    const { html, boards, key } = await this.results.clerk.ask("replay", request);
    if (JSON.stringify(request) !== this.#shown) return;
    byId("fight-number", HTMLInputElement).value = String(fight);
    renderMarkup(byId("story"), html);
    renderMarkup(byId("key"), key);
    this.#boards = boards;
    this.#goTo(0);
  }

  /** @param {"typical" | "worst" | number} which */
  #pick(which) {
    this.#which = which;
    return this.refresh();
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const story = byId("story");
    const steps = [...story.querySelectorAll(".step")];
    this.#step = Math.max(0, Math.min(wanted, steps.length - 1));
    steps.forEach((step, place) => {
      step.toggleAttribute("hidden", place > this.#step);
      step.setAttribute("aria-current", String(place === this.#step));
    });
    // As far down as it goes, unless that would hide the start of a long turn.
    const top = (/** @type {Element | undefined} */ it) => it?.getBoundingClientRect().top ?? 0;
    story.scrollTop += top(steps[this.#step]) - top(story);
    renderMarkup(byId("board"), this.#boards[this.#step]?.join("") ?? "");
    byId("step").textContent = `${this.#step + 1} of ${steps.length}`;
    byId("back").setAttribute("aria-disabled", String(this.#step === 0));
    for (const id of ["forward", "to-end"]) {
      byId(id).setAttribute("aria-disabled", String(this.#step === steps.length - 1));
    }
  }
}
