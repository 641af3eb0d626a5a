/** @import { Findings, Study } from "./protocol.js" */
/** @import { Desk, Step } from "./desk.js" */
import { h, render } from "preact";
import { SCENARIO } from "./cards.js";
import { button, byId, renderMarkup, saveFile, showTab, toast } from "./dom.js";
import { Engine } from "./engine.js";
import { choice, counter } from "./forms/controls.js";
import { asOptions } from "./forms/fields.js";

/** @param {string} settings as JSON */
function applying(settings) {
  return { card: SCENARIO, change: { apply: { settings: JSON.parse(settings) } } };
}

/** The studies: tuning, minion splits, and what matters most. One runs at a time. */
export class Balance {
  /** @type {Engine | null} */
  #busy = null;
  /** The text that was studied, and those that applying a finding made of it. */
  #sources = [""];
  /** Whether its findings are separate changes, and not each a whole lineup. */
  #addsUp = false;
  /** The steps of the history that applied them. @type {Step[]} */
  #applied = [];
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
      const row = target instanceof HTMLElement && target.ariaDisabled !== "true" && target;
      return row && row.dataset.settings && this.#apply(row.dataset.settings);
    };
    desk.onChange(() => this.#draw());
    desk.onOpen(() => {
      this.#stop();
      [this.#minions, this.#total, this.#applied] = ["", null, []];
      byId("study").hidden = true;
    });
  }

  #draw() {
    const { outline, work, past } = this.desk;
    const standing = this.#applied
      .filter((step) => past.includes(step))
      .map(({ intent }) => JSON.stringify(intent));
    for (const row of byId("findings").querySelectorAll("button")) {
      const isApplied =
        this.#addsUp && standing.includes(JSON.stringify(applying(row.dataset.settings ?? "[]")));
      row.textContent = isApplied ? "Applied" : "Apply";
      row.setAttribute("aria-disabled", String(isApplied));
    }
    const stale = !this.#sources.includes(work.source);
    byId("study").toggleAttribute("data-stale", stale);
    byId("findings").inert = stale;
    const stages = outline?.encounters ?? [];
    const groups = stages.flatMap((stage) =>
      stage.adversaries
        .filter(({ values }) => values.kind === "minion")
        .map(({ name, values }) => ({
          name: stages.length > 1 ? `${stage.name}: ${name}` : name,
          values,
        })),
    );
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
        counter([2, 100], total(), "minions in all", (to) => {
          this.#total = to;
          this.#draw();
        }),
        choice(asOptions(groups.map(({ name }) => name)), minions, "minions to split", (name) => {
          [this.#minions, this.#total] = [name, null];
          this.#draw();
        }),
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
      const findings = await engine.ask("study", { work, study });
      [this.#addsUp, this.#applied] = [study === "matters", []];
      await this.#present(work.source, findings);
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
    if (best && source === this.desk.work.source) await this.#apply(JSON.stringify(best));
  }

  /** @param {string} settings as JSON */
  async #apply(settings) {
    const { desk } = this;
    const [before, party] = [desk.work.source, desk.draft.sheets];
    // A lineup is told from the encounter that was studied, so it takes the place of the last.
    const from = this.#addsUp ? undefined : this.#sources[0];
    const step = await desk.ask({ ...applying(settings), from });
    this.#sources.push(desk.work.source);
    if (step) this.#applied.push(step);
    this.#draw();
    if (!step || desk.work.source === before) return toast("That is the encounter as it was.");
    const isShared = party && desk.draft.sheets !== party;
    const words = `The encounter has been changed${isShared ? ", and the party in all of its encounters" : ""}.`;
    toast(words, () => desk.takeBack(step));
  }

  #stop() {
    this.#busy?.stop();
    this.#busy = null;
    byId("working").hidden = true;
  }
}
