// What each release's page stored opens whole in today's. The files never change. No simulated
// figure is asserted, nor any value from the catalogue, since a later version may correct either.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, choose, openScenario } from "./browser.js";
import * as using from "./using.js";

const { box, openSaved, press, source, stored, toasted, turnTo } = using;
const session = using.sessions();

const RELEASES = join(ROOT, "tests/released");
/** Release 0.1 kept only encounters, and has this in place of a folder `page`. */
const FIRST = JSON.parse(readFileSync(new URL("made-by-0.1.0.json", import.meta.url), "utf8"));
/** The tables of a campaign's file, and what their records are called in storage. */
const KINDS = {
  encounters: "encounter",
  parties: "party",
  profiles: "profile",
  talents: "talents",
  fights: "fight",
};

/** @type {(page: Page, storage: Record<string, string>) => Promise<void>} */
async function comeBackWith(page, storage) {
  await page.evaluate((all) => Object.assign(localStorage, all) && null, storage);
  await page.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
  await page.reload();
  await page.locator("body:not(.loading)").waitFor();
}

/** @type {(page: Page, work: { source: string, seed: string, fights: number }) => Promise<void>} */
async function assertShows(page, work) {
  assert.equal(await source(page), work.source);
  assert.equal(await page.locator("#seed").inputValue(), work.seed);
  assert.equal(await page.locator("#fights").inputValue(), String(work.fights));
}

/** @type {(page: Page, name: string, fragment: string) => Promise<void>} */
async function follow(page, name, fragment) {
  await page.evaluate((fragment) => (location.hash = fragment), fragment);
  await toasted(page, `Opened “${name}”`);
}

/** @type {(page: Page, key: string) => Promise<string | null>} */
const storedAt = (page, key) => page.evaluate((key) => localStorage.getItem(key), key);

/** @type {(page: Page, log: { steps: unknown[] }) => Promise<void>} */
const tracks = (page, { steps }) =>
  page.locator(`#tracker[data-steps="${steps.length - 1}"]`).waitFor();

/**
 * Uses every record of the campaign that freeze.js made. It begins and ends with no dialog open.
 * @param {Page} page
 * @param {Record<string, Record<string, any>>} campaign
 */
async function assertWhole(page, campaign) {
  const all = (/** @type {string} */ table) => Object.values(campaign[table]);
  for (const save of all("encounters")) {
    await openSaved(page, save.name);
    await assertShows(page, save);
    assert.equal(await page.locator("#blocked").isVisible(), save.name === "Half made");
    for (const { label, typed } of save.mistakes) {
      if (!(await box(page, label).isVisible())) await press(page, /^Brannock/);
      assert.equal(await box(page, label).inputValue(), typed);
    }
  }
  for (const [table, kind] of Object.entries(KINDS)) {
    assert.notEqual(all(table).length, 0, table);
    // Talents from a file are merged with those that are there.
    if (table === "talents") continue;
    for (const [id, record] of Object.entries(campaign[table])) {
      const kept = JSON.parse(String(await storedAt(page, `longodds:${kind}:${id}`)));
      // `own` may name a talent once for each of its tables.
      assert.deepEqual(
        { ...kept, own: new Set(kept.own) },
        { ...record, own: new Set(record.own) },
      );
    }
  }

  for (const { name, isOver, log } of all("fights")) {
    await press(page, "Campaign");
    await turnTo(page, "Fights");
    await page.locator("#fought .title", { hasText: name }).click();
    await tracks(page, log);
    assert.equal((await page.locator("#tracker").getAttribute("data-asks")) === "nothing", isOver);
    await press(page, "Back to the encounter");
  }

  // The party is still shared, and the profiles and the talents are still offered.
  await openSaved(page, "Toll gate");
  await press(page, /^Dorn/);
  await using.type(page, "Dorn soak", "14");
  await press(page, /^Dorn/);
  await using.addListed(page, "Adversaries", "brannock", "Brannock");
  await press(page, /^Brannock/);
  await using.type(page, "Add a talent", "Gloat");
  assert.match(await source(page), /name = "Gloat",?\swhen = "attacking"/);
  await openSaved(page, "Café Ωmega");
  assert.match(await source(page), /name = "Dorn"[^[]*soak = 14/);
}

session("the saves that 0.1.0's page made open whole, and are not rewritten", async (page) => {
  await comeBackWith(page, FIRST.storage);
  assert.equal(await page.title(), "Cantina brawl · Long Odds");
  const saves = Object.entries(FIRST.storage).filter(([key]) => key !== "longodds:open");
  for (const [key, text] of saves) {
    const save = JSON.parse(text);
    await openSaved(page, save.name);
    await assertShows(page, save);
    assert.equal(await page.locator("#blocked").isVisible(), save.name === "Half made");
    assert.equal(await storedAt(page, key), text);
  }
  assert.equal(saves.length, 6);
});

session("the links that 0.1.0's page made open whole", async (page) => {
  for (const link of FIRST.links) {
    await follow(page, link.name, link.fragment);
    await assertShows(page, link);
  }
  assert.equal((await stored(page, "encounter")).length, 6);
});

const later = readdirSync(RELEASES).filter((release) => release !== "0.1");
assert.ok(later.includes("0.2"));

for (const release of later) {
  /** @type {(name: string) => string} */
  const read = (name) => readFileSync(join(RELEASES, release, "page", name), "utf8");
  const campaign = JSON.parse(read("campaign.json"));
  /** @type {(table: string, name: string) => any} */
  const named = (table, name) => Object.values(campaign[table]).find((it) => it.name === name);

  session(`the browser's storage from ${release} opens whole, within a turn`, async (page) => {
    await comeBackWith(page, JSON.parse(read("storage.json")));
    await tracks(page, named("fights", "Café Ωmega").log);
    await page.getByRole("heading", { name: "Kessa → Vex" }).waitFor();
    await press(page, "Back to the encounter", "Campaign");
    await turnTo(page, "Talents");
    assert.equal(await box(page, "Your talents as TOML").inputValue(), campaign.talents.own.typed);
    await press(page, "Close");
    await assertWhole(page, campaign);
  });

  session(`a campaign that ${release} exported is restored whole`, async (page) => {
    await choose(page, "campaign.json", read("campaign.json"));
    await toasted(page, "The campaign is restored.");
    assert.doesNotMatch(await page.locator(".toast").innerText(), /could not be read/);
    await press(page, "Close");
    await assertWhole(page, campaign);
  });

  session(`a fight's log from ${release} comes to the same end`, async (page) => {
    await choose(page, "log.json", read("log.json"));
    await tracks(page, JSON.parse(read("log.json")));
    await page.getByRole("heading", { name: "The party has won" }).waitFor();
    const members = await page.locator("#members .member").allInnerTexts();
    const end = JSON.parse(read("log-end.json"));
    assert.equal(members.length, end.length);
    for (const [at, { name, wounds, strain }] of end.entries()) {
      assert.match(members[at], new RegExp(`^${name}[^]*Wounds ${wounds}/`));
      if (strain !== undefined) assert.match(members[at], new RegExp(`Strain ${strain}/`));
    }
  });

  session(`the links and the scenario's file that ${release} made open whole`, async (page) => {
    await openScenario(page, read("scenario.toml"));
    await assertShows(page, named("encounters", "Toll gate"));
    for (const [name, fragment] of Object.entries(JSON.parse(read("links.json")))) {
      await follow(page, name, fragment);
      await assertShows(page, named("encounters", name));
    }
  });
}
