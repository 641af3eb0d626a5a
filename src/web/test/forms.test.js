// The forms can make anything, mend what they make, and lose nothing.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { REFERENCE, choose, finished, openScenario } from "./browser.js";
import * as using from "./using.js";

const { addListed, box, buttonNamed, openExample, pick, press, source, toasted, turnTo, type } =
  using;
const session = using.sessions();

/** @type {(page: Page, title: string) => Promise<void>} */
const unfold = (page, title) => page.locator("summary", { hasText: title }).first().click();

/** @type {(page: Page, list: string) => Promise<string[]>} */
async function cards(page, list) {
  await source(page);
  return page.locator(`.roster.${list} .card > header strong`).allInnerTexts();
}

/** @param {Page} page */
async function isPlayable(page) {
  await source(page);
  return (await page.locator("#results").getAttribute("data-state")) !== "blocked";
}

session(
  "a minion whose kind is changed, and that is renamed and removed, leaves nothing hidden",
  async (page) => {
    for (const example of ["Docking bay", "Hold out"]) {
      await openExample(page, example);
      const [name] = await cards(page, "adversaries");
      await press(page, new RegExp(`^${name}`));
      await pick(page, `${name} kind`, "Rival");
      await type(page, `${name} name`, "Guards");
      await press(page, "Remove Guards");
      assert.ok(await isPlayable(page));
      assert.doesNotMatch(await source(page), new RegExp(`${name}|Guards`));
    }
  },
);

session("of two cards with one name, only one is renamed or removed", async (page) => {
  await openScenario(page, REFERENCE.replace('"Sergeant"', '"Troopers"'));
  await buttonNamed(page, /^Troopers/)
    .last()
    .click();
  await type(page, "Troopers name", "Captain");
  assert.deepEqual(await cards(page, "adversaries"), ["Troopers", "Captain"]);
  await type(page, "Captain name", "Troopers");
  await page.locator(".card .mistake", { hasText: "Troopers" }).waitFor();
  await page.locator("#undo").click();
  await page.locator("#undo").click();
  await press(page, "Remove Troopers");
  assert.deepEqual(await cards(page, "adversaries"), ["Troopers"]);
  assert.match(await source(page), /kind = "minion"/);
});

session("references follow a ship, a target and a paired weapon that are renamed", async (page) => {
  await openExample(page, "Dogfight");
  await press(page, /^X-wing/);
  await type(page, "X-wing name", "Old Faithful");
  assert.match(await source(page), /aboard = "Old Faithful"/);
  assert.ok(await isPlayable(page));
  await openExample(page, "Hold out");
  await press(page, /^Slicer/);
  await type(page, "Slicer name", "Tech");
  assert.match(await source(page), /protect = \["Tech"\]/);
  assert.ok(await isPlayable(page));
  await openScenario(page, REFERENCE);
  await press(page, /^Medic/);
  await unfold(page, "More of the sheet");
  await pick(page, "Medic two weapons at once", "Blaster pistol and Blaster pistol");
  await type(page, "Medic Blaster pistol name", "Twin");
  assert.match(await source(page), /two_weapons = \["Twin", "Twin"\]/);
  assert.ok(await isPlayable(page));
});

session("a slip stays at its field and stops the odds, and Undo takes it back", async (page) => {
  await openScenario(page, REFERENCE);
  await press(page, /^Medic/, "Short");
  for (const [label, slip, was] of [
    ["Medic Blaster pistol damage", "1o", "6"],
    ["Medic agility", "44", "3"],
  ]) {
    await type(page, label, slip);
    await page.locator(".card .mistake", { hasText: slip }).waitFor();
    assert.equal(await box(page, label).inputValue(), slip);
    assert.equal(await box(page, label).getAttribute("aria-invalid"), "true");
    assert.ok(!(await isPlayable(page)));
    await page.locator("#undo").click();
    assert.match(await source(page), /range = "short"/);
    assert.equal(await box(page, label).inputValue(), was);
    assert.ok(await isPlayable(page));
  }
});

session(
  "what is typed is kept through a tap elsewhere, and through a reload",
  async (page) => {
    await openScenario(page, REFERENCE);
    await buttonNamed(page, /^Smuggler/).tap();
    await box(page, "Smuggler soak").fill("8");
    await buttonNamed(page, "Remove Dodge 1").tap();
    assert.match(await source(page), /soak = 8/);
    assert.doesNotMatch(await source(page), /Dodge/);
    await box(page, "Smuggler wounds").fill("27");
    await page.reload();
    await page.locator("body:not(.loading)").waitFor();
    assert.match(await source(page), /wounds = 27/);
  },
  { hasTouch: true },
);

session("adding a weapon keeps the list's comments and a misspelt key", async (page) => {
  const text = REFERENCE.replace("weapons = [\n", "weapons = [\n  # Standard issue\n");
  for (const kept of ["# Standard issue", "qualitys"]) {
    await openScenario(
      page,
      kept === "qualitys"
        ? text.replace('qualities = ["Pierce 2", "Vicious 1"]', 'qualitys = ["Pierce 2"]')
        : text,
    );
    await press(page, /^Troopers/);
    await type(page, "Add a weapon", "Frag grenade");
    assert.ok((await source(page)).includes(kept), await source(page));
    assert.match(await source(page), /Frag grenade/);
  }
});

session("a misspelt weapon is asked about", async (page) => {
  await openScenario(page, REFERENCE);
  await press(page, /^Medic/);
  await type(page, "Add a weapon", "Blaster riffle");
  await page.locator(".mistake", { hasText: 'Did you mean "Blaster rifle"' }).waitFor();
  assert.equal(await source(page), REFERENCE);
  await press(page, "Add Blaster rifle");
  assert.equal(await box(page, "Medic Blaster rifle damage").inputValue(), "9");
});

session("a toast's Undo takes back what it names, and no later change", async (page) => {
  await openScenario(page, REFERENCE);
  await press(page, /^Sergeant/, "Remove Sergeant", "Short");
  await source(page);
  await page.locator(".toast", { hasText: "Removed Sergeant" }).getByRole("button").click();
  assert.equal(await source(page), REFERENCE.replace('range = "medium"', 'range = "short"'));
});

session("a burst of typing is one step of Undo", async (page) => {
  await openScenario(page, REFERENCE);
  await turnTo(page, "TOML");
  await page.locator("#source").press("Control+End");
  await page.keyboard.type("# a few words", { delay: 70 });
  await page.keyboard.press("Control+z");
  assert.equal(await source(page), REFERENCE);
  assert.ok(await page.locator("#undo").isDisabled());
});

session("a double click removes, adds or deletes one", async (page) => {
  await openScenario(page, REFERENCE.replace("Reference fight", "Other"));
  await openScenario(page, REFERENCE);
  await press(page, /^Smuggler/);
  await buttonNamed(page, "Remove Dodge 1").dblclick({ delay: 60 });
  assert.match(await source(page), /talents = \["Quick Strike 1"\]/);
  await press(page, "Add to Adversaries");
  await buttonNamed(page, "Add Stormtrooper to the adversaries").dblclick({ delay: 60 });
  await press(page, "Done");
  assert.deepEqual(await cards(page, "adversaries"), ["Troopers", "Sergeant", "Stormtrooper"]);
  await press(page, "Campaign");
  await buttonNamed(page, "Delete Reference fight").dblclick({ delay: 60 });
  assert.deepEqual(
    (await using.stored(page, "encounter")).map(({ name }) => name),
    ["Other"],
  );
});

session("ships with no one aboard are offered crews, which their cards show", async (page) => {
  await press(page, "Campaign", "New encounter", /^Starting party/, "I’ll pick my own");
  await addListed(page, "Adversaries", "tie pilots", "TIE pilot");
  await addListed(page, "Vehicles", "tie fighters", "TIE fighter");
  await addListed(page, "Vehicles", "x wing", "X-wing");
  const cautions = page.locator("#cautions");
  await cautions.getByText("No one is aboard X-wing").waitFor();
  await cautions.getByLabel("Put aboard TIE fighter").selectOption("TIE pilot");
  await cautions.getByLabel("Put aboard X-wing").selectOption("The whole party");
  await press(page, "Use starship ranges");
  await finished(page);
  assert.equal(await cautions.innerText(), "");
  assert.match(
    await page.locator(".roster.vehicles").innerText(),
    /Crew: TIE pilot[^]*Crew: Smuggler, Soldier/,
  );
  assert.equal(await box(page, "TIE pilot aboard").inputValue(), "TIE fighter");
});

session("plurals are found", async (page) => {
  await press(page, "Add to Adversaries");
  for (const [query, found] of [
    ["stormtroopers", /^Stormtrooper/],
    ["tie fighters", /^TIE fighter/],
    ["STORM troopers", /^Stormtrooper/],
    ["mercenaries", /^Mercenary/],
  ]) {
    await box(page, "Search").fill(String(query));
    assert.match(
      await page.locator("#listings strong").first().innerText(),
      /** @type {RegExp} */ (found),
    );
  }
});

session("an import goes where the user is", async (page) => {
  const file = JSON.stringify([using.character()]);
  await openExample(page, "Prison break");
  const third = page.locator(".of-day").nth(2);
  await third.getByRole("button", { name: /^Add to / }).click();
  await press(page, "Done");
  await choose(page, "kessa.json", file);
  await press(page, "Add Kessa Vorn to the adversaries", "Done");
  await third.getByText("Kessa Vorn").waitFor();
  await openExample(page, "Ambush");
  await choose(page, "kessa.json", file);
  await press(page, "Add Kessa Vorn to the adversaries", "Done");
  assert.equal((await cards(page, "adversaries")).at(-1), "Kessa Vorn");
});

session(
  "a stat block pasted in the search box, and a link wrapped over lines, are read",
  async (page) => {
    await type(page, "Encounter name", "Sent by mail");
    const link = await using.shareLink(page);
    await openExample(page, "Ambush");
    await press(page, "Add to Adversaries");
    const block = [
      "Dock Tough [Rival]",
      "Brawn 3 Agility 2 Intellect 2 Cunning 2 Willpower 2 Presence 1",
      "Soak 4 Wound Threshold 13 Defense 0/0",
      "Skills: Melee 2",
      "Equipment: Club (Melee; Damage 5; Critical 5; Range [Engaged])",
    ];
    await using.paste(page, block.join("\n"), "#search");
    await buttonNamed(page, "Add Dock Tough to the adversaries").waitFor();
    await using.paste(page, link.replace(/.{1,60}/g, "> $&\r\n"), "#search");
    await toasted(page, "Opened “Sent by mail”");
  },
);

session("a blank character and a blank vehicle are filled in, with the Force", async (page) => {
  await openScenario(page, REFERENCE);
  await press(page, "Add to Party", "Blank character");
  await box(page, "New character name").waitFor();
  await page.keyboard.type("Adept\n");
  await pick(page, "Add a skill", "Discipline");
  await unfold(page, "The Force");
  await type(page, "Adept force rating", "2");
  await pick(page, "Add a power", "Move");
  await type(page, "Adept move: strength", "2");
  await press(page, "Add to Vehicles", "Blank vehicle");
  await type(page, "New vehicle name", "Skiff");
  await pick(page, "Adept aboard", "Aboard Skiff");
  await finished(page);
  for (const part of [/Discipline = 1/, /Force Rating 2/i, /Move: Strength 2/, /aboard = "Skiff"/])
    assert.match(await source(page), part);
});

session("a day is made, named, reordered and cut back", async (page) => {
  const names = async () =>
    [...(await source(page)).matchAll(/\[\[encounters\]\]\nname = "(.*)"/g)].map(
      ([, name]) => name,
    );
  await openScenario(page, REFERENCE);
  await press(page, "+ Another encounter, the same day");
  await page.locator(".day-heading input").last().waitFor();
  for (const [at, name] of ["Dock", "Bridge"].entries()) {
    await page.locator(".day-heading input").nth(at).fill(name);
    await page.keyboard.press("Enter");
    await source(page);
  }
  await addListed(page, "Bridge", "stormtrooper", "Stormtrooper");
  await press(page, "Move Bridge earlier");
  assert.deepEqual(await names(), ["Bridge", "Dock"]);
  await finished(page);
  assert.match(await page.locator("#charts").innerText(), /Bridge[^]*Dock/);
  await press(page, "Remove Dock");
  assert.deepEqual(await cards(page, "adversaries"), ["Stormtrooper"]);
  assert.ok(await isPlayable(page));
});

session(
  "a chase, a squad, darkness and reinforcements are set in the game's words",
  async (page) => {
    await openScenario(page, REFERENCE);
    await press(page, /^Sergeant/);
    await unfold(page, "In this encounter");
    await pick(page, "Sergeant reinforcement", "Comes in round 3");
    assert.match(await source(page), /arrives = 3/);
    await pick(page, "Sergeant reinforcement", "No: there at the start");
    await type(page, "Troopers groups", "1");
    await pick(page, "Sergeant leads a squad of", "Troopers");
    await unfold(page, "The ground");
    await page.getByLabel(/darkness/).selectOption({ label: "Dusk (2)" });
    await unfold(page, "The goal");
    await pick(page, "chase", "The party is chased");
    assert.ok(await isPlayable(page), await page.locator("#blockers").innerText());
    for (const part of [/leads = "Troopers"/, /concealment = 2/, /quarry = "party"/])
      assert.match(await source(page), part);
  },
);

session("an ambush that helps its victims is explained where it is chosen", async (page) => {
  await openScenario(page, REFERENCE);
  await unfold(page, "How it begins");
  await pick(page, "initiative", "The adversaries lie in wait");
  await page.locator(".hint", { hasText: "helps their victims" }).waitFor();
});

session("an encounter starts from a suggestion, and has a sheet", async (page) => {
  await press(page, "Campaign", "New encounter", /^Starting party/, "Daunting", "Suggest three");
  await page.locator(".lineup").nth(2).waitFor();
  await page.locator(".lineup button").first().click();
  await toasted(page, "now the adversaries");
  await finished(page);
  assert.equal(await page.locator("#verdict .verdict b").innerText(), "Daunting");
  const [foe = "?"] = await cards(page, "adversaries");
  assert.ok(String(await using.download(page, "sheet")).includes(foe));
  await press(page, "Download", /^Print the sheet/);
  await page.frameLocator("#printed").getByText(foe).first().waitFor({ state: "attached" });
});
