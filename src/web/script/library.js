// Encounters coming and going: saves, examples, links and downloads.

/** @import { Download } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Results } from "./results.js" */
import { h, render } from "preact";
import { button, byId, toast } from "./dom.js";
import { lastSave, listSaves, replaceSave } from "./saves.js";

/** The start of a shared encounter, in an address or by itself. */
export const SHARED = /#(e\d+\..*)$/s;

/** @param {Download} file */
export function saveFile({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * @param {Desk} desk
 * @param {string} link
 */
export async function followLink(desk, link) {
  const fragment = SHARED.exec(link)?.[1];
  if (!fragment) return;
  // Left in the address, it would come back on a reload in place of later edits.
  history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  await desk.open(await desk.engine.ask("follow", { fragment }));
  toast(`Opened “${desk.name}” from a link.`);
}

/**
 * Opens what was open last time, or else the first example; and then any link in the address.
 * @param {Desk} desk
 */
export async function resume(desk) {
  const last = lastSave();
  const fallBack = () =>
    last?.save
      ? desk.open(last.save, last.key)
      : desk.open(desk.reference.examples[0] ?? desk.reference.defaults);
  if (SHARED.test(location.hash)) {
    return followLink(desk, location.hash).catch(async (error) => {
      await fallBack();
      throw error;
    });
  }
  await fallBack();
  if (last && !last.save) toast("Your last save cannot be read here. It is kept, under Open.");
}

/** @param {Desk} desk */
export function wireLibrary(desk) {
  const dialog = byId("library", HTMLDialogElement);
  /** @type {(name: string, about: string, open: () => unknown) => import("preact").ComponentChild} */
  const opener = (name, about, open) => {
    const onClick = () => {
      dialog.close();
      return open();
    };
    const title = [h("strong", {}, name), h("small", {}, about)];
    return h("button", { type: "button", class: "title", onClick }, title);
  };

  /** @param {ReturnType<typeof listSaves>[number]} stored */
  const savedRow = ({ key, text, save }) => {
    const replace = (/** @type {string | null} */ content) => {
      replaceSave(key, content);
      draw();
    };
    const forget = () => {
      replace(null);
      const undo = button("Undo", () => {
        replace(text);
        render(null, byId("deleted"));
      });
      render([`Deleted ${save?.name ?? "that save"}. `, undo], byId("deleted"));
    };
    return h(
      "div",
      { class: "row" },
      save
        ? opener(save.name, new Date(save.saved).toLocaleString(), () => desk.open(save, key))
        : opener("A save that this version cannot read", "Kept as it is. Download a copy.", () =>
            saveFile({ name: "longodds-save.json", text }),
          ),
      key === desk.key
        ? h("span", { class: "tag" }, "Open now")
        : button("Delete", forget, { class: "quiet" }),
    );
  };

  const draw = () => render(listSaves().map(savedRow), byId("saves"));
  render(
    desk.reference.examples.map(({ name, about, source }) =>
      opener(name, about, () => desk.open({ source })),
    ),
    byId("examples"),
  );
  byId("new").onclick = () => {
    dialog.close();
    return desk.open(desk.reference.defaults);
  };
  byId("open").onclick = () => {
    render(null, byId("deleted"));
    draw();
    dialog.showModal();
  };
}

/** @param {Desk} desk */
export function wireSharing(desk) {
  const link = byId("link", HTMLInputElement);
  byId("share").onclick = async () => {
    await desk.settled();
    const { fragment } = await desk.engine.ask("share", { work: desk.work });
    link.value = `${location.href.replace(/#.*/s, "")}#${fragment}`;
    byId("local-link").hidden = location.protocol !== "file:";
    byId("sharing", HTMLDialogElement).showModal();
    link.select();
  };
  byId("copy").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      toast("Link copied.");
    } catch {
      toast("This browser would not copy it. The link is selected: copy it from the box.");
    }
  };
}

/**
 * @param {Desk} desk
 * @param {Results} results
 */
export function wireDownloads(desk, results) {
  const scenario = async () => {
    await desk.settled();
    const stem = desk.name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["encounter"];
    saveFile({ name: `${stem.join("-")}.toml`, text: desk.work.source });
  };
  const result = async (/** @type {string} */ wanted) => {
    if (byId("results").dataset.state === "sharpening") toast("Playing the last fights first…");
    const { work, odds } = await results.final();
    const files = await desk.engine.ask("files", { work, tally: odds.tally });
    files.filter(({ name }) => name === wanted).forEach(saveFile);
  };
  const dialog = byId("downloads", HTMLDialogElement);
  byId("download").onclick = () => dialog.showModal();
  for (const item of dialog.querySelectorAll("button")) {
    const { file } = item.dataset;
    if (file) item.onclick = () => (file === "scenario" ? scenario() : result(file));
  }
}
