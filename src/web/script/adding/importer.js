// Whatever is dropped, pasted or chosen: it is told apart here, and goes where it belongs.

/** @import { Desk } from "../desk.js" */
/** @import { Problem } from "../protocol.js" */
/** @import { Tracker } from "../tracker/tracker.js" */
/** @import { Picker } from "./picker.js" */
import { isCampaign, restore } from "../campaign/file.js";
import { attempt } from "../campaign/store.js";
import { byId, dialog, toast } from "../dom.js";
import { describeProblem } from "../engine.js";
import { followLink, fragmentOf } from "../links.js";
import { counted } from "../plain.js";
import { keepProfiles } from "./namesakes.js";

/** A browser tab cannot be relied on to hold more, in the copies that a request makes. */
const MOST_MEGABYTES = 64;
/** Anything longer is a stat block, and no search. */
const LONGEST_SEARCH = 100;

/** @param {Blob} file */
function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^]*(,|^data:$)/, ""));
    reader.onerror = () => reject(new Error("A file could not be read. Is it a folder?"));
    reader.readAsDataURL(file);
  });
}

/** @param {EventTarget | null} target */
export function takesTyping(target) {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
}

export class Importer {
  /**
   * @param {Desk} desk
   * @param {Picker} picker
   * @param {Tracker} tracker
   */
  constructor(desk, picker, tracker) {
    this.desk = desk;
    this.picker = picker;
    this.tracker = tracker;
    const chooser = byId("chooser", HTMLInputElement);
    byId("choose").onclick = byId("open-file").onclick = () => chooser.click();
    chooser.onchange = () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      return this.#takeFiles(files);
    };
    byId("read-pasted").onclick = () => this.#takeText(byId("pasted", HTMLTextAreaElement).value);
    const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    addEventListener("dragover", (event) => {
      event.preventDefault();
      hover(event.dataTransfer?.types.includes("Files") ?? false);
    });
    addEventListener("dragleave", () => hover(false));
    addEventListener("drop", (event) => {
      hover(false);
      return this.#receive(event, event.dataTransfer);
    });
    addEventListener("hashchange", () => followLink(desk, location.hash));
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #receive(event, data) {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim() ?? ""];
    const isNoSearch =
      event.target === byId("search") && (text.includes("\n") || text.length > LONGEST_SEARCH);
    if (files.length === 0 && (!text || (takesTyping(event.target) && !isNoSearch))) return;
    event.preventDefault();
    return files.length > 0 ? this.#takeFiles(files) : this.#takeText(text);
  }

  /** @param {string} text */
  #takeText(text) {
    return fragmentOf(text)
      ? followLink(this.desk, text)
      : this.#takeFiles([new File([text], "pasted text")]);
  }

  /** @param {File[]} chosen */
  async #takeFiles(chosen) {
    if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(`The page reads at most ${MOST_MEGABYTES} MB of files at a time.`);
    }
    const files = [];
    for (const file of chosen) {
      const base64 = await toBase64(file);
      if (!(await this.#takeOwn(file))) files.push({ name: file.name, base64 });
    }
    if (files.length === 0) return;
    const { scenarios, listings, talents, problems } = await this.desk.engine.ask("import", {
      files,
    });
    for (const more of talents) await this.#takeTalents(more);
    for (const work of scenarios) await this.desk.take(work);
    if (scenarios.length > 0) [dialog("campaign"), dialog("picker")].forEach((it) => it.close());
    if (scenarios.length > 1)
      toast(`${counted(scenarios.length, "encounter")} are now in the campaign.`);
    if (listings.length > 0 || (problems.length > 0 && dialog("picker").open)) {
      dialog("campaign").close();
      this.picker.showImported({ ...keepProfiles(this.desk.campaign, listings), problems });
    } else if (problems.length > 0) {
      const named = (/** @type {Problem} */ it) =>
        `${it.file ? `${it.file}: ` : ""}${describeProblem(it)}`;
      toast(
        [...problems.slice(0, 3).map(named), ...(problems.length > 3 ? ["And more."] : [])].join(
          "\n",
        ),
      );
    }
  }

  /**
   * @param {File} file
   * @returns whether it is a campaign or a fight's log
   */
  async #takeOwn(file) {
    const text = await file.text();
    if (!/"longodds"\s*:\s*"(campaign|fight log)"/.test(text) || !/^\s*\{/.test(text)) return false;
    const json = attempt(() => JSON.parse(text));
    if (!json) throw new Error(`${file.name} is damaged or cut short. Nothing has been changed.`);
    if (isCampaign(json)) {
      const { words, undo } = await restore(this.desk.campaign, this.desk.engine, json);
      if (!dialog("campaign").open) byId("open").click();
      toast(words, undo);
    } else await this.tracker.take(json);
    return true;
  }

  /** @param {string} more */
  async #takeTalents(more) {
    const { campaign, engine } = this.desk;
    const merged = await engine.ask("merge_talents", {
      source: campaign.ownTalents,
      more,
      replaces: true,
    });
    const names = await engine.ask("talent_names", { source: more });
    const replaced =
      merged.clashes.length > 0 ? ` It takes the place of your ${merged.clashes.join(", ")}.` : "";
    const undo = campaign.store.write(campaign.talentsAdded(merged.source, more));
    toast(`The campaign has ${counted(names.length, "talent")} from the file.${replaced}`, undo);
  }
}
