/** @import { Findings, Study } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
import { h, render } from "preact";
import { button, byId, renderMarkup, showTab, toast } from "./dom.js";
import { Engine } from "./engine.js";
import { choice, stepper } from "./fields.js";
import { saveFile } from "./library.js";

/** The studies: tuning, minion splits, and what matters most. One runs at a time. */
export class Balance {
  /** @type {Engine | null} */
  #busy = null;
  /** The text that was studied, and those that applying a finding made of it. */
  #sources = [""];
  #minions = "";
  /** @type {number | null} */
  #total = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    const target = (/** @type {string} */ word) =>
      button(word, () => this.#study({ tune: { target: word } }, `Making it ${word}…`), {
        "aria-label": `Make it ${word}`,
      });
    render(desk.reference.difficulties.map(target), byId("targets"));
    byId("matters").onclick = () => this.#study("matters", "Trying one change at a time…");
    byId("stop").onclick = () => this.#stop();
    byId("findings").onclick = ({ target }) => {
      const settings = target instanceof HTMLElement && target.dataset.settings;
      return settings && this.#apply(JSON.parse(settings));
    };
    desk.onChange(() => this.#draw());
  }

  #draw() {
    const { reading, work } = this.desk;
    const stale = !this.#sources.includes(work.source);
    byId("study").toggleAttribute("data-stale", stale);
    byId("findings").inert = stale;
    const groups = (reading.outline?.encounters ?? [])
      .flatMap((stage) => stage.adversaries)
      .filter(({ values }) => values.kind === "minion");
    const chosen = groups.find(({ name }) => name === this.#minions) ?? groups[0];
    if (!chosen) return render(h("small", {}, "This encounter has no minions."), byId("splits"));
    const { name: minions, values } = chosen;
    const split = Array.isArray(values.split) ? values.split.map(Number) : [];
    const fielded = split.reduce((a, b) => a + b, 0) || Number(values.size) * Number(values.count);
    const total = () => this.#total ?? Math.max(fielded, 2);
    const compare = () =>
      this.#study({ groups: { minions, total: total() } }, "Fielding them every way…");
    render(
      [
        stepper({ minimum: 2, maximum: 100 }, total(), "minions in all", (to) => {
          this.#total = Number(to);
          this.#draw();
        }),
        choice(
          groups.map(({ name }) => name),
          minions,
          "minions to split",
          (name) => {
            [this.#minions, this.#total] = [name, null];
            this.#draw();
          },
        ),
        button("Compare splits", compare),
      ],
      byId("splits"),
    );
  }

  /**
   * @param {Study} study
   * @param {string} doing
   */
  async #study(study, doing) {
    this.#stop();
    showTab("balance");
    await this.desk.settled();
    const { work, module } = this.desk;
    const engine = (this.#busy = new Engine(module));
    const bar = byId("study-progress", HTMLProgressElement);
    bar.value = 0;
    engine.onprogress = (share) => (bar.value = Math.max(bar.value, share));
    byId("doing").textContent = doing;
    byId("working").hidden = false;
    byId("working").scrollIntoView({ block: "nearest" });
    try {
      await this.#present(work.source, await engine.ask("study", { work, study }));
    } finally {
      if (this.#busy === engine) this.#stop();
    }
  }

  /**
   * @param {string} source
   * @param {Findings} findings
   */
  async #present(source, { html, best, files }) {
    this.#sources = [source];
    renderMarkup(byId("findings"), html);
    render(
      files.map((file) => button(file.name, () => saveFile(file), { class: "link" })),
      byId("study-files"),
    );
    byId("study").hidden = false;
    this.#draw();
    // An edit made while it searched is not overwritten.
    if (best && source === this.desk.work.source) await this.#apply(best);
  }

  /** @param {string[]} settings */
  async #apply(settings) {
    await this.desk.edit({ apply: { settings } }, this.#sources[0]);
    this.#sources.push(this.desk.work.source);
    this.#draw();
    if (this.desk.work.source === this.#sources[0])
      return toast("That is the encounter as it was.");
    toast(
      "The encounter has been changed.",
      button("Undo", () => this.desk.undo()),
    );
  }

  #stop() {
    this.#busy?.stop();
    this.#busy = null;
    byId("working").hidden = true;
  }
}
