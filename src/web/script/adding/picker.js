/** @import { Desk } from "../desk.js" */
/** @import { Listing, Problem, Side } from "../protocol.js" */
/** @import { Destination } from "./destinations.js" */
/** @import { Clash } from "./namesakes.js" */
import { h, render } from "preact";
import { button, byId, dialog, toast } from "../dom.js";
import { describeProblem } from "../engine.js";
import { titled } from "../forms/wording.js";
import { capitalised, counted, withCommas } from "../plain.js";
import { blank, toDesk } from "./destinations.js";
import { takeNewer } from "./namesakes.js";
import { search } from "./search.js";

/** More than anyone scrolls through; searching finds the rest. */
const MOST_LISTED = 80;
const MOST_CLASHES = 20;
const MOST_NOTES = 2;
const [OWN, NEW] = ["mine", "just imported"];

/** @typedef {{ keys: string[], clashes: Clash[], problems: Problem[] }} Imported */

/** The dialog that adds people and vehicles, from the catalogue or from the user's profiles. */
export class Picker {
  /** @type {Destination | null} */
  #destination = null;
  #shelf = "all";
  /** @type {Imported} */
  #imported = { keys: [], clashes: [], problems: [] };
  /** The campaign's, with their keys. @type {Map<Listing, string> | null} */
  #own = null;
  #search = byId("search", HTMLInputElement);
  /** Where an import goes while the dialog is shut. */
  usual = () => toDesk(this.desk, null);
  /** Called once something has been added to be filled in. */
  onblank = () => {};

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.#search.oninput = () => this.#draw();
    desk.campaign.profiles.onChange(() => {
      this.#own = null;
      if (dialog("picker").open) this.#draw();
    });
  }

  /** @param {Destination} destination */
  open(destination) {
    this.#destination = destination;
    this.#imported = { ...this.#imported, keys: [], problems: [] };
    this.#show(destination.list === "vehicles" ? "vehicle" : "all");
  }

  /** @param {Imported} imported */
  showImported(imported) {
    if (!dialog("picker").open) this.#destination = this.usual();
    this.#imported = imported;
    this.#show(imported.keys.length > 0 ? NEW : this.#shelf);
  }

  get #profiles() {
    const all = () =>
      this.desk.campaign.profiles
        .all()
        .map(({ key, record }) => /** @type {const} */ ([record, key]));
    const { compare } = new Intl.Collator();
    return (this.#own ??= new Map(all().sort(([a], [b]) => compare(a.name, b.name))));
  }

  /** @param {string} shelf */
  #show(shelf) {
    this.#shelf = shelf;
    this.#search.value = "";
    this.#draw();
    if (!dialog("picker").open) dialog("picker").showModal();
    byId("listings").scrollTop = 0;
  }

  #draw() {
    const kinds = new Set(this.desk.reference.catalogue.map(({ kind }) => kind));
    const { keys, problems } = this.#imported;
    const shelves = [keys.length > 0 && NEW, "all", this.#profiles.size > 0 && OWN, ...kinds];
    const shelf = (/** @type {string | false} */ name) =>
      name &&
      button(titled(name), () => this.#show(name), { "aria-pressed": name === this.#shelf });
    const fault = (/** @type {Problem} */ problem) =>
      h(
        "li",
        {},
        h("span", {}, problem.file && h("b", {}, `${problem.file}: `), describeProblem(problem)),
      );
    const found = this.#found();
    const more = found.length - MOST_LISTED;
    byId("picker-title").textContent = this.#destination?.title ?? "";
    render(shelves.map(shelf), byId("shelves"));
    render(
      [
        h("ul", { class: "faults" }, problems.slice(0, MOST_LISTED).map(fault)),
        this.#clashes(),
        this.#shelf !== NEW && !this.#search.value && this.#blanks(),
        found.slice(0, MOST_LISTED).map((listing) => this.#row(listing)),
        more > 0 && h("p", { class: "empty" }, `Search to see the other ${withCommas(more)}.`),
        found.length === 0 && h("p", { class: "empty" }, "Nothing found."),
      ],
      byId("listings"),
    );
  }

  #found() {
    const [own, fresh] = [this.#profiles, new Set(this.#imported.keys)];
    const isShelved = (/** @type {Listing} */ it) =>
      ({ all: true, [OWN]: own.has(it), [NEW]: fresh.has(own.get(it) ?? "") })[this.#shelf] ??
      it.kind === this.#shelf;
    const list = this.#destination?.list;
    const isOut = (/** @type {Listing} */ { kind }) =>
      Number(kind === "vehicle" || ["party", "pc"].includes(kind) !== (list === "party"));
    const shelved = [...own.keys(), ...this.desk.reference.catalogue].filter(isShelved);
    return search(list ? shelved.sort((a, b) => isOut(a) - isOut(b)) : shelved, this.#search.value);
  }

  #blanks() {
    const list = this.#destination?.list;
    const all = /** @type {const} */ ({
      party: ["pc"],
      adversaries: ["minion", "rival", "nemesis"],
      vehicles: ["vehicle"],
    });
    const one = (/** @type {Parameters<typeof blank>[0]} */ kind) =>
      button(`Blank ${kind === "pc" ? "character" : kind}`, async () => {
        dialog("picker").close();
        await this.#destination?.add(blank(kind), list === "party" ? list : "adversaries");
        this.onblank();
      });
    return list && h("div", { class: "controls blanks" }, all[list].map(one));
  }

  /** @param {Listing} listing */
  #row(listing) {
    const { name, kind, about, notes, file } = listing;
    const { list, add } = this.#destination ?? {};
    const key = this.#profiles.get(listing);
    /** @type {Side[]} */
    const sides =
      list && list !== "vehicles"
        ? [list]
        : kind === "vehicle"
          ? ["adversaries"]
          : ["party", "adversaries"];
    const adder = (/** @type {Side} */ side) =>
      button(sides.length > 1 ? `+ ${titled(side)}` : "+ Add", () => add?.(listing, side), {
        "aria-label": `Add ${name} to the ${kind === "vehicle" ? "vehicles" : side}`,
      });
    const remark = (/** @type {string} */ note) =>
      h("small", { class: "caution" }, capitalised(note));
    const rest = notes.slice(MOST_NOTES);
    const forget = () =>
      toast(
        `Deleted ${name} from your profiles.`,
        this.desk.campaign.store.write([[String(key), null]]),
      );
    return h(
      "div",
      { class: "row", key: key ?? name },
      h(
        "div",
        { class: "title" },
        h("strong", {}, name),
        h("span", { class: "tag" }, titled(kind)),
        h("small", {}, key && file ? `${about} · from ${file}` : about),
        notes.slice(0, MOST_NOTES).map(remark),
        rest.length > 0 &&
          h("details", {}, h("summary", {}, `And ${rest.length} more`), rest.map(remark)),
      ),
      sides.map(adder),
      key &&
        this.#shelf === OWN &&
        button("×", forget, { class: "quiet", "aria-label": `Delete ${name}` }),
    );
  }

  #clashes() {
    const { profiles, parties } = this.desk.campaign;
    const { clashes } = this.#imported;
    /** @type {(words: string, these: Clash[], name: string) => import("preact").ComponentChildren} */
    const line = (words, these, name) => {
      const option = (
        /** @type {"newer" | "both" | "older"} */ kept,
        /** @type {string} */ label,
      ) => button(label, () => this.#settle(these, kept), { "aria-label": `${label}: ${name}` });
      const options = [
        option("newer", "Use the new"),
        option("both", "Keep both"),
        option("older", "Keep the old"),
      ];
      return h("li", {}, h("span", {}, words), h("div", { class: "controls" }, options));
    };
    const one = (/** @type {Clash} */ clash) => {
      const { name, file } = clash.listing;
      const places = [
        ...clash.parties.map((key) => `in ${parties.get(key)?.name}`),
        ...clash.older
          .slice(0, 1)
          .map((key) => `from ${profiles.get(key)?.file || "an earlier file"}`),
      ];
      return line(
        `${name}${file && `, from ${file}`}, has the name of one ${places.join(" and ")}.`,
        [clash],
        name,
      );
    };
    const all =
      clashes.length > 1 &&
      line(`${counted(clashes.length, "name")} are taken. For all of them:`, clashes, "all");
    return h(
      "ul",
      { class: "faults", id: "clashes" },
      all,
      clashes.slice(0, MOST_CLASHES).map(one),
    );
  }

  /**
   * @param {Clash[]} clashes
   * @param {"newer" | "both" | "older"} kept
   */
  async #settle(clashes, kept) {
    const { campaign, engine } = this.desk;
    if (kept === "newer") {
      const isInParty = clashes.some(({ parties }) => parties.length > 0);
      const undo = await takeNewer(campaign, engine, clashes);
      toast(
        isInParty ? "The party has the new sheet, in all of its encounters." : "Replaced.",
        undo,
      );
    }
    if (kept === "older")
      toast("The old is kept.", campaign.store.write(clashes.map(({ key }) => [key, null])));
    this.#imported.clashes = this.#imported.clashes.filter((it) => !clashes.includes(it));
    this.#draw();
  }
}
