// How soon the page answers an edit, how fast it plays beside the native program, and its size.

/** @import { Page } from "playwright-core" */
import { statSync } from "node:fs";
import { loadavg } from "node:os";
import { PAGE, REFERENCE, finished, launch, openScenario, runNatively, visit } from "./browser.js";

/** With --quick it only shows that the benchmark runs. */
const QUICK = process.argv.includes("--quick");
const [EDITS, RUNS, FIGHTS] = QUICK ? [2, 1, 10_000] : [20, 3, 1_000_000];

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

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
      await timePress(page, `${edit % 2 ? "De" : "In"}crease Troopers size`, "sharpening"),
    );
  }
  return `median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`;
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
    await timePress(page, "Increase Troopers size", "sharpening");
    inPage.push(await timePress(page, "Decrease Troopers size", "done"));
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
} finally {
  await browser.close();
}
