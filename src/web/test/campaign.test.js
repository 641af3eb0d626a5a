// What is kept: parties, profiles, talents and encounters, across reloads and tabs.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { REFERENCE, choose, finished, openScenario, runNatively, visit } from "./browser.js";
import * as using from "./using.js";

const {
  box,
  character,
  download,
  newEncounter,
  openSaved,
  press,
  source,
  stored,
  toasted,
  turnTo,
  type,
} = using;
const session = using.sessions();

/** @type {(page: Page) => Promise<string[]>} */
const listed = (page) => page.locator("#encounters strong").allInnerTexts();

/**
 * The chance of winning that the list gives each encounter.
 * @param {Page} page
 */
async function chances(page) {
  await press(page, "Campaign");
  await page.locator("#encounters:not(:has-text('Playing…'))").waitFor();
  const all = await page.locator("#encounters .glance").allInnerTexts();
  await press(page, "Close");
  return all.map((text) => Number(/won >?<?(\d+)%/.exec(text)?.[1]));
}

session("every encounter follows its party, and the list has their verdicts", async (page) => {
  for (const name of ["First", "Second"]) {
    await newEncounter(page, name);
    await type(page, "Stormtrooper groups", "4");
  }
  const before = await chances(page);
  await press(page, /^Soldier/);
  await type(page, "Soldier soak", "14");
  await type(page, "Soldier name", "Sarge");
  const after = await chances(page);
  assert.equal(after.length, 2);
  assert.ok(
    after.every((chance, at) => chance > Number(before[at]) + 5),
    `${before} to ${after}`,
  );
  await page.reload();
  await openSaved(page, "First");
  assert.match(await source(page), /name = "Sarge"[^[]*soak = 14/);
  assert.doesNotMatch(await source(page), /Soldier/);
  assert.equal((await stored(page, "party")).length, 1);
});

session("a newer export changes the party in every encounter", async (page) => {
  await press(page, "Campaign", "New encounter", /^My players’ own/);
  await choose(page, "kessa.json", JSON.stringify([character("Kessa", 3)]));
  await press(page, "Add Kessa to the party", "Done", "I’ll pick my own");
  await type(page, "Encounter name", "First");
  await newEncounter(page, "Second");
  await choose(page, "kessa.json", JSON.stringify([character("Kessa", 5)]));
  await press(page, "Use the new: Kessa");
  await toasted(page, "in all of its encounters");
  await press(page, "Done");
  for (const name of ["First", "Second"]) {
    await openSaved(page, name);
    assert.match(await source(page), /name = "Kessa"[^[]*agility = 5/);
  }
  assert.equal((await stored(page, "profile")).length, 1);
});

session("profiles and talents are there after a reload, and in another tab", async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await choose(page, "folk.json", JSON.stringify([character("Kessa"), character("Brannock")]));
  await press(page, "Done", "Campaign");
  await turnTo(page, "Talents");
  await box(page, "Talent’s name").fill("Gloat");
  await press(page, "Define it");
  await page.getByText("Defined Gloat").waitFor();
  await page.reload();
  for (const tab of [page, other]) {
    await using.addListed(tab, "Adversaries", "brannock", "Brannock");
    await press(tab, /^Brannock/);
    await type(tab, "Add a talent", "Gloat");
    assert.match(await source(tab), /name = "Gloat",\swhen = "attacking"/);
    assert.doesNotMatch(await tab.locator("#forms").innerText(), /Not played/);
  }
});

session("a talent's text is kept with its fault, and a talent can be deleted", async (page) => {
  const talents = (/** @type {string} */ word) =>
    `[[talents]]\nname = "Gloat"\nwhen = "attacking"\ngives = { boost = 1 }\n\n# Mine\n[[talents]]\nname = "Sneer"\ngives = { ${word} = 1 }\n`;
  await choose(page, "mine.toml", talents("soak"));
  await toasted(page, "2 talents");
  await press(page, "Campaign");
  await turnTo(page, "Talents");
  await box(page, "Your talents as TOML").fill(talents("saok"));
  await page.reload();
  await press(page, "Campaign");
  await turnTo(page, "Talents");
  await page.locator("#talents .mistake", { hasText: "saok" }).waitFor();
  await box(page, "Your talents as TOML").fill(talents("soak"));
  await press(page, "Remove Gloat");
  await page.getByText("Deleted Gloat").waitFor();
  assert.match(
    await box(page, "Your talents as TOML").inputValue(),
    /^\s*# Mine\n\[\[talents\]\]\nname = "Sneer"/,
  );
});

session(
  "an example makes no save; encounters are duplicated, renamed and deleted, with undo",
  async (page) => {
    await using.openExample(page, "Dogfight");
    await using.openExample(page, "Ambush");
    assert.deepEqual(await stored(page, "encounter"), []);
    await press(page, "Long", "Campaign");
    await turnTo(page, "Encounters");
    await press(page, "Duplicate Ambush", "Rename Ambush (copy)");
    await type(page, "New name for Ambush (copy)", "Trap");
    await press(page, "Delete Ambush", "Delete Trap");
    await page.getByText("None yet").waitFor();
    await press(page, "Undo: Deleted Trap.", "Undo: Deleted Ambush.");
    await using.buttonNamed(page, "Delete Ambush").waitFor();
    assert.deepEqual(await listed(page), ["Trap", "Ambush"]);
    await press(page, "Undo: Renamed Ambush (copy).");
    await using.buttonNamed(page, "Delete Ambush (copy)").waitFor();
    await press(page, "Undo: Duplicated Ambush.", "Close", "Short");
    assert.match(await source(page), /range = "short"/);
    assert.deepEqual(
      (await stored(page, "encounter")).map(({ name }) => name),
      ["Ambush"],
    );
  },
);

session("one file restores the lot, and spoils nothing that is there", async (page, browser) => {
  await choose(page, "mine.toml", '[[talents]]\nname = "Sneer"\ngives = { soak = 1 }\n');
  await choose(page, "kessa.json", JSON.stringify([character()]));
  await press(page, "Done");
  await newEncounter(page, "First");
  await press(page, "Run this fight");
  await using.step(page, "Roll all of the opening for me");
  await page.locator("#live-odds[data-fights='10000']").waitFor();
  await press(page, "Back to the encounter", "Campaign");
  const file = String(await using.downloaded(page, () => press(page, "Export it all")));
  const friend = (await visit(browser)).page;
  await choose(friend, "campaign.json", file);
  await toasted(friend, "is restored");
  for (const kind of ["party", "encounter", "profile", "talents", "fight"]) {
    assert.equal((await stored(friend, kind)).length, 1, kind);
    assert.deepEqual(await stored(friend, kind), await stored(page, kind), kind);
  }
  await choose(friend, "campaign.json", file);
  await toasted(friend, "here already");
  await choose(friend, "campaign.json", file.slice(0, -40));
  await toasted(friend, "damaged or cut short");
  await choose(friend, "campaign.json", JSON.stringify({ ...JSON.parse(file), parties: "none" }));
  await toasted(friend, "“parties” cannot be read");
  await press(friend, /^First/);
  await source(friend);
  await press(friend, "Long");
  await source(friend);
  await choose(friend, "campaign.json", file);
  await toasted(friend, "both are kept");
  assert.deepEqual((await listed(friend)).sort(), ["First", "First (from the file)"]);
  await friend.context().close();
});

session("full storage is said, and loses nothing", async (page) => {
  await type(page, "Encounter name", "Kept");
  await page.evaluate(() => {
    for (let [size, at] = [2 ** 22, 0]; size >= 1; at++) {
      try {
        localStorage.setItem(`filler ${at}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await type(page, "Encounter name", "Kept, and renamed at a length that does not fit");
  await page.getByText("storage is full").waitFor();
  assert.deepEqual(
    (await stored(page, "encounter")).map(({ name }) => name),
    ["Kept"],
  );
  assert.match(
    String(await using.downloaded(page, () => press(page, "Export the campaign"))),
    /does not fit/,
  );
  await page.evaluate(() => localStorage.removeItem("filler 0"));
  await press(page, "Long");
  await page.locator("#unsaved").waitFor({ state: "hidden" });
  assert.match((await stored(page, "encounter"))[0].source, /does not fit/);
});

session("a save that cannot be read is kept", async (page) => {
  for (const unreadable of ['{"format":2,"source":"from the future"}', "{cut sho"]) {
    await press(page, "Short");
    await source(page);
    const key = await page.evaluate(() => String(localStorage.getItem("longodds:open")));
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, unreadable]);
    await page.reload();
    await toasted(page, "cannot be read here");
    await press(page, "Extreme");
    await source(page);
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), unreadable);
  }
});

session("two profiles of one name are a choice", async (page) => {
  const agilities = async () =>
    (await stored(page, "profile")).map((it) => it.tables.party[0].agility).sort();
  const offer = (/** @type {number[]} */ ...all) =>
    choose(page, "kessa.json", JSON.stringify(all.map((it) => character("Kessa", it))));
  await offer(3);
  await offer(4);
  await press(page, "Keep the old: Kessa");
  assert.deepEqual(await agilities(), [3]);
  await offer(5);
  await press(page, "Keep both: Kessa");
  assert.deepEqual(await agilities(), [3, 5]);
  await offer(6);
  await using.buttonNamed(page, "Use the new: Kessa").waitFor();
  await page.reload();
  await page.locator("body:not(.loading)").waitFor();
  await offer(6);
  await press(page, "Use the new: Kessa");
  await toasted(page, "Replaced");
  assert.deepEqual(await agilities(), [6]);
  await page.locator(".toast button").click();
  assert.deepEqual(await agilities(), [3, 5, 6]);
});

session("the other tab follows an edit, and there is one save", async (page) => {
  await openScenario(page, REFERENCE);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await type(other, "Troopers groups", "3");
  await page.waitForFunction(() => document.querySelector("textarea")?.value.includes("count = 3"));
  await type(page, "Troopers group size", "5");
  await other.waitForFunction(() => document.querySelector("textarea")?.value.includes("size = 5"));
  assert.equal(await source(other), await source(page));
  assert.equal((await stored(page, "encounter")).length, 1);
});

session(
  "a half-made scenario comes back from its file, with its seed and fights",
  async (page, browser) => {
    await press(page, "Campaign", "New encounter", /^Starting party/, "I’ll pick my own");
    await using.addListed(page, "Adversaries", "stormtrooper", "Stormtrooper");
    await type(page, "seed", "77");
    await page.locator("#fights").selectOption("10000");
    await press(page, /^Stormtrooper/, "Remove Stormtrooper");
    const [text, file] = [await source(page), await download(page, "scenario")];
    const friend = (await visit(browser)).page;
    await openScenario(friend, String(file));
    assert.equal(await source(friend), text);
    assert.deepEqual(
      [await friend.locator("#seed").inputValue(), await friend.locator("#fights").inputValue()],
      ["77", "10000"],
    );
    assert.match(await friend.locator("#blocked").innerText(), /Add some adversaries/);
    await friend.context().close();
  },
);

session("an empty or unrelated TOML file is a message, and no change", async (page) => {
  const text = await source(page);
  for (const [name, content] of [
    ["empty.toml", ""],
    ["Cargo.toml", '[package]\nname = "x"\n'],
    ["named.toml", 'name = "x"'],
  ]) {
    await choose(page, name, content);
    await toasted(page, new RegExp(`${name}: This file (is empty|holds no encounter)`));
  }
  assert.equal(await source(page), text);
  assert.deepEqual(await stored(page, "encounter"), []);
});

session("a download and a study belong to their encounter", async (page) => {
  await openScenario(page, REFERENCE);
  await turnTo(page, "Balance");
  await type(page, "minions in all", "9");
  await press(page, "Compare splits");
  await page.locator("#findings table").first().waitFor();
  await press(page, "See what matters most");
  await page.locator("#fights").selectOption("1000000");
  await press(page, "Download");
  const summary = await using.downloaded(page, async () => {
    await page.locator('[data-file="summary.csv"]').click();
    await toasted(page, "Playing the last fights");
    await press(page, "Close");
    await using.openExample(page, "Dogfight");
  });
  assert.equal(
    String(summary),
    String(runNatively(REFERENCE, ["--fights", "1000000"]).files.get("summary.csv")),
  );
  await finished(page);
  assert.equal(await page.locator("#study:visible, #working:visible").count(), 0);
  assert.equal(await box(page, "minions in all").inputValue(), "8");
  assert.doesNotMatch((await page.locator("#charts").textContent()) ?? "", /Troopers/);
});

/** @type {(page: Page) => Promise<string[]>} */
async function members(page) {
  await source(page);
  return (await stored(page, "party"))[0]?.names;
}

session("another scenario pasted into the TOML leaves the party alone", async (page) => {
  await newEncounter(page, "First");
  const names = await members(page);
  await turnTo(page, "TOML");
  await page.locator("#source").fill(REFERENCE);
  await toasted(page, "one of its own");
  assert.deepEqual(await members(page), names);
});

session("an ally who travels keeps its numbers, and one who is made a PC joins", async (page) => {
  await newEncounter(page, "First");
  await newEncounter(page, "Second");
  await using.addListed(page, "Party", "rebel trooper", "Rebel trooper");
  await press(page, /^Rebel trooper/);
  await type(page, "Rebel trooper group size", "5");
  await page.getByText("In this encounter").click();
  await box(page, "Rebel trooper travels with the party").click();
  await choose(page, "kessa.json", JSON.stringify([character("Kessa")]));
  await press(page, "Add Kessa to the party", "Done", /^Kessa/);
  await using.pick(page, "Kessa kind", "PC");
  await openSaved(page, "First");
  assert.equal(await box(page, "Rebel trooper group size").inputValue(), "5");
  assert.match(await source(page), /name = "Kessa"/);
});

session("Undo never puts older sheets over a party's", async (page) => {
  await newEncounter(page, "First");
  await newEncounter(page, "Second");
  await using.pick(page, "Which party", "This encounter’s own");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await openSaved(other, "First");
  await press(other, /^Soldier/);
  await type(other, "Soldier soak", "14");
  await page.waitForFunction(() =>
    Object.entries(localStorage).some(
      ([key, text]) => key.includes(":party:") && text.includes("soak = 14"),
    ),
  );
  await page.locator("#undo").click();
  assert.match(await source(page), /soak = 14/);
  assert.match((await stored(page, "party"))[0].source, /soak = 14/);
});

session(
  "an encounter keeps its own talent, through its party and through a restore",
  async (page, browser) => {
    const gloat = (/** @type {number} */ boost) =>
      `[[talents]]\nname = "Gloat"\nwhen = "attacking"\ngives = { boost = ${boost} }\n`;
    await choose(page, "mine.toml", gloat(1));
    await newEncounter(page, "First");
    await press(page, /^Soldier/);
    await type(page, "Add a talent", "Gloat");
    await newEncounter(page, "Second");
    await turnTo(page, "TOML");
    await page.locator("#source").fill((await source(page)).replace("boost = 1", "boost = 4"));
    await turnTo(page, "Build");
    await openSaved(page, "First");
    await press(page, "Long");
    await openSaved(page, "Second");
    assert.match(await source(page), /boost = 4/);
    await press(page, "Campaign");
    const file = String(await using.downloaded(page, () => press(page, "Export it all")));
    const friend = (await visit(browser)).page;
    await choose(friend, "theirs.toml", gloat(2));
    await toasted(friend, "1 talent");
    await choose(friend, "campaign.json", file);
    await press(friend, /^First/);
    assert.match(await source(friend), /boost = 1/);
    await friend.context().close();
  },
);

session(
  "a rename is undone after later changes, and a party goes with the step that made it",
  async (page) => {
    await press(page, "Keep this party for other encounters");
    assert.equal((await members(page)).length, 4);
    await page.locator("#undo").click();
    assert.equal(await members(page), undefined);
    await press(page, "Campaign", "Rename Docking bay");
    await type(page, "New name for Docking bay", "Hangar");
    await using.buttonNamed(page, "Delete Hangar").waitFor();
    await press(page, "Close");
    await source(page);
    const long = await using.buttonNamed(page, "Long").elementHandle();
    await press(page, "Campaign");
    // Together, so that the change is still being made as the rename is undone.
    await using
      .buttonNamed(page, "Undo: Renamed Docking bay.")
      .evaluate(
        (undo, long) => [long, undo].forEach((it) => /** @type {HTMLElement} */ (it).click()),
        long,
      );
    await using.buttonNamed(page, "Delete Docking bay").waitFor();
    assert.match(await source(page), /name = "Docking bay"[^]*range = "long"/);
  },
);
