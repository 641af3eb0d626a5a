import { Balance } from "./balance.js";
import { Desk } from "./desk.js";
import { byId, renderMarkup, toast, wireTabs } from "./dom.js";
import { Refusal, compileEngine } from "./engine.js";
import { Forms } from "./forms.js";
import { SHARED, followLink, resume, wireDownloads, wireLibrary, wireSharing } from "./library.js";
import { Picker } from "./picker.js";
import { Replayer } from "./replay.js";
import { Results } from "./results.js";
import { wireText } from "./text.js";

/** @param {EventTarget | null} target */
function takesTyping(target) {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
}

/** @param {Desk} desk */
function wireHeader(desk) {
  const name = byId("name", HTMLInputElement);
  const [undo, redo] = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)];
  name.onchange = () => desk.set(["name"], name.value.trim() || "Untitled");
  undo.onclick = () => desk.undo();
  redo.onclick = () => desk.redo();
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    if (!(ctrlKey || metaKey) || key.toLowerCase() !== "z" || takesTyping(target)) return;
    event.preventDefault();
    (shiftKey ? redo : undo).click();
  });
  desk.onChange(() => {
    if (document.activeElement !== name) name.value = desk.name;
    document.title = `${desk.name} · Long Odds`;
    undo.disabled = desk.past.length === 0;
    redo.disabled = desk.future.length === 0;
    byId("unsaved").hidden = desk.stored;
  });
}

/**
 * Takes files, text and links dropped or pasted anywhere on the page.
 * @param {Desk} desk
 * @param {Picker} picker
 */
function wireArrivals(desk, picker) {
  /** @type {(event: Event, data: DataTransfer | null) => unknown} */
  const receive = (event, data) => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim() ?? ""];
    if (files.length === 0 && (!text || takesTyping(event.target))) return;
    event.preventDefault();
    if (files.length > 0) return picker.import(files);
    return SHARED.test(text) && !/\s/.test(text) ? followLink(desk, text) : picker.importText(text);
  };
  const hover = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    receive(event, event.dataTransfer);
  });
  addEventListener("hashchange", () => followLink(desk, location.hash));
}

/** On a narrow screen, the editor and the results take turns. */
function wirePanes() {
  for (const pane of ["editor", "results"]) {
    byId(`to-${pane}`).onclick = () => {
      document.body.dataset.pane = pane;
      scrollTo(0, 0);
    };
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onmousedown = ({ target }) => target === dialog && dialog.close();
  }
}

async function startPage() {
  const desk = await Desk.start(await compileEngine(byId("engine").textContent ?? ""));
  renderMarkup(byId("symbols"), desk.reference.symbols);
  byId("version").textContent = desk.reference.version;
  // First, so that fights are being played while the forms are drawn.
  const results = new Results(desk);
  const replayer = new Replayer(desk, results);
  const picker = new Picker(desk);
  new Forms(desk, picker);
  new Balance(desk);
  const drawText = wireText(desk);
  wireTabs(byId("editor-tabs"), (panel) => {
    document.body.dataset.editing = panel;
    drawText();
  });
  wireTabs(byId("result-tabs"), () => replayer.refresh());
  wireHeader(desk);
  wireLibrary(desk);
  wireSharing(desk);
  wireDownloads(desk, results);
  wireArrivals(desk, picker);
  wirePanes();
  return desk;
}

// Every action is a promise, so this is the one place where a failed one is told to the user.
addEventListener("unhandledrejection", (event) => {
  toast(event.reason instanceof Error ? event.reason.message : String(event.reason));
  if (event.reason instanceof Refusal) event.preventDefault();
});

startPage().then(
  (desk) => resume(desk).finally(() => document.body.classList.remove("loading")),
  (error) => {
    byId("splash").textContent = `This browser cannot run the simulator. ${error}`;
  },
);
