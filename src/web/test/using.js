// What the browser tests do with the page, as a game master would do it.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch, visit } from "./browser.js";

/** An sw-adversaries profile. */
export function character(name = "Kessa Vorn", agility = 4) {
  return {
    name,
    type: "Nemesis",
    characteristics: {
      Brawn: 2,
      Agility: agility,
      Intellect: 2,
      Cunning: 3,
      Willpower: 2,
      Presence: 3,
    },
    derived: { soak: 3, wounds: 13, strain: 12 },
    skills: { "Ranged: Light": 2 },
    weapons: [
      { name: "Old pistol", skill: "Ranged: Light", damage: 7, critical: 3, range: "Medium" },
    ],
  };
}

/**
 * Starts a browser for a file of tests. `session` is a test with a fresh visitor, which fails on any
 * console error or network request.
 */
export function sessions() {
  /** @type {Browser} */
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  /** @type {(name: string, steps: (page: Page, browser: Browser) => Promise<void>, options?: BrowserContextOptions) => void} */
  return function session(name, steps, options) {
    test(name, async () => {
      const { page, complaints } = await visit(browser, options);
      try {
        await steps(page, browser);
        assert.deepEqual(complaints, []);
      } finally {
        await page.context().close();
      }
    });
  };
}

/** @type {(page: Page, name: string | RegExp) => import("playwright-core").Locator} */
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const box = (page, name) => page.getByLabel(name, { exact: true });

/** @type {(page: Page, ...names: (string | RegExp)[]) => Promise<void>} */
export async function press(page, ...names) {
  for (const name of names) await buttonNamed(page, name).click();
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const turnTo = (page, name) => page.getByRole("tab", { name }).click();

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const toasted = (page, text) => page.locator(".toast", { hasText: text }).waitFor();

/**
 * The encounter's text, once every change has been made and drawn.
 * @param {Page} page
 */
export async function source(page) {
  await page.locator("#results:not([aria-busy])").waitFor({ state: "attached" });
  await page.evaluate(() => new Promise((wake) => setTimeout(wake)));
  return page.locator("#source").inputValue();
}

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export async function type(page, label, text) {
  await box(page, label).fill(text);
  await box(page, label).press("Enter");
  await source(page);
}

/** @type {(page: Page, label: string, option: string) => Promise<void>} */
export async function pick(page, label, option) {
  await box(page, label).selectOption({ label: option });
  await source(page);
}

/** @type {(page: Page, action: () => Promise<unknown>) => Promise<Buffer>} */
export async function downloaded(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await file.path());
}

/** @type {(page: Page, name: string) => Promise<Buffer>} */
export async function download(page, name) {
  await press(page, "Download");
  const bytes = await downloaded(page, () => page.locator(`[data-file="${name}"]`).click());
  await page.keyboard.press("Escape");
  return bytes;
}

/** @param {Page} page */
export async function shareLink(page) {
  await press(page, "Share");
  await page.locator("#sharing").waitFor();
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** @type {(page: Page, name: string) => Promise<void>} */
export async function openExample(page, name) {
  await press(page, "Campaign");
  await turnTo(page, "Examples");
  await page.locator("#examples button", { hasText: new RegExp(`^${name}`, "i") }).click();
  await source(page);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export async function openSaved(page, name) {
  await press(page, "Campaign");
  await turnTo(page, "Encounters");
  await page.locator("#encounters .title", { has: page.getByText(name, { exact: true }) }).click();
  await source(page);
}

/** @type {(page: Page, list: string, query: string, label: string) => Promise<void>} */
export async function addListed(page, list, query, label) {
  await press(page, `Add to ${list}`);
  await box(page, "Search").fill(query);
  await buttonNamed(page, new RegExp(`^Add ${label} to the `))
    .first()
    .click();
  await toasted(page, "Added");
  await press(page, "Done");
  await source(page);
}

/**
 * Starts an encounter against stormtroopers, with the campaign's party or else a stock one.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function newEncounter(page, name) {
  await press(page, "Campaign", "New encounter");
  await page.locator("#suggester").waitFor();
  if (await page.getByText("First, who is the party?").isVisible())
    await press(page, /^Starting party/);
  await buttonNamed(page, "Suggest three").waitFor();
  await press(page, "I’ll pick my own");
  await addListed(page, "Adversaries", "stormtrooper", "Stormtrooper");
  await type(page, "Encounter name", name);
}

/** @type {(page: Page, text: string, selector?: string) => Promise<void>} */
export function paste(page, text, selector = "body") {
  return page.locator(selector).evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

/** @type {(page: Page, kind: string) => Promise<any[]>} */
export function stored(page, kind) {
  return page.evaluate(
    (prefix) =>
      Object.entries(localStorage).flatMap(([key, text]) =>
        key.startsWith(prefix) ? [JSON.parse(text)] : [],
      ),
    `longodds:${kind}:`,
  );
}

/**
 * Takes one step in the tracker, and waits for it to be drawn.
 * @type {(page: Page, action: string | RegExp | (() => Promise<unknown>)) => Promise<void>}
 */
export async function step(page, action) {
  // Until the tracker is shown, its count of steps is not this fight's.
  const steps = await page.locator("#tracker:visible").getAttribute("data-steps");
  await (typeof action === "function" ? action() : buttonNamed(page, action).first().click());
  await page.locator(`#tracker:not([data-steps="${steps}"])`).waitFor();
}

/**
 * What is wider than the screen, or than the panel, card or dialog that it is in.
 * @param {Page} page
 */
export function cutOff(page) {
  return page.evaluate(() => {
    const shown = [...document.querySelectorAll("body *:not(svg *, option, .unseen)")].filter(
      (it) => it.checkVisibility(),
    );
    const bursts = shown.filter((it) => {
      const frame = it.parentElement?.closest(".overflow, .panel, .card, dialog, td");
      const [own, limit] = [
        it.getBoundingClientRect(),
        frame?.getBoundingClientRect().right ?? innerWidth,
      ];
      const spills = it.matches("td, th, button") && it.scrollWidth > it.clientWidth + 1;
      return (
        own.width > 0 && (own.right > Math.min(limit, innerWidth) + 1 || own.left < -1 || spills)
      );
    });
    return bursts
      .slice(0, 5)
      .map((it) => `${it.tagName}.${it.getAttribute("class")} ${it.textContent?.slice(0, 40)}`);
  });
}
