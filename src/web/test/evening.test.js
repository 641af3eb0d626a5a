// The main paths in Chromium and in Firefox, by touch alone and by keyboard alone. Playwright drives
// only its own build of Firefox, so these use Puppeteer.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { PAGE, PATIENCE_MS, SETTING, program } from "./browser.js";

const BROWSERS = {
  Chromium: () =>
    launch({
      executablePath: program("chromium"),
      args: ["--no-sandbox", "--disable-gpu", "--disable-quic"],
    }),
  Firefox: () => launch({ browser: "firefox", executablePath: program("firefox") }),
};
/** More stops than the page has. */
const MOST_TABS = 400;

/**
 * The control whose name begins so, once it can be used.
 * @param {Page} page
 * @param {string} name
 */
async function control(page, name) {
  const found = await page.waitForFunction(
    (name) => {
      const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      const usable = [...within.querySelectorAll(":is(button, input):not(:disabled)")].filter(
        (it) => it.checkVisibility(),
      );
      return (
        !document.querySelector("[aria-busy]") &&
        usable.find((it) => (it.getAttribute("aria-label") ?? it.textContent).startsWith(name))
      );
    },
    {},
    name,
  );
  return /** @type {import("puppeteer-core").ElementHandle<HTMLElement>} */ (found);
}

/** @type {Record<string, (page: Page, name: string, text?: string) => Promise<void>>} */
const HANDS = {
  async touch(page, name, text) {
    const it = await control(page, name);
    await it.evaluate((it) => it.scrollIntoView({ block: "center" }));
    // Any sooner, and two taps in one place would be a double tap.
    await new Promise((wake) => setTimeout(wake, 500));
    await it.tap();
    if (text) await it.evaluate((it) => /** @type {HTMLInputElement} */ (it).select());
    if (text) await page.keyboard.type(text);
  },
  async keyboard(page, name, text) {
    const it = await control(page, name);
    // Whether the focus is on it (0), before it (1) or after it (-1).
    const way = () =>
      it.evaluate((it) =>
        it === document.activeElement
          ? 0
          : it.compareDocumentPosition(document.activeElement ?? it) &
              Node.DOCUMENT_POSITION_PRECEDING
            ? 1
            : -1,
      );
    for (let [tabs, to] = [0, await way()]; to !== 0; to = await way()) {
      assert.ok(tabs++ < MOST_TABS, `Tab does not reach ${name}`);
      if (to < 0) await page.keyboard.down("Shift");
      await page.keyboard.press("Tab");
      if (to < 0) await page.keyboard.up("Shift");
    }
    await (text ? page.keyboard.type(text) : page.keyboard.press("Enter"));
  },
};

/**
 * @param {Page} page
 * @param {(name: string, text?: string) => Promise<void>} use
 */
async function runEvening(page, use) {
  /** @type {(selector: string, text: string) => Promise<unknown>} */
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) =>
        [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text)),
      {},
      selector,
      text,
    );
  const step = async (/** @type {string} */ name) => {
    // Until the tracker is shown, its count of steps is not this fight's.
    await page.waitForSelector("#tracker", { visible: true });
    const steps = await page.$eval("#tracker", (it) => it.getAttribute("data-steps"));
    await use(name);
    await page.waitForSelector(`#tracker:not([data-steps="${steps}"])`);
  };
  await page.goto(pathToFileURL(PAGE).href);
  for (const name of [
    "Campaign",
    "New encounter",
    "Starting party",
    "I’ll pick my own",
    "Add to Adversaries",
  ])
    await use(name);
  await use("Search", "stormtroopers");
  for (const name of ["Add Stormtrooper to", "Done"]) await use(name);
  await use("Stormtrooper group size", "2");
  await use("Encounter name", "Checkpoint");
  await use("Campaign");
  await shows("#encounters .row", "Checkpoint");
  await shows("#encounters .row", "won");
  await page.reload();
  await shows("#verdict", "The party wins");

  await use("Run this fight");
  await step("Roll all of the opening");
  await use("Type the order");
  await use("The slots in order", "PPPPN");
  for (const name of ["Use this order", "Soldier", "Attack Stormtrooper"]) await step(name);
  // The carbine's 9 and 2 successes, less soak 5, is 6: past one trooper's 5.
  await use("Success: 0");
  await use("Success: 1");
  await step("Enter 2 successes");
  await shows(".member", "1 of 2 left");
  await step("Undo");
  await shows(".member", "2 of 2 left");
  await step("Redo");
  await page.reload();
  await step("End the turn");
  for (const name of ["Smuggler", "Attack Stormtrooper", "12 damage", "End the turn"])
    await step(name);
  await shows("#question h2", "The party has won");
  await shows("[data-odds=party_win]", "100%");
}

for (const [browserName, start] of Object.entries(BROWSERS)) {
  for (const [handName, hand] of Object.entries(HANDS)) {
    test(`an encounter is made, kept and fought in ${browserName}, by ${handName}`, async () => {
      const browser = await start();
      try {
        const page = await browser.newPage();
        /** @type {unknown[]} */
        const errors = [];
        page.on("pageerror", (error) => errors.push(error));
        page.setDefaultTimeout(PATIENCE_MS);
        await page.evaluateOnNewDocument(SETTING);
        await page.setViewport({ width: 1024, height: 768, hasTouch: handName === "touch" });
        await runEvening(page, (name, text) => hand(page, name, text));
        assert.deepEqual(errors, []);
      } finally {
        await browser.close();
      }
    });
  }
}
