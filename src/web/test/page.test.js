// The built page, used as a game master would use it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import * as browsing from "./browser.js";
import {
  character,
  download,
  press,
  sessions,
  shareLink,
  source,
  toasted,
  turnTo,
  type,
} from "./using.js";

const { PAGE, REFERENCE, ROOT, choose, finished, openScenario, runNatively } = browsing;
const CHARACTER = JSON.stringify([character()]);
const session = sessions();

session("import, resize, tune, reload, share and download", async (page, browser) => {
  await openScenario(page, REFERENCE);
  await choose(page, "kessa.json", CHARACTER);
  await press(page, "Add Kessa Vorn to the party");
  await press(page, "Done");
  await finished(page);
  assert.match(await page.locator(".risk").innerText(), /Kessa Vorn/);

  const before = await page.locator(".sentence").first().innerText();
  await press(page, "Decrease Troopers group size");
  await press(page, "Decrease Troopers group size");
  await finished(page);
  assert.match(await source(page), /size = 1\n/);
  assert.notEqual(await page.locator(".sentence").first().innerText(), before);
  assert.notEqual(await page.locator("#verdict .verdict b").innerText(), "Daunting");

  await press(page, "Make it Daunting");
  await page.locator(".toast", { hasText: "has been changed" }).waitFor();
  await finished(page);
  assert.equal(await page.locator("#verdict .verdict b").innerText(), "Daunting");

  const tuned = await source(page);
  await page.reload();
  await finished(page);
  assert.equal(await source(page), tuned);

  const friend = await browsing.visit(browser, {}, await shareLink(page));
  assert.equal(await source(friend.page), tuned);
  const summary = await download(friend.page, "summary.csv");
  assert.match(String(summary), /^scenario,seed,fights,.*\nReference fight,1,100000,Daunting,/);
  assert.deepEqual(summary, await download(page, "summary.csv"));
  assert.equal(String(await download(page, "scenario")), tuned);
  assert.deepEqual(friend.complaints, []);
  await friend.page.context().close();
});

session("its files are the command line's, byte for byte", async (page) => {
  await openScenario(page, REFERENCE);
  // More than a script's numbers can hold.
  const seed = "9007199254740993";
  await type(page, "seed", seed);
  await page.locator("#fights").selectOption("10000");
  const { files } = runNatively(REFERENCE, ["--fights", "10000", "--seed", seed]);
  for (const [name, bytes] of files) assert.ok(bytes.equals(await download(page, name)), name);
});

session(
  "a saved fight plays as on the command line, and its state is in the forms",
  async (page) => {
    const saved = browsing.saveFight(REFERENCE, 3);
    await openScenario(page, saved);
    await page.locator("#fights").selectOption("10000");
    const { files } = runNatively(saved, ["--fights", "10000"]);
    for (const [name, bytes] of files) assert.ok(bytes.equals(await download(page, name)), name);

    const card = page.locator(".party .card").first();
    await card.locator("button.title").click();
    await card.locator("summary", { hasText: "At the start" }).click();
    await card.getByText("In a fight under way").click();
    const staggered = card.getByLabel(/ start staggered$/);
    await staggered.fill("2");
    await staggered.press("Enter");
    assert.match(await source(page), /staggered = 2\b/);
    const values = await card
      .locator("input")
      .evaluateAll((all) => all.map((it) => /** @type {HTMLInputElement} */ (it).value));
    assert.doesNotMatch(values.join(), /object Object/);
  },
);

session("every example plays as it does on the command line", async (page) => {
  const bundled = readdirSync(join(ROOT, "scenarios")).filter((name) => name.endsWith(".toml"));
  const examples = await page.locator("#examples button").all();
  assert.equal(examples.length, bundled.length);
  for (const example of examples) {
    await press(page, "Campaign");
    await turnTo(page, "Examples");
    await example.click();
    await source(page);
    await page.locator("#fights").selectOption("10000");
    const { files } = runNatively(await source(page), ["--fights", "10000"]);
    assert.equal(String(await download(page, "summary.csv")), String(files.get("summary.csv")));
  }
});

session("an encounter is built from nothing with the catalogue and the forms", async (page) => {
  await press(page, "Campaign", "New encounter", "I’ll pick my own");
  await page.locator("#blocked").waitFor();
  await press(page, "Add to Party");
  await press(page, "Add Starting party to the party");
  await press(page, "Done");
  await press(page, "Add to Adversaries");
  await page.getByLabel("Search").fill("stormtr");
  await press(page, "Add Stormtrooper to the adversaries");
  await press(page, "Done");
  await press(page, "Short");
  await press(page, /^Smuggler/);
  await type(page, "Smuggler soak", "7");
  await type(page, "Add a talent", "Dodge 2");
  await type(page, "Smuggler Blaster pistol damage", "11");
  await page.getByLabel("tactics adversaries").selectOption("ruthless");
  await page.getByText("House rules").first().click();
  await page.getByLabel("rules autofire", { exact: true }).selectOption("cost_3");
  await finished(page);
  const text = await source(page);
  for (const part of ['"short"', "soak = 7", "Dodge 2", "damage = 11", "ruthless", "cost_3"]) {
    assert.ok(text.includes(part), `${part} is not in ${text}`);
  }
  assert.match(await page.locator(".facts").innerText(), /autofire = cost_3/);
  await page.locator("#undo").click();
  assert.doesNotMatch(await source(page), /cost_3/);
});

session(
  "a verdict is provisional while something that could matter is not played",
  async (page) => {
    await openScenario(page, REFERENCE);
    await press(page, /^Troopers/);
    await type(page, "Add a talent", "Assault Drop");
    await finished(page);
    assert.match(await page.locator(".facts").innerText(), /Cannot matter here: Assault Drop/);
    assert.doesNotMatch(await page.locator("#verdict").innerText(), /provisional/i);

    await type(page, "Add a talent", "Gloat");
    await finished(page);
    const doubt = /^Provisional: probably harder \(Troopers not fully played\).*Gloat/;
    assert.match(await page.locator("#verdict .headline").innerText(), /provisional/);
    assert.match(await page.locator("#verdict .provisional").innerText(), doubt);
    assert.match((await page.locator("#announcer").textContent()) ?? "", /, provisional: /);
    await turnTo(page, "Balance");
    await press(page, "Compare splits");
    assert.match(await page.locator("#findings .provisional").innerText(), doubt);

    await press(page, "Remove Gloat");
    await finished(page);
    assert.doesNotMatch(await page.locator("#verdict").innerText(), /provisional/i);
  },
);

session("a redraw keeps what is being typed", async (page) => {
  await openScenario(page, REFERENCE);
  await press(page, /^Troopers/);
  const soak = page.getByLabel("Troopers soak", { exact: true });
  await soak.fill("9");
  await page.getByRole("button", { name: "Short", exact: true }).dispatchEvent("click");
  assert.match(await source(page), /range = "short"/);
  assert.equal(await soak.inputValue(), "9");
  await soak.press("Enter");
  await source(page);
  await soak.press("ArrowUp");
  assert.match(await source(page), /soak = 10/);
  assert.ok(await soak.evaluate((input) => input === document.activeElement));
});

session("a fault in the TOML is shown at its line, and no odds are", async (page) => {
  await turnTo(page, "TOML");
  await page.locator("#source").fill(REFERENCE.replace("agility = 4", "agillity = 4"));
  await page.locator("#lines .fault", { hasText: "agillity = 4" }).waitFor();
  assert.match(await page.locator("#faults").innerText(), /Line \d+.*did you mean `agility`/);
  assert.equal(await page.locator("#verdict").isVisible(), false);
  await page.locator("#source").fill(REFERENCE);
  await finished(page);
  assert.equal(await page.locator("#faults li").count(), 0);
});

session("splits and single changes are compared, and one is applied", async (page) => {
  await openScenario(page, REFERENCE);
  await turnTo(page, "Balance");
  await press(page, "Compare splits");
  await page.locator("#findings tr", { hasText: "5+1" }).getByRole("button").click();
  assert.match(await source(page), /split = \[5, 1\]/);
  await press(page, "See what matters most");
  await page.locator("#findings tr", { hasText: /soak/ }).first().waitFor();
  await press(page, "Short");
  await page.getByText("has changed since").waitFor();
});

session("a split in a day changes the chosen encounter's minions alone", async (page) => {
  /** @param {string} name */
  const encounter = (name) =>
    `[[encounters]]\nname = "${name}"\n[[encounters.adversaries]]\nname = "Guards"\nfrom = "Security guard"\nsize = 2\ncount = 2\n`;
  await openScenario(
    page,
    `party = "starting"\nrange = "short"\n${encounter("Gate")}${encounter("Cells")}`,
  );
  await turnTo(page, "Balance");
  await page.getByLabel("minions to split").selectOption("Cells: Guards");
  await press(page, "Compare splits");
  await page.locator("#findings tr", { hasText: "3+1" }).getByRole("button").click();
  await toasted(page, "has been changed");
  const [gate, cells] = (await source(page)).split('name = "Cells"');
  assert.match(gate, /size = 2\ncount = 2/);
  assert.doesNotMatch(gate, /split/);
  assert.match(cells, /split = \[3, 1\]/);
});

session("a fight is stepped through by keyboard, with its dice drawn", async (page) => {
  await openScenario(page, REFERENCE);
  await finished(page);
  await turnTo(page, "Watch a fight");
  const steps = page.locator("#story .step:visible");
  await steps.waitFor();
  const fresh = await page.locator("#board").innerText();
  await page.locator("#forward").press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal(await steps.count(), 3);
  await press(page, "End");
  assert.ok((await page.locator("#story .roll:visible use[href='#s-ability']").count()) > 3);
  assert.notEqual(await page.locator("#board").innerText(), fresh);
});

session("names from a file and a link stay text", async (page) => {
  const name = "<img src=x onerror=alert(1)><b id=stray>&amp;'";
  const text = REFERENCE.replace(/"(Troopers|Reference fight|Vibro-ax)"/g, `"${name}"`);
  await openScenario(page, text);
  await page.goto(await shareLink(page));
  await page.locator(".toast", { hasText: name }).waitFor();
  await finished(page);
  for (const part of ["#forms", "#charts"]) {
    assert.ok((await page.locator(part).innerText()).includes(name), part);
  }
  await turnTo(page, "Watch a fight");
  await page.locator("#story .step").first().waitFor();
  await turnTo(page, "Balance");
  await press(page, "Compare splits");
  await page.locator("#findings table").first().waitFor();
  await press(page, "Run this fight", "Roll all of the opening for me", "Let the page play it");
  await page.locator("#members", { hasText: name }).waitFor();
  await press(page, "Back to the encounter", "Campaign");
  await page.locator("#encounters", { hasText: name }).waitFor();
  assert.equal(await page.locator("img, #stray").count(), 0);
});

session("a damaged link or file is explained, and the work stays", async (page) => {
  await type(page, "Encounter name", "Precious");
  const link = await shareLink(page);
  await page.goto("about:blank");
  await page.goto(link.slice(0, -20));
  await page.getByText("damaged or cut short").waitFor();
  await choose(page, "broken.json", CHARACTER.slice(0, 90));
  await toasted(page, "broken.json");
  assert.match(await source(page), /Precious/);
});

session("it works from a static host, as one file under 4 MB", async (_, browser) => {
  assert.ok(statSync(PAGE).size < 4_000_000);
  const server = createServer((_, response) => response.end(readFileSync(PAGE)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  try {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const { page, complaints } = await browsing.visit(browser, {}, `http://127.0.0.1:${port}/`);
    await finished(page);
    await page.context().close();
    assert.deepEqual(complaints, []);
  } finally {
    server.close();
  }
});
