// How soon the page answers an edit, how fast it plays beside the native program, its size,
// how soon the tracker has new odds, and how it bears a large campaign.

/** @import { Page } from "playwright-core" */
import { statSync } from "node:fs";
import { loadavg } from "node:os";
import {
  PAGE,
  REFERENCE,
  choose,
  finished,
  launch,
  openScenario,
  runNatively,
  visit,
} from "./browser.js";
import { box, buttonNamed, character, openExample, press, source, step } from "./using.js";

/** With --quick it only shows that the benchmark runs. */
const QUICK = process.argv.includes("--quick");
const [EDITS, RUNS, FIGHTS] = QUICK ? [2, 1, 10_000] : [20, 3, 1_000_000];

const [STEPS, PROFILES, ENCOUNTERS] = QUICK ? [2, 20, 3] : [40, 1500, 100];

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** @param {number[]} times */
const spread = (times) =>
  `median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`;

/**
 * Milliseconds from pressing a control, or typing in it, to the end of the first frame in which
 * `shown` matches.
 * @param {import("playwright-core").Locator} control
 * @param {string} shown a selector
 * @param {string} [typed]
 */
function timeUntil(control, shown, typed) {
  return control.evaluate(
    async (/** @type {HTMLInputElement} */ it, { shown, typed }) => {
      const began = performance.now();
      if (typed) Object.assign(it, { value: typed }).dispatchEvent(new Event("input"));
      else it.click();
      while (!document.querySelector(shown)) await new Promise((wake) => setTimeout(wake));
      await new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
      return performance.now() - began;
    },
    { shown, typed },
  );
}

/**
 * Whole fights, each turn claimed and then played by the page, with a pause after each step.
 * @param {Page} page
 */
async function timeSteps(page) {
  const tracker = page.locator("#tracker");
  const times = [];
  await finished(page);
  while (times.length < STEPS) {
    await press(page, "Run this fight");
    await page.locator("#starting[open], #tracker:visible").waitFor();
    if (!(await tracker.isVisible())) await press(page, /^Start fresh/);
    await step(page, "Roll all of the opening for me");
    for (
      let steps = 2;
      (await tracker.getAttribute("data-asks")) !== "nothing" && times.length < STEPS;
      steps++
    ) {
      await page.locator("#live-odds[data-fights='10000']").waitFor();
      const next = page
        .locator("#question")
        .locator(".usual, .ending .primary, button:text('Let the page')")
        .first();
      times.push(
        await timeUntil(next, `[data-steps="${steps}"] #live-odds:not([data-fights="0"])`),
      );
    }
    await press(page, "Back to the encounter");
  }
  return spread(times);
}

/**
 * The first encounter is stored again and again, with the same party.
 * @param {Page} page
 */
async function timeCampaign(page) {
  const folk = Array.from({ length: PROFILES }, (_, at) => character(`Pirate ${at}`, 1 + (at % 5)));
  const began = performance.now();
  await choose(page, "folk.json", JSON.stringify(folk));
  await buttonNamed(page, "Just imported").waitFor();
  const imported = performance.now() - began;
  await press(page, "Done", "Keep this party for other encounters");
  await source(page);
  await page.evaluate((count) => {
    const save = JSON.parse(
      localStorage.getItem(localStorage.getItem("longodds:open") ?? "") ?? "",
    );
    for (let at = 1; at < count; at++) {
      const copy = {
        ...save,
        name: `Copy ${at}`,
        source: save.source.replace("Reference fight", `Copy ${at}`),
      };
      localStorage.setItem(`longodds:encounter:copy${at}`, JSON.stringify(copy));
    }
  }, ENCOUNTERS);
  await page.reload();
  const started = await (
    await page.waitForFunction(
      () => document.querySelector("#verdict .verdict") && performance.now(),
    )
  ).jsonValue();
  const edits = await timeEdits(page, false);
  await finished(page);
  const opened = await timeUntil(buttonNamed(page, "Add to Adversaries"), "#listings .row");
  const searched = await timeUntil(box(page, "Search"), "#listings .row", "pirates 1");
  await press(page, "Done");
  const listing = performance.now();
  const listed = await timeUntil(
    buttonNamed(page, "Campaign"),
    `#encounters .row:nth-of-type(${ENCOUNTERS})`,
  );
  await page
    .locator("#encounters .glance b")
    .nth(ENCOUNTERS - 1)
    .waitFor();
  const judged = performance.now() - listing;
  const times = Object.entries({ imported, started, opened, searched, listed, judged });
  return `edits ${edits}; ${times.map(([what, time]) => `${what} ${Number(time).toFixed(0)} ms`).join(", ")}`;
}

/**
 * Milliseconds from pressing a button to the end of the frame that shows results in `state`.
 * @param {Page} page
 * @param {string} label
 * @param {"sharpening" | "done"} state
 * @returns {Promise<number>}
 */
function timePress(page, label, state) {
  return page.getByLabel(label, { exact: true }).evaluate((button, state) => {
    const results = /** @type {HTMLElement} */ (document.getElementById("results"));
    const began = performance.now();
    let restarted = false;
    return new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        restarted ||= results.dataset.state === "waiting";
        if (!restarted || ![state, "done"].includes(results.dataset.state ?? "")) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
      });
      watcher.observe(results, { attributeFilter: ["data-state"] });
      /** @type {HTMLElement} */ (button).click();
    });
  }, state);
}

/**
 * @param {Page} page
 * @param {boolean} interrupting whether each edit comes while the last is still being played
 */
async function timeEdits(page, interrupting) {
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await (interrupting ? page.waitForTimeout(60) : finished(page));
    times.push(
      await timePress(page, `${edit % 2 ? "De" : "In"}crease Troopers group size`, "sharpening"),
    );
  }
  return spread(times);
}

/**
 * Whole runs on one worker, with the charts redrawn as usual, in turn with runs on one thread.
 * @param {Page} page
 */
async function timeRuns(page) {
  await page.addInitScript("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })");
  await page.reload();
  await page.locator("#fights").selectOption(String(FIGHTS));
  const inPage = [];
  const native = [];
  for (let run = 0; run < RUNS; run++) {
    await timePress(page, "Increase Troopers group size", "sharpening");
    inPage.push(await timePress(page, "Decrease Troopers group size", "done"));
    native.push(runNatively(REFERENCE, ["--fights", String(FIGHTS), "--threads", "1"]).time);
  }
  const [ours, theirs] = [median(inPage), median(native)];
  const rate = (/** @type {number} */ time) => Math.round(FIGHTS / time).toLocaleString("en-US");
  return `${rate(ours)} fights/ms against ${rate(theirs)} native: ${(theirs / ours).toFixed(2)} times`;
}

const browser = await launch();
try {
  const load = loadavg()[0]?.toFixed(1);
  const { page } = await visit(browser);
  await openScenario(page, REFERENCE);
  console.log(`Chromium ${browser.version()}, load ${load} at the start`);
  console.log(`File:                     ${(statSync(PAGE).size / 1e6).toFixed(2)} MB`);
  console.log(`First estimate, at rest:  ${await timeEdits(page, false)}`);
  console.log(`First estimate, mid-run:  ${await timeEdits(page, true)}`);
  console.log(`One core:                 ${await timeRuns(page)}`);
  await page.context().close();
  const { page: fresh } = await visit(browser);
  for (const example of ["Docking bay", "Freighter escape", "Inquisitor"]) {
    await openExample(fresh, example);
    console.log(`Odds after a step, ${example}: ${await timeSteps(fresh)}`);
  }
  await openScenario(fresh, REFERENCE);
  console.log(`${PROFILES} profiles, ${ENCOUNTERS} encounters: ${await timeCampaign(fresh)}`);
} finally {
  await browser.close();
}
