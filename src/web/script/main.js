import { toDesk } from "./adding/destinations.js";
import { Importer, takesTyping } from "./adding/importer.js";
import { Picker } from "./adding/picker.js";
import { Suggester } from "./adding/suggester.js";
import { Balance } from "./balance.js";
import { Campaign } from "./campaign/records.js";
import { Store } from "./campaign/store.js";
import { CampaignView } from "./campaign/view.js";
import { SCENARIO } from "./cards.js";
import { Desk } from "./desk.js";
import { byId, dismissToast, renderMarkup, toast, wireTabs } from "./dom.js";
import { wireDownloads } from "./downloads.js";
import { Refusal, compileEngine } from "./engine.js";
import { Forms } from "./forms/forms.js";
import { followLink, fragmentOf, wireSharing } from "./links.js";
import { sendTyping, wirePresses } from "./presses.js";
import { Replayer } from "./replay.js";
import { Results } from "./results.js";
import { wireText } from "./text.js";
import { Tracker } from "./tracker/tracker.js";

/** @param {Desk} desk */
function wireHeader(desk) {
  const name = byId("name", HTMLInputElement);
  const [undo, redo] = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)];
  name.onchange = () =>
    desk.edit(SCENARIO, { set: { keys: ["name"], value: name.value.trim() || "Untitled" } });
  undo.onclick = () => desk.undo();
  redo.onclick = () => desk.redo();
  desk.onOpen(() => (name.value = desk.name));
  desk.onChange(() => {
    if (document.activeElement !== name || !document.hasFocus()) name.value = desk.name;
    document.title = `${desk.name} · Long Odds`;
    undo.disabled = desk.past.length === 0;
    redo.disabled = desk.future.length === 0;
  });
}

/** Undo from the keyboard, but for what is being typed in a small box, which has its own. */
function wireUndoKeys() {
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    const isOwn = takesTyping(target) && target !== byId("source");
    if (
      !(ctrlKey || metaKey) ||
      key.toLowerCase() !== "z" ||
      isOwn ||
      document.querySelector("dialog[open]")
    )
      return;
    event.preventDefault();
    sendTyping();
    const id = `${byId("tracker").hidden ? "" : "fight-"}${shiftKey ? "redo" : "undo"}`;
    byId(id).onclick?.(new PointerEvent("click"));
  });
}

/** On a narrow screen, the editor and the results take turns. */
function wirePanes() {
  for (const pane of ["editor", "results"]) {
    byId(`to-${pane}`).onclick = () => {
      document.body.dataset.pane = pane;
      scrollTo(0, 0);
    };
  }
}

/** @param {Desk} desk */
function wireKeeping(desk) {
  const { store } = desk.campaign;
  store.onChange("longodds:", () => (byId("unsaved").hidden = store.isWhole));
  byId("export-now").onclick = () => byId("export").click();
  addEventListener("pagehide", () => {
    sendTyping();
    desk.leave();
  });
  // A phone may close a tab that is out of sight without a word.
  document.addEventListener("visibilitychange", () => document.hidden && sendTyping());
}

async function startPage() {
  const desk = await Desk.start(
    await compileEngine(byId("engine").textContent ?? ""),
    new Campaign(new Store()),
  );
  renderMarkup(byId("symbols"), desk.reference.symbols);
  byId("version").textContent = desk.reference.version;
  // First, so that fights are being played while the forms are drawn.
  const results = new Results(desk);
  const replayer = new Replayer(desk, results);
  const picker = new Picker(desk);
  const suggester = new Suggester(desk, picker);
  const tracker = new Tracker(desk, picker);
  const forms = new Forms(desk, {
    add: (list) => picker.open(toDesk(desk, list)),
    suggest: () => suggester.open(),
    run: () => tracker.offer(),
  });
  picker.onblank = () => forms.showNewest();
  new Importer(desk, picker, tracker);
  new Balance(desk);
  new CampaignView(desk, {
    begin: (party) => suggester.begin(party),
    track: (key) => tracker.open(key),
  });
  const drawText = wireText(desk);
  wireTabs(byId("editor-tabs"), (panel) => {
    document.body.dataset.editing = panel;
    drawText();
  });
  wireTabs(byId("result-tabs"), () => replayer.refresh());
  desk.onOpen(dismissToast);
  wireHeader(desk);
  wireUndoKeys();
  wireSharing(desk);
  wireDownloads(desk, results);
  wirePanes();
  wirePresses();
  return { desk, tracker };
}

/**
 * Opens what was open last time, and then any link in the address.
 * @param {{ desk: Desk, tracker: Tracker }} page
 */
async function resume({ desk, tracker }) {
  if (await desk.resume()) toast("Your last save cannot be read here. It is kept, under Campaign.");
  wireKeeping(desk);
  byId("unsaved").hidden = desk.campaign.store.isWhole;
  await (fragmentOf(location.hash) ? followLink(desk, location.hash) : tracker.resume());
}

// Every action is a promise, so this is the one place where a failed one is told to the user.
addEventListener("unhandledrejection", (event) => {
  toast(event.reason instanceof Error ? event.reason.message : String(event.reason));
  if (event.reason instanceof Refusal) event.preventDefault();
});

startPage().then(
  (page) => resume(page).finally(() => document.body.classList.remove("loading")),
  (error) => {
    byId("splash").textContent = `This browser cannot run the simulator. ${error}`;
  },
);
