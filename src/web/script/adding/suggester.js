/** @import { Desk } from "../desk.js" */
/** @import { Option } from "../forms/controls.js" */
/** @import { Built, Lineup } from "../protocol.js" */
/** @import { Picker } from "./picker.js" */
import { h, render } from "preact";
import { latestFirst } from "../campaign/records.js";
import { SCENARIO } from "../cards.js";
import { button, byId, dialog, markup, titleButton, toast } from "../dom.js";
import { Engine, Refusal, inPlainWords } from "../engine.js";
import { choice } from "../forms/controls.js";
import { asOptions } from "../forms/fields.js";
import { capitalised, grouped } from "../plain.js";
import { toDesk } from "./destinations.js";
import { tagsOf } from "./search.js";

/** A tag on fewer profiles than this leaves little to choose from. */
const FEWEST_TAGGED = 3;

/** The dialog that builds adversaries for the party, in the encounter that the user is at. */
export class Suggester {
  #asked = { target: "Hard", from: "catalogue", tag: "", seed: 1 };
  /** @type {Engine | null} */
  #busy = null;
  /** @type {Built | string | null} */
  #found = null;

  /**
   * @param {Desk} desk
   * @param {Picker} picker
   */
  constructor(desk, picker) {
    this.desk = desk;
    this.picker = picker;
    dialog("suggester").onclose = () => dialog("suggester").open || this.#stop();
    desk.onOpen(() => this.#stop());
    const redraw = () => dialog("suggester").open && this.#draw();
    desk.onChange(redraw);
    desk.campaign.profiles.onChange(redraw);
  }

  /**
   * Starts an encounter with a party, by default the one last changed.
   * @param {string} [key]
   */
  async begin(key = latestFirst(this.desk.campaign.parties.all())[0]?.key) {
    const { source } = this.desk.reference.defaults;
    await this.desk.view({
      source,
      own: [],
      party: key ? { key, stamp: "", members: {} } : undefined,
    });
    this.open();
  }

  open() {
    this.#stop();
    this.#draw();
    dialog("suggester").showModal();
  }

  #stop() {
    this.#busy?.stop();
    [this.#busy, this.#found] = [null, null];
  }

  /** The user's profiles that could be drawn from, unless it is the catalogue. */
  #library() {
    const all = this.desk.campaign.profiles.all().map(({ record }) => record);
    return all.filter(({ kind }) => !["pc", "party"].includes(kind));
  }

  #draw() {
    const hasParty = Boolean(this.desk.outline?.party.length);
    render(
      hasParty ? [this.#form(), this.#findings()] : this.#partyFirst(),
      byId("suggestions-made"),
    );
  }

  #partyFirst() {
    const { desk } = this;
    const own = () => this.picker.open(toDesk(desk, "party"));
    const stock = desk.reference.catalogue.filter(({ kind }) => kind === "party");
    return [
      h("p", {}, "First, who is the party?"),
      h(
        "div",
        { class: "tiles" },
        titleButton("My players’ own", "From their files, or typed in", own),
        stock.map((it) =>
          titleButton(it.name, it.about, () => toDesk(desk, "party").add(it, "party")),
        ),
      ),
    ];
  }

  #form() {
    const { desk } = this;
    const { target, from, tag } = this.#asked;
    const own = this.#library();
    const drawn = from === "own" ? own : desk.reference.catalogue;
    const tags = [...grouped(drawn.flatMap(tagsOf), (it) => it)].filter(
      ([, all]) => all.length >= FEWEST_TAGGED,
    );
    const change = (/** @type {object} */ fields) => {
      this.#stop();
      Object.assign(this.#asked, fields);
      this.#draw();
    };
    /** @type {(label: string, options: Option[], chosen: string, pick: (value: string) => unknown) => any} */
    const field = (label, options, chosen, pick) =>
      h("label", { class: "field" }, h("span", {}, label), choice(options, chosen, label, pick));
    const parties = desk.campaign.parties
      .all()
      .map(({ key, record }) => /** @type {Option} */ ([key, record.name]));
    const tie = desk.draft.sheets && desk.draft.tie;
    const word = (/** @type {string} */ it) =>
      button(it, () => change({ target: it }), { "aria-pressed": it === target });
    return [
      h("p", {}, `For ${desk.outline?.party.map(({ name }) => name).join(", ")}.`),
      h(
        "div",
        { class: "pills", role: "group", "aria-label": "Difficulty" },
        desk.reference.difficulties.map(word),
      ),
      h(
        "div",
        { class: "fields wide" },
        tie &&
          parties.length > 1 &&
          field("Party", parties, tie.key, (party) => (change({}), desk.ask({ party }))),
        own.length > 0 &&
          field(
            "Draw from",
            [
              ["catalogue", "The catalogue"],
              ["own", "My profiles"],
            ],
            from,
            (it) => change({ from: it, tag: "" }),
          ),
        field(
          "Of what sort",
          [["", "Any"], ...asOptions(tags.map(([it]) => it).sort())],
          tag,
          (it) => change({ tag: it }),
        ),
      ),
      h(
        "div",
        { class: "controls" },
        button(this.#found ? "Suggest others" : "Suggest three", () => this.#build(), {
          class: "primary",
        }),
        this.#busy && h("progress", { id: "build-progress", "aria-label": "Lineups tried" }),
      ),
    ];
  }

  async #build() {
    const { desk } = this;
    if (this.#found) this.#asked.seed++;
    this.#stop();
    const engine = (this.#busy = new Engine(desk.module));
    this.#draw();
    engine.onprogress = (share) => (byId("build-progress", HTMLProgressElement).value = share);
    const { target, from, tag, seed } = this.#asked;
    const library =
      from === "own" ? this.#library().map(({ file, tables }) => ({ file, tables })) : null;
    const encounter = desk.placeInDay;
    const request = {
      source: desk.work.source,
      encounter,
      target,
      tags: tag ? [tag] : [],
      library,
      seed,
    };
    const found = await engine
      .ask("build", request)
      .catch((error) => (error instanceof Refusal ? error.plainWords : String(error)));
    this.#stop();
    this.#found = found;
    this.#draw();
  }

  #findings() {
    const found = this.#found;
    if (!found || typeof found === "string")
      return found && h("p", { class: "caution", role: "alert" }, found);
    const row = (/** @type {Lineup} */ lineup) =>
      h(
        "div",
        { class: "row lineup" },
        h(
          "div",
          { class: "title" },
          h("strong", {}, lineup.parts.join(", ")),
          h("div", {}, markup(lineup.verdict), lineup.odds.replace(/^\w+:/, ":")),
          h("small", {}, capitalised(lineup.kind_of_fight)),
        ),
        button("Use this", () => this.#use(lineup), { "aria-label": `Use ${lineup.title}` }),
      );
    return [
      h("p", { class: found.is_met ? "" : "caution", role: "status" }, found.headline),
      found.warnings.map((warning) =>
        h("p", { class: "caution" }, inPlainWords({ message: warning })),
      ),
      h("div", {}, found.lineups.map(row)),
      h("p", { class: "note" }, found.method),
    ];
  }

  /** @param {Lineup} lineup */
  async #use({ name, tables }) {
    const { desk } = this;
    const isNew =
      desk.key === null ||
      desk.work.source.split("\n")[0] === desk.reference.defaults.source.split("\n")[0];
    const isUnnamed = isNew && desk.outline?.encounters.every((it) => it.adversaries.length === 0);
    dialog("suggester").close();
    const steps = [
      await desk.edit(desk.encounter?.id ?? "", { lineup: { tables } }),
      isUnnamed ? await desk.edit(SCENARIO, { set: { keys: ["name"], value: name } }) : null,
    ];
    toast("These are now the adversaries.", () =>
      desk.takeBack(...steps.filter((it) => it !== null)),
    );
  }
}
