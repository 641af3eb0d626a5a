/** @import { List, Listing, Problem } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
import { h, render } from "preact";
import { button, byId, capitalised, toast, withCommas } from "./dom.js";
import { describeProblem } from "./engine.js";
import { titled } from "./fields.js";

/** More than anyone scrolls through; searching finds the rest. */
const MOST_LISTED = 120;
/** A browser tab cannot be relied on to hold more, in the copies that a request makes. */
const MOST_MEGABYTES = 64;

/** @param {Blob} file */
function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^]*(,|^data:$)/, ""));
    reader.onerror = () => reject(new Error("A file could not be read. Is it a folder?"));
    reader.readAsDataURL(file);
  });
}

/** The dialog that adds people and vehicles, from the catalogue or from the user's files. */
export class Picker {
  /** @type {List | null} */
  #list = null;
  #encounter = 0;
  #shelf = "all";
  /** @type {Listing[]} */
  #imported = [];
  /** @type {Problem[]} */
  #problems = [];
  #dialog = byId("picker", HTMLDialogElement);
  #search = byId("search", HTMLInputElement);

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.#search.oninput = () => this.#draw();
    const chooser = byId("chooser", HTMLInputElement);
    byId("choose").onclick = byId("open-file").onclick = () => chooser.click();
    chooser.onchange = async () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      await this.import(files);
    };
    const pasted = byId("pasted", HTMLTextAreaElement);
    byId("read-pasted").onclick = () => this.importText(pasted.value);
    this.#dialog.onclose = () => (this.#list = null);
  }

  /**
   * @param {List} list
   * @param {number} encounter
   */
  open(list, encounter) {
    [this.#list, this.#encounter, this.#problems] = [list, encounter, []];
    this.#show(list === "vehicles" ? "vehicle" : "all");
  }

  /** @param {string} text */
  importText(text) {
    return this.import([new File([text], "pasted text")]);
  }

  /**
   * Opens a scenario, or offers the profiles that other files hold.
   * @param {File[]} chosen
   */
  async import(chosen) {
    if (chosen.length === 0) return;
    if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(`The page reads at most ${MOST_MEGABYTES} MB of files at a time.`);
    }
    const files = await Promise.all(
      chosen.map(async (file) => ({ name: file.name, base64: await toBase64(file) })),
    );
    const { scenarios, listings, problems } = await this.desk.engine.ask("import", { files });
    byId("library", HTMLDialogElement).close();
    for (const source of scenarios) await this.desk.open({ source });
    if (listings.length + problems.length === 0) return this.#dialog.close();
    const fresh = new Set(listings.map(({ name }) => name));
    this.#imported = [...listings, ...this.#imported.filter(({ name }) => !fresh.has(name))];
    this.#problems = problems;
    this.#show("imported");
  }

  /** @param {string} shelf */
  #show(shelf) {
    this.#shelf = shelf;
    this.#search.value = "";
    this.#draw();
    if (!this.#dialog.open) this.#dialog.showModal();
    byId("listings").scrollTop = 0;
  }

  #draw() {
    const { catalogue } = this.desk.reference;
    const kinds = new Set(catalogue.map(({ kind }) => kind));
    const shelves = ["all", ...kinds, ...(this.#imported.length > 0 ? ["imported"] : [])];
    const shelf = (/** @type {string} */ name) =>
      button(titled(name), () => this.#show(name), {
        "aria-pressed": name === this.#shelf,
      });
    const found = this.#found();
    const fault = (/** @type {Problem} */ problem) =>
      h("li", {}, problem.file && h("b", {}, `${problem.file}: `), describeProblem(problem));
    const more = found.length - MOST_LISTED;
    byId("picker-title").textContent = this.#list ? `Add to the ${this.#list}` : "Add";
    render(shelves.map(shelf), byId("shelves"));
    render(
      [
        h("ul", { class: "faults" }, this.#problems.map(fault)),
        found.slice(0, MOST_LISTED).map((listing) => this.#row(listing)),
        more > 0 && h("p", { class: "empty" }, `Search to see the other ${withCommas(more)}.`),
        found.length === 0 && h("p", { class: "empty" }, "Nothing found."),
      ],
      byId("listings"),
    );
  }

  #found() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const shelved = [...this.#imported, ...this.desk.reference.catalogue].filter(
      (listing, place) =>
        this.#shelf === "imported"
          ? place < this.#imported.length
          : this.#shelf === "all" || listing.kind === this.#shelf,
    );
    const matches = (/** @type {string} */ text) =>
      words.every((word) => text.toLowerCase().includes(word));
    const belongs = (/** @type {Listing} */ { kind }) =>
      kind !== "vehicle" && ["party", "pc"].includes(kind) === (this.#list === "party");
    const rank = (/** @type {Listing} */ listing) =>
      (matches(listing.name) ? 0 : 2) + (this.#list && belongs(listing) ? 0 : 1);
    return shelved
      .filter(({ name, kind, about }) => matches(`${name} ${kind} ${about}`))
      .sort((a, b) => rank(a) - rank(b));
  }

  /** @param {Listing} listing */
  #row(listing) {
    const { name, kind, about, notes } = listing;
    /** @type {List[]} */
    const lists =
      kind === "vehicle"
        ? ["vehicles"]
        : this.#list && this.#list !== "vehicles"
          ? [this.#list]
          : ["party", "adversaries"];
    const add = (/** @type {List} */ list) =>
      button(lists.length > 1 ? `+ ${titled(list)}` : "+ Add", () => this.#add(listing, list), {
        "aria-label": `Add ${name} to the ${list}`,
      });
    return h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "title" },
        h("strong", {}, name),
        h("span", { class: "tag" }, titled(kind)),
        h("small", {}, about),
        notes.map((note) => h("small", { class: "caution" }, capitalised(note))),
      ),
      lists.map(add),
    );
  }

  /**
   * @param {Listing} listing
   * @param {List} list
   */
  async #add({ name, kind, tables }, list) {
    await this.desk.edit({ add: { list, encounter: this.#encounter, tables } });
    const ally = list === "party" && !["pc", "party"].includes(kind);
    toast(
      `Added ${name} to the ${list}${ally ? " as an ally. For a player’s own, set Kind to PC" : ""}.`,
      button("Undo", () => this.desk.undo()),
    );
  }
}
