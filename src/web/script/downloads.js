// Each download is of the encounter as it stood when it was asked for.

/** @import { Work } from "./protocol.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Results } from "./results.js" */
import { byId, dialog, fileName, saveFile, toast } from "./dom.js";
import { Engine } from "./engine.js";

/** The sheet's odds are a guide, and it has one worker. */
const MOST_SHEET_FIGHTS = 10_000;

/** @param {string} html */
function print(html) {
  const frame = byId("printed", HTMLIFrameElement);
  frame.onload = () => frame.contentWindow?.print();
  frame.srcdoc = html;
}

/**
 * @param {Desk} desk
 * @param {Results} results
 */
export function wireDownloads(desk, results) {
  /** @param {Work} work */
  const sheet = (work) => {
    toast("Drawing up the sheet…");
    const engine = new Engine(desk.module);
    const fights = Math.min(work.fights, MOST_SHEET_FIGHTS);
    return engine.ask("sheet", { work: { ...work, fights } }).finally(() => engine.stop());
  };

  /** @param {string} wanted */
  const download = async (wanted) => {
    await desk.settled();
    const { work, name, engine } = desk;
    if (wanted === "scenario") {
      return saveFile({
        name: fileName(name, "toml"),
        text: await engine.ask("scenario_file", { work }),
      });
    }
    if (!desk.playable) return toast("There are no results until the encounter can be played.");
    if (wanted === "print") return print((await sheet(work)).text);
    if (wanted === "sheet")
      return saveFile({ ...(await sheet(work)), name: fileName(`${name} sheet`, "html") });
    if (byId("results").dataset.state !== "done")
      toast(`Playing the last fights of “${name}” first…`);
    const files = await engine.ask("files", { work, tally: await results.tally(work) });
    files.filter((file) => file.name === wanted).forEach(saveFile);
  };

  byId("download").onclick = () => dialog("downloads").showModal();
  for (const item of dialog("downloads").querySelectorAll("button")) {
    const { file } = item.dataset;
    if (file) item.onclick = () => download(file);
  }
}
