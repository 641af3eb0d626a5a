// Fights run at the table. The figures here are worked from the rules and the sheets.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { REFERENCE, choose, openScenario } from "./browser.js";
import * as using from "./using.js";

const { box, openExample, press, step } = using;
const session = using.sessions();

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const member = (page, name) =>
  page.locator(".member", { has: page.getByText(name, { exact: true }) });

/** @type {(page: Page) => Promise<string | null>} */
const asks = (page) => page.locator("#tracker").getAttribute("data-asks");

/** @param {Page} page */
async function chance(page) {
  await page.locator("#live-odds[data-fights='10000']").waitFor();
  return Number((await page.locator("[data-odds=party_win]").innerText()).replace(/\D/g, ""));
}

/** @type {(page: Page, name: string, ruling: string, amount?: number) => Promise<void>} */
async function rule(page, name, ruling, amount) {
  await member(page, name).click();
  if (amount) await box(page, "Amount").fill(String(amount));
  await step(page, ruling);
  await page.locator("#rulings").waitFor({ state: "hidden" });
}

/** @type {(page: Page, order: string) => Promise<void>} */
async function begin(page, order) {
  await press(page, "Run this fight");
  await step(page, "Roll all of the opening for me");
  await press(page, "Type the order");
  await step(page, () => page.keyboard.type(`${order}\n`));
}

/**
 * Takes whatever is offered first, and enters `symbols` for every roll, until the fight is over.
 * @param {Page} page
 * @param {(heading: string) => string} symbols the keys for them
 */
async function playByHand(page, symbols) {
  const question = page.locator("#question");
  for (let kind = await asks(page); kind !== "nothing"; kind = await asks(page)) {
    const attacks = question.locator(".targets button");
    await step(page, async () => {
      if (kind === "roll")
        return page.keyboard.type(`${symbols(await question.locator("h2").innerText())}\n`);
      if (kind === "die") return page.keyboard.type("3\n");
      if (kind === "force") return press(page, "Roll for me");
      if (kind !== "turn")
        return question.locator("[data-first], button:not(.offers *)").first().click();
      if ((await attacks.count()) > 0) return attacks.first().click();
      return question.locator(".ending button").last().click();
    });
  }
}

session("a fight on foot: symbols, damage, minions, a critical, and its end", async (page) => {
  await openScenario(page, REFERENCE);
  await begin(page, "P P N N P P N");
  assert.deepEqual(await page.locator(".slots li").allInnerTexts(), [
    "PC",
    "PC",
    "NPC",
    "NPC",
    "PC",
    "PC",
    "NPC",
  ]);
  const pool = () => member(page, "Troopers 1").locator(".glyphs").getAttribute("aria-label");
  assert.equal(await pool(), "2 proficiency, 1 ability");

  // 10 + 2 successes, less soak 5, is 7: past one trooper's 5.
  await step(page, "Hired gun");
  await step(page, "Attack Troopers 1: Heavy blaster rifle");
  await press(page, /^Success/, /^Success/, /^Success/, /^Failure/);
  await step(page, "Enter 2 successes");
  await step(page, "End the turn");
  assert.match(await member(page, "Troopers 1").innerText(), /2 of 3 left[^]*Wounds 7\/15/);
  assert.equal(await pool(), "1 proficiency, 2 ability");

  await step(page, "Smuggler");
  await step(page, "Attack Sergeant: Heavy blaster pistol");
  await step(page, "11 damage");
  await step(page, "End the turn");
  assert.match(await member(page, "Sergeant").innerText(), /Wounds 6\/15/);

  // 9 + 1, less soak 3. 41 to 45 on the table is Bowled Over.
  await step(page, "Troopers 2");
  await step(page, "Attack Medic: Blaster rifle");
  await step(page, () => page.keyboard.type("saaa\n"));
  await step(page, "A critical");
  await step(page, () => page.keyboard.type("43\n"));
  await step(page, "End the turn");
  assert.match(
    await member(page, "Medic").innerText(),
    /Wounds 7\/12[^]*Strain 1\/13[^]*1 critical[^]*prone/i,
  );

  await playByHand(page, (heading) => (/^(Troopers|Sergeant)/.test(heading) ? "f" : "ssss"));
  await page.getByRole("heading", { name: "The party has won" }).waitFor();
  assert.equal(await chance(page), 100);

  await page.waitForFunction(() =>
    Object.entries(localStorage).some(
      ([key, text]) =>
        key.includes(":fight:") &&
        JSON.parse(text).log.steps.every((/** @type {any} */ it) => it.odds),
    ),
  );
  const file = String(await using.downloaded(page, () => press(page, "Download the log")));
  const log = JSON.parse(file);
  assert.deepEqual([log.longodds, log.format, log.outcome], ["fight log", 1, "party_win"]);
  assert.ok(
    log.steps.every((/** @type {any} */ it) => it.odds.party_win.low <= it.odds.party_win.value),
  );
  assert.equal(
    (await page.locator(".course polyline").getAttribute("points"))?.split(" ").length,
    log.steps.length,
  );
  const board = await page.locator("#members").innerText();
  await press(page, "Back to the encounter");
  await choose(page, "log.json", file);
  await page.getByRole("heading", { name: "The party has won" }).waitFor();
  assert.equal(await page.locator("#members").innerText(), board);
});

session("a fight in ships, with a squadron that joins it", async (page) => {
  await openExample(page, "Dogfight");
  await begin(page, "PPPNN");
  await press(page, "+ Add someone");
  await box(page, "Search").fill("tie");
  await press(page, "Add TIE fighter to the vehicles");
  await box(page, "Search").fill("tie");
  await step(page, "Add TIE pilot to the adversaries");
  assert.match(await member(page, "TIE pilot").innerText(), /aboard TIE fighter/);
  assert.equal(await page.locator(".slots li").count(), 6);
  // Armour 2 leaves 7 of 9, which is past one fighter's hull of 6.
  await rule(page, "TIE fighter 1", "Damage, less armour", 9);
  assert.match(await member(page, "TIEs 1").innerText(), /3 of 4 left/);
  await playByHand(page, (heading) => (heading.startsWith("Red") ? "ssssss" : "f"));
  await page.getByRole("heading", { name: "The party has won" }).waitFor();
  assert.equal(await page.locator("#members .foe .member:not(.out)").count(), 0);
});

session("the die that a ruling asks for can be typed at once", async (page) => {
  await openScenario(page, REFERENCE);
  await begin(page, "PPPPNNN");
  await rule(page, "Marauder", "Roll one");
  await step(page, () => page.keyboard.type("88\n"));
  assert.match(await member(page, "Marauder").innerText(), /Compromised/);
  assert.ok(await page.locator("#rulings").isHidden());
});

session("the game master overrules, adds and removes, and undoes it all", async (page) => {
  await openScenario(page, REFERENCE);
  await begin(page, "PPPPNNN");
  const [fresh, opening] = [await page.locator("#members").innerText(), await chance(page)];
  await rule(page, "Marauder", "Damage, less soak", 12);
  await rule(page, "Marauder", "Heal wounds", 2);
  await rule(page, "Marauder", "Staggered");
  assert.match(await member(page, "Marauder").innerText(), /Wounds 5\/18[^]*staggered/);
  await rule(page, "Hired gun", "Leaves");
  await member(page, "Sergeant").click();
  await page.getByText("Anything else").click();
  await step(page, () => using.type(page, "Sergeant soak", "9"));
  await using.type(page, "Sergeant agility", "44");
  await page.locator("#ruling-fault", { hasText: "44" }).waitFor();
  await press(page, "Close", "+ Add someone");
  await step(page, "Add Stormtrooper to the adversaries");
  assert.match(await member(page, "Sergeant").innerText(), /soak 9/);
  assert.match(await member(page, "Stormtrooper").innerText(), /3 of 3 left/);
  assert.ok((await chance(page)) < opening - 20);
  const ruled = await page.locator("#members").innerText();
  for (let undone = 0; undone < 6; undone++)
    await step(page, () => page.keyboard.press("Control+z"));
  assert.equal(await page.locator("#members").innerText(), fresh);
  assert.equal(await chance(page), opening);
  for (let redone = 0; redone < 6; redone++) await step(page, "Redo");
  assert.equal(await page.locator("#members").innerText(), ruled);
  await press(page, "Advise");
  assert.match(
    await page.locator(".advice").innerText(),
    /Best for the party first[^]*attacks[^]*% ±/,
  );
});

session("a closed tab loses nothing, even within a turn, and another tab follows", async (page) => {
  await openScenario(page, REFERENCE);
  await begin(page, "PPPPNNN");
  await step(page, "Medic");
  await step(page, "Attack Sergeant: Blaster pistol");
  const [context, address] = [page.context(), page.url()];
  await page.close();
  const [one, other] = [await context.newPage(), await context.newPage()];
  for (const tab of [one, other]) {
    await tab.goto(address);
    await tab.getByRole("heading", { name: "Medic → Sergeant" }).waitFor();
  }
  await step(one, "9 damage");
  await member(other, "Sergeant").getByText("Wounds 4/15").waitFor();
});

session(
  "the party carries its state into the day's next fight, or into any encounter",
  async (page) => {
    await openScenario(page, REFERENCE.replace("Reference fight", "Later"));
    await openScenario(page, REFERENCE);
    await press(page, "+ Another encounter, the same day");
    await using.addListed(page, "Encounter 2", "stormtrooper", "Stormtrooper");
    await press(page, "Run Encounter 1");
    await step(page, "Roll all of the opening for me");
    await rule(page, "Marauder", "Wounds", 9);
    for (const foe of ["Troopers 1", "Troopers 2", "Sergeant"]) await rule(page, foe, "Leaves");
    await press(page, "On to Encounter 2");
    await member(page, "Stormtrooper").waitFor();
    assert.match(await member(page, "Marauder").innerText(), /Wounds 9\/18/);
    await press(page, "Back to the encounter");
    await using.openSaved(page, "Later");
    await press(page, "Run this fight", /^Carry on from Reference fight: Encounter 1/);
    await member(page, "Sergeant").waitFor();
    assert.match(await member(page, "Marauder").innerText(), /Wounds 9\/18/);
  },
);

session(
  "a second wave joins a fight that was won; a renamed PC keeps its wounds, and a new one is named",
  async (page) => {
    await using.newEncounter(page, "First");
    await press(page, "Run this fight");
    await step(page, "Roll all of the opening for me");
    await rule(page, "Bruiser", "Wounds", 9);
    await rule(page, "Stormtrooper", "Leaves");
    await press(page, "+ Add someone");
    await step(page, "Add Wampa to the adversaries");
    assert.equal(await asks(page), "claim");
    await rule(page, "Wampa", "Leaves");
    await press(page, "Back to the encounter", /^Bruiser/);
    await using.type(page, "Bruiser name", "Grakk");
    await press(page, "Add to Party", "Blank character", "Run this fight", /^Carry on from First/);
    await member(page, "Grakk").getByText("Wounds 9/18").waitFor();
    assert.match(
      await page.locator("#question .caution").innerText(),
      /nothing is carried over: New character\./,
    );
  },
);

session("a fight under way stays with its encounter when the day is reordered", async (page) => {
  await openExample(page, "Street to orbit");
  await press(page, "Run Landing pad");
  await step(page, "Roll all of the opening for me");
  await press(page, "Back to the encounter", "Move Landing pad later", "Run The rings");
  await page.getByRole("heading", { name: "Street to orbit: The rings" }).waitFor();
  await press(page, "Back to the encounter", "Run Landing pad", /^Go on with it/);
  await page.getByRole("heading", { name: "Street to orbit: Landing pad" }).waitFor();
});
