// Opens the built page in headless Chromium, for the tests, the benchmark and the screenshot.

/** @import { BrowserContextOptions, Browser, Page } from "playwright-core" */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PAGE = resolve(ROOT, process.env.LONGODDS_PAGE ?? "target/longodds.html");
export const REFERENCE = readFileSync(join(ROOT, "benches/scenarios/reference.toml"), "utf8");
export const PROGRAM = resolve(ROOT, process.env.LONGODDS ?? "target/release/longodds");

/** How long a test waits for the page. */
export const PATIENCE_MS = Number(process.env.LONGODDS_PATIENCE_MS ?? 120_000);

/** How long each request to the simulator is held up, to show a test that does not wait for its answer. */
const LAG_MS = Number(process.env.LONGODDS_LAG_MS ?? 0);

/** Runs before the page's own script. The tracker's dice then fall alike in every run. */
export const SETTING = `{
  let drawn = 0;
  crypto.getRandomValues = (all) => all.fill(++drawn);
  const { postMessage } = Worker.prototype;
  if (${LAG_MS} > 0)
    Worker.prototype.postMessage = function (message) {
      setTimeout(() => postMessage.call(this, message), ${LAG_MS});
    };
}`;

/** @param {"chromium" | "firefox"} name */
export function program(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}-esr`)]);
  const found = process.env[name.toUpperCase()] ?? places.find(existsSync);
  if (!found) throw new Error(`Put ${name} on PATH, or name it in ${name.toUpperCase()}.`);
  return found;
}

export function launch() {
  return chromium.launch({
    executablePath: program("chromium"),
    args: ["--disable-quic", "--disable-gpu"],
  });
}

/**
 * A visitor with nothing stored. `complaints` gathers console errors and network requests.
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function visit(browser, options = {}, address = pathToFileURL(PAGE).href) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
  /** @type {string[]} */
  const complaints = [];
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  context.on("weberror", (error) => complaints.push(String(error.error())));
  context.on("request", (request) => {
    const url = request.url().split("#")[0] ?? "";
    if (url !== address.split("#")[0] && !/^(blob|data):/.test(url)) complaints.push(url);
  });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(SETTING);
  const page = await context.newPage();
  await page.goto(address);
  await page.locator("body:not(.loading)").waitFor();
  return { page, complaints };
}

/**
 * Waits until every fight of the encounter has been played.
 * @param {Page} page
 */
export function finished(page) {
  return page.locator("#results[data-state=done]:not([aria-busy])").waitFor({ state: "attached" });
}

/**
 * Gives the page a file, as its file chooser would.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export function choose(page, name, text) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(text) };
  return page.locator("#chooser").setInputFiles(file);
}

/**
 * @param {Page} page
 * @param {string} source
 */
export async function openScenario(page, source) {
  await page.locator("#chooser").evaluate(() => (document.title = ""));
  await choose(page, "scenario.toml", source);
  await page.waitForFunction(() => document.title !== "");
}

/**
 * Runs a scenario with the command-line program.
 * @param {string} source
 * @param {string[]} flags
 * @returns the time taken in milliseconds, and the files written
 */
export function runNatively(source, flags) {
  const folder = mkdtempSync(join(tmpdir(), "longodds-"));
  try {
    writeFileSync(join(folder, "scenario.toml"), source);
    const began = performance.now();
    execFileSync(PROGRAM, ["run", "scenario.toml", "--out", ".", ...flags], {
      cwd: folder,
      stdio: "pipe",
    });
    const time = performance.now() - began;
    const names = ["summary.csv", "combatants.csv", "rounds.csv", "report.html"];
    return { time, files: new Map(names.map((name) => [name, readFileSync(join(folder, name))])) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * The first fight of a scenario after so many turns, as the command-line program saves it.
 * @param {string} source
 * @param {number} turns
 */
export function saveFight(source, turns) {
  const folder = mkdtempSync(join(tmpdir(), "longodds-"));
  try {
    writeFileSync(join(folder, "scenario.toml"), source);
    const flags = ["--until-turn", String(turns), "--save", "saved.toml"];
    execFileSync(PROGRAM, ["replay", "scenario.toml", ...flags], { cwd: folder, stdio: "pipe" });
    return readFileSync(join(folder, "saved.toml"), "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
