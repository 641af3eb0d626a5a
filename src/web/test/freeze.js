// Uses the page as a game master would, and writes all that it stores to the folder of a release.
// scripts/freeze-release runs this, and released.test.js reads the files.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { choose, launch, openScenario, visit } from "./browser.js";
import * as using from "./using.js";

const { box, press, step, type } = using;
const folder = process.argv[2];
const browser = await launch();
const { page } = await visit(browser);

const GLOAT = '[[talents]]\nname = "Gloat"\nwhen = "attacking"\ngives = { boost = 1 }\n';

/** @type {(name: string) => string} */
const read = (name) => readFileSync(join(folder, name), "utf8");
/** @type {(name: string, content: string | Buffer) => void} */
const write = (name, content) => writeFileSync(join(folder, name), content);
/** @type {(name: string, value: unknown) => void} */
const writeJson = (name, value) => write(name, `${JSON.stringify(value, null, 1)}\n`);
/** @type {(name: string) => Promise<void>} */
const tap = (name) =>
  page.locator(".member", { has: page.getByText(name, { exact: true }) }).click();

/** @param {string[]} presses buttons by name, or keys if they end with a new line */
async function steps(...presses) {
  for (const it of presses) await step(page, it.endsWith("\n") ? () => page.keyboard.type(it) : it);
}

/** @type {(name: string, ruling: string, amount?: number) => Promise<void>} */
async function rule(name, ruling, amount) {
  await tap(name);
  if (amount) await box(page, "Amount").fill(String(amount));
  await step(page, ruling);
  await page.locator("#rulings").waitFor({ state: "hidden" });
}

/** @param {string} ruling */
async function overrule(ruling) {
  await press(page, "Overrule…");
  await step(page, ruling);
  await page.locator("#rulings").waitFor({ state: "hidden" });
}

/** @param {number} value */
async function d100(value) {
  await box(page, "What the d100 showed").fill(String(value));
  await steps("Enter");
}

/** @param {string} order */
async function open(order) {
  await steps("Roll all of the opening for me");
  await press(page, "Type the order");
  await steps(`${order}\n`);
}

function oddsKnown() {
  return page.locator("#live-odds[data-fights='10000']").waitFor();
}

/** Everyone's wounds and strain, as the board shows them. */
async function harmTaken() {
  const members = await page.locator("#members .member").all();
  return Promise.all(
    members.map(async (member) => {
      const text = await member.innerText();
      const [wounds, strain] = [/Wounds (\d+)/, /Strain (\d+)/].map((it) => it.exec(text)?.[1]);
      const name = await member.locator("strong").innerText();
      return { name, wounds: Number(wounds), strain: strain && Number(strain) };
    }),
  );
}

/** A party, profiles, talents, and encounters that have every optional field between them. */
async function prepare() {
  await choose(page, "mine.toml", GLOAT);
  await using.toasted(page, "1 talent");
  await choose(
    page,
    "folk.json",
    JSON.stringify(["Brannock", "Vex"].map((it) => using.character(it))),
  );
  await press(page, "Done");
  await openScenario(page, read("study.toml"));
  await press(page, "Keep this party for other encounters");
  await type(page, "seed", "9007199254740993001");
  await page.locator("#fights").selectOption("10000");

  await press(page, "Campaign", "New encounter", "I’ll pick my own");
  await using.addListed(page, "Adversaries", "vex", "Vex");
  await type(page, "Encounter name", "Café Ωmega");
  await press(page, /^Vex/);
  await type(page, "Add a talent", "Gloat");

  await press(page, "Campaign", "New encounter", "I’ll pick my own");
  await using.addListed(page, "Adversaries", "brannock", "Brannock");
  await type(page, "Encounter name", "Half made");
  await press(page, /^Brannock/);
  await type(page, "Brannock agility", "44");

  await openScenario(page, read("every-key.toml"));
  await type(page, "seed", "77");
}

/** Every roll that matters is entered, and no one is from the catalogue. */
async function fightToTheEnd() {
  await using.openSaved(page, "Toll gate");
  await press(page, "Run this fight");
  await open("PNPN");
  await steps("Kessa", "Attack Thugs: Pistol", "ss\n", "End the turn");
  await steps("Boss", "Attack Dorn: Carbine", "saaa\n", "A critical", "43\n", "End the turn");
  await steps("Dorn");
  await overrule("Another manoeuvre");
  await overrule("Another action");
  await steps("Attack Boss: Rifle", "11 damage", "End the turn", "Skip the slot");

  await rule("Kessa", "Damage, less soak", 8);
  await rule("Kessa", "Heal wounds", 2);
  await rule("Kessa", "Strain", 4);
  await rule("Dorn", "Heal the worst");
  for (const ruling of ["Staggered", "Immobilised", "Disoriented", "Prone", "In cover", "Setback"])
    await rule("Thugs", ruling);
  await rule("Thugs", "Long");
  await rule("Boss", "Roll one");
  await d100(3);
  await overrule("+1 dark");

  await tap("Boss");
  await page.getByText("Anything else").click();
  await step(page, () => type(page, "Boss soak", "6"));
  await press(page, "Close", "+ Add someone");
  await box(page, "Search").fill("brannock");
  await steps("Add Brannock to the adversaries");
  await rule("Boss", "Damage, less soak", 9);
  await rule("Brannock", "Wounds", 14);
  await d100(43);
  await rule("Thugs", "Leaves");
  await rule("Boss", "Dies");
  await oddsKnown();
  write("page/log.json", await using.downloaded(page, () => press(page, "Download the log")));
  writeJson("page/log-end.json", await harmTaken());
  await steps("Catch breath and patch up");
  while ((await page.locator("#tracker").getAttribute("data-asks")) === "roll") await steps("s\n");
  await press(page, "Back to the encounter");
}

/** The page plays some turns of a fight between ships. */
async function fightInShips() {
  await openScenario(page, read("saved/in-ships.toml"));
  await press(page, "Run this fight", /^Start fresh/);
  for (let turn = 0; turn < 3; turn++) await steps("Let the page play it");
  await press(page, "Back to the encounter");
}

/** The party carries on from its first fight, and the tab is left with a roll to be made. */
async function stopWithinATurn() {
  await using.openSaved(page, "Café Ωmega");
  await press(page, "Run this fight", /^Carry on from Toll gate/);
  await open("PPN");
  await steps("Kessa", "Attack Vex: Pistol");
  await oddsKnown();
}

async function share() {
  /** @type {Record<string, string>} */
  const links = {};
  for (const name of ["Toll gate", "Café Ωmega", "Every key"]) {
    await using.openSaved(page, name);
    links[name] = new URL(await using.shareLink(page)).hash.slice(1);
  }
  writeJson("page/links.json", links);
  await using.openSaved(page, "Toll gate");
  write("page/scenario.toml", await using.download(page, "scenario"));
  const save = (await using.stored(page, "encounter")).find(({ name }) => name === "Toll gate");
  write("page-save.json", JSON.stringify(save));
  write("page-link.txt", `${links["Toll gate"]}\n`);
}

async function mistypeATalent() {
  await press(page, "Campaign");
  await using.turnTo(page, "Talents");
  await box(page, "Your talents as TOML").fill(GLOAT.replace("boost", "bost"));
  await page.locator("#talents .mistake").waitFor();
  await press(page, "Close");
}

try {
  mkdirSync(join(folder, "page"), { recursive: true });
  await prepare();
  await fightToTheEnd();
  await fightInShips();
  await share();
  await mistypeATalent();
  await stopWithinATurn();
  writeJson("page/storage.json", await page.evaluate(() => ({ ...localStorage })));
  await press(page, "Back to the encounter", "Campaign");
  write("page/campaign.json", await using.downloaded(page, () => press(page, "Export it all")));
} finally {
  await browser.close();
}
