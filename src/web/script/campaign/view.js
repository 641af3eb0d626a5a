/** @import { Desk } from "../desk.js" */
/** @import { Records, Save } from "./records.js" */
/** @import { ComponentChildren } from "preact" */
import { h, render } from "preact";
import { SCENARIO } from "../cards.js";
import { button, byId, dialog, saveFile, titleButton, wireTabs } from "../dom.js";
import { textBox } from "../forms/controls.js";
import { counted, folded, grouped, withCommas, withMargin } from "../plain.js";
import { betweenPresses } from "../presses.js";
import { campaignFile } from "./file.js";
import { latestFirst } from "./records.js";
import { OwnTalents } from "./talents.js";
import { GLANCE_FIGHTS, Verdicts } from "./verdicts.js";

/** A longer list has a box to search it. */
const SHORT_LIST = 8;

/** @type {(time: number) => string} */
const when = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** The dialog that lists all that is kept. */
export class CampaignView {
  #panel = "encounters";
  #filter = "";
  /** The key of what is being renamed. */
  #renaming = "";
  /** @type {{ words: string, undo: () => unknown }[]} */
  #done = [];

  /**
   * @param {Desk} desk
   * @param {{ begin: (party?: string) => unknown, track: (fight: string) => unknown }} actions
   */
  constructor(desk, actions) {
    this.desk = desk;
    this.actions = actions;
    const draw = () => this.#draw();
    this.redraw = () => dialog("campaign").open && betweenPresses(draw);
    const wanted = () =>
      dialog("campaign").open ? this.#encounters().map(({ record }) => record) : [];
    this.verdicts = new Verdicts(desk, wanted, this.redraw);
    this.talents = new OwnTalents(desk, this.redraw, (words, undo) => this.#did(words, undo));
    desk.campaign.store.onChange("longodds:", this.redraw);
    wireTabs(byId("campaign-tabs"), (panel) => {
      this.#panel = panel;
      draw();
    });
    byId("open").onclick = () => {
      [this.#filter, this.#renaming] = ["", ""];
      dialog("campaign").showModal();
      draw();
    };
    byId("new").onclick = this.#leaving(() => actions.begin());
    byId("export").onclick = () => desk.settled().then(() => saveFile(campaignFile(desk.campaign)));
    const example = (/** @type {typeof desk.reference.examples[0]} */ { name, about, source }) =>
      this.#title(name, about, () => desk.view({ source }));
    render(desk.reference.examples.map(example), byId("examples"));
  }

  /** @param {() => unknown} action */
  #leaving(action) {
    return () => {
      dialog("campaign").close();
      return action();
    };
  }

  /**
   * @param {string} words
   * @param {() => unknown} undo
   */
  #did(words, undo) {
    this.#done.push({ words, undo });
    this.redraw();
  }

  #draw() {
    const last = this.#done.at(-1);
    const undo = () => {
      const undone = this.#done.pop()?.undo();
      this.#draw();
      return undone;
    };
    render(
      last && [
        h("span", {}, last.words),
        button("Undo", undo, { "aria-label": `Undo: ${last.words}` }),
      ],
      byId("done"),
    );
    const list = {
      encounters: () => this.#encounterList(),
      parties: () => this.#partyList(),
      profiles: () => this.#profileList(),
      talents: () => this.talents.view(),
      fought: () => this.#fightList(),
    }[this.#panel];
    if (list) render(list(), byId(this.#panel));
    void this.verdicts.work();
  }

  /**
   * @param {string} name
   * @param {ComponentChildren} about
   * @param {() => unknown} open
   */
  #title(name, about, open) {
    return titleButton(name, about, this.#leaving(open));
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {ComponentChildren} title
   * @param {{ rename?: (name: string) => unknown, duplicate?: () => unknown, keys?: string[] }} [can]
   */
  #row(key, name, title, { rename, duplicate, keys = [key] } = {}) {
    const { desk } = this;
    const remove = () => {
      const wasOpen = desk.key === key;
      const undo = desk.campaign.store.write(keys.map((it) => [it, null]));
      this.#did(`Deleted ${name}.`, () => (undo(), wasOpen && desk.key === null && desk.open(key)));
    };
    const startRenaming = () => {
      this.#renaming = key;
      this.#draw();
      dialog("campaign").querySelector(".row:has(.renaming)")?.querySelector("input")?.select();
    };
    const stop = () => {
      // Taking the box away blurs it, within the drawing that does so.
      if (this.#renaming !== key) return;
      this.#renaming = "";
      this.redraw();
    };
    const renamed = (/** @type {string} */ to) => (stop(), to && rename?.(to));
    /** @type {(label: string, action: (() => unknown) | undefined) => ComponentChildren} */
    const act = (label, action) =>
      action && button(label, action, { class: "quiet", "aria-label": `${label} ${name}` });
    return h(
      "div",
      { class: "row", key },
      key === this.#renaming
        ? textBox(name, `New name for ${name}`, renamed, { class: "renaming", onBlur: stop })
        : title,
      h(
        "div",
        { class: "acts" },
        act("Rename", rename && startRenaming),
        act("Duplicate", duplicate),
        act("Delete", remove),
      ),
    );
  }

  /** @param {Records<any>} records */
  #unreadable(records) {
    const { store } = this.desk.campaign;
    const download = (/** @type {string} */ key) =>
      saveFile({ name: "longodds-save.json", text: store.get(key) ?? "" });
    const title = (/** @type {string} */ key) =>
      this.#title("A save that this version cannot read", "Kept as it is. Download a copy.", () =>
        download(key),
      );
    return records.unreadable().map((key) => this.#row(key, "that save", title(key)));
  }

  #encounters() {
    const all = latestFirst(this.desk.campaign.encounters.all());
    return all.filter(({ record }) => folded(record.name).includes(folded(this.#filter)));
  }

  #encounterList() {
    const { encounters } = this.desk.campaign;
    const onInput = (/** @type {any} */ { currentTarget }) => {
      this.#filter = currentTarget.value;
      this.#draw();
    };
    const listed = this.#encounters();
    return [
      (this.#filter || listed.length > SHORT_LIST) &&
        h("input", {
          type: "search",
          placeholder: "Search",
          "aria-label": "Search the encounters",
          value: this.#filter,
          onInput,
        }),
      listed.map(({ key, record }) => this.#encounterRow(key, record)),
      this.#unreadable(encounters),
      listed.length > 0
        ? h(
            "p",
            { class: "note" },
            `Each verdict here is from ${withCommas(GLANCE_FIGHTS)} fights, with the party as it is now.`,
          )
        : h(
            "p",
            { class: "empty" },
            this.#filter ? "Nothing found." : "None yet. Make a new one, or change an example.",
          ),
    ];
  }

  /**
   * @param {string} key
   * @param {Save} save
   */
  #encounterRow(key, save) {
    const { desk } = this;
    const { encounters, parties } = desk.campaign;
    const glance = this.verdicts.of(save);
    const verdict = glance
      ? [
          h("b", {}, glance.verdict),
          glance.is_provisional && " provisional",
          `: won ${withMargin(glance.party_win)}`,
        ]
      : glance === null
        ? "Not ready to play"
        : "Playing…";
    const facts = [
      parties.get(save.party?.key)?.name,
      when(save.saved),
      key === desk.key && "open now",
    ];
    const about = [h("span", { class: "glance" }, verdict), facts.filter(Boolean).join(" · ")];
    /** @type {(to: string, name: string, fields: Partial<Save>) => Promise<() => unknown>} */
    const write = async (to, name, fields) => {
      await desk.settled();
      const now = encounters.get(key) ?? save;
      const change = { set: { place: SCENARIO, keys: ["name"], value: name } };
      const { source } = await desk.engine.ask("edit", { source: now.source, change });
      return encounters.put(to, { ...now, name, source, ...fields });
    };
    const rename = async (/** @type {string} */ name) => {
      await write(key, name, {});
      this.#did(`Renamed ${save.name}.`, () => write(key, save.name, {}));
    };
    return this.#row(
      key,
      save.name,
      this.#title(save.name, about, () => desk.open(key)),
      {
        rename,
        duplicate: async () =>
          this.#did(
            `Duplicated ${save.name}.`,
            await write(encounters.newKey(), `${save.name} (copy)`, { saved: Date.now() }),
          ),
      },
    );
  }

  #partyList() {
    const { parties, encounters } = this.desk.campaign;
    const saves = encounters.all();
    const rows = latestFirst(parties.all()).map(({ key, record }) => {
      const uses = saves.filter((it) => it.record.party?.key === key).length;
      const about = `${record.names.join(", ")} · in ${counted(uses, "encounter")}`;
      const rename = (/** @type {string} */ name) =>
        this.#did(`Renamed ${record.name}.`, parties.put(key, { ...record, name }));
      return this.#row(
        key,
        record.name,
        this.#title(record.name, about, () => this.actions.begin(key)),
        { rename },
      );
    });
    const note =
      rows.length > 0
        ? "Pick one to start an encounter for it. Change its sheets in any of its encounters. If it is deleted, each keeps a copy."
        : "None yet. The party of a new encounter is kept here.";
    return [rows, this.#unreadable(parties), h("p", { class: "note" }, note)];
  }

  #profileList() {
    const { profiles } = this.desk.campaign;
    const files = [...grouped(profiles.all(), ({ record }) => record.file || "Parties from files")];
    const rows = files.sort().map(([file, all]) => {
      const names = all.slice(0, 3).map(({ record }) => record.name);
      const about = `${counted(all.length, "profile")}: ${names.join(", ")}${all.length > names.length ? "…" : ""}`;
      const title = h("div", { class: "title" }, h("strong", {}, file), h("small", {}, about));
      return this.#row(file, file, title, { keys: all.map(({ key }) => key) });
    });
    const note =
      "Drop or paste files anywhere on the page. Their profiles are kept, and offered under + Add.";
    return [rows, this.#unreadable(profiles), h("p", { class: "note" }, note)];
  }

  #fightList() {
    const { fights } = this.desk.campaign;
    const rows = latestFirst(fights.all()).map(({ key, record: { name, saved, isOver } }) =>
      this.#row(
        key,
        name,
        this.#title(name, `${isOver ? "Over" : "Under way"} · ${when(saved)}`, () =>
          this.actions.track(key),
        ),
      ),
    );
    return [
      rows,
      this.#unreadable(fights),
      rows.length === 0 && h("p", { class: "empty" }, "The fights that you run are kept here."),
    ];
  }
}
