// What the results say, and that all of it can be seen.

import assert from "node:assert/strict";
import { REFERENCE, finished, openScenario, runNatively } from "./browser.js";
import { cutOff, openExample, press, sessions, source, step, toasted, turnTo } from "./using.js";

const session = sessions();
const SCREENS = [
  [320, 640],
  [390, 844],
  [820, 1180],
  [844, 390],
].map(([width, height]) => ({ width, height }));

session("two rows of what matters both hold, with the new verdict in view", async (page) => {
  await openScenario(page, REFERENCE);
  await turnTo(page, "Balance");
  await press(page, "See what matters most");
  const briefs = [];
  for (const row of [/Troopers.*soak/, /Sergeant.*wound/]) {
    const line = page.locator("#findings tr", { hasText: row }).last();
    await line.getByRole("button").click();
    await line.getByText("Applied").waitFor();
    await toasted(page, "has been changed");
    await finished(page);
    briefs.push(await page.locator("#strip-brief").innerText());
    const { y = -1 } = (await page.locator("#strip-brief").boundingBox()) ?? {};
    assert.ok(y >= 0 && y < 900);
  }
  assert.doesNotMatch(await source(page), /soak = 5\nwounds = 5\n|wounds = 15/);
  assert.notEqual(briefs[0], briefs[1]);
});

session("the headline says how Hold out is lost, and what its word means", async (page) => {
  await openExample(page, "Hold out");
  await finished(page);
  const [text, word] = [
    await page.locator("#verdict").innerText(),
    await page.locator("#verdict .verdict b").innerText(),
  ];
  assert.match(text, /(Every loss is|Most losses are) because Slicer goes down/);
  assert.ok(text.includes(`${word} means that`), text);
});

session("a replay tells of pilots, misses, crew actions and injuries", async (page) => {
  /** @param {string} example */
  const told = async (example) => {
    await openExample(page, example);
    await finished(page);
    await turnTo(page, "Watch a fight");
    await page.locator("#story .step").first().waitFor();
    await press(page, "End");
    return page.locator("#story").innerText();
  };
  assert.match(await told("Dogfight"), /miss/i);
  const pilots = await page.locator("#board tr", { hasText: "TIEs" }).allInnerTexts();
  assert.equal(pilots.length, 2);
  for (const row of pilots) assert.doesNotMatch(row, /4 of 4/);
  assert.match(await told("Freighter escape"), /defence for \d rounds?|It fails\./);
  assert.match(await told("Rancor pit"), /critical injury: d100[^\n]*\([^\n]+\)/);
});

for (const [example, ...more] of [
  ["Freighter escape", "See what matters most", "Make it Daunting"],
  ["Street to orbit"],
]) {
  session(
    `nothing of ${example} is cut off, on a phone or a tablet`,
    async (page) => {
      /** @type {(view: string, pane?: string) => Promise<void>} */
      const check = async (view, pane = "results") => {
        await page.evaluate((pane) => (document.body.dataset.pane = pane), pane);
        for (const screen of SCREENS) {
          await page.setViewportSize(screen);
          assert.deepEqual(await cutOff(page), [], `${view} at ${screen.width}`);
        }
      };
      await openExample(page, example);
      const text = await source(page);
      await page.locator("#fights").selectOption("10000");
      await finished(page);
      await check("the odds");
      await turnTo(page, "Watch a fight");
      await press(page, "End");
      await check("a replay");
      await turnTo(page, "Balance");
      for (const study of ["Compare splits", ...more]) {
        await press(page, study);
        await page.locator("#working").waitFor();
        await page.locator("#working").waitFor({ state: "hidden" });
        await check(study);
      }
      await press(page, /^Freighter/);
      await page.locator(".card .title").first().click();
      for (const fold of (await page.locator("#forms summary").all()).reverse()) await fold.click();
      await check("the forms", "editor");
      await press(page, "Campaign");
      await check("the campaign");
      await page.keyboard.press("Escape");
      await press(page, "Run this fight");
      await step(page, "Roll all of the opening for me");
      await step(page, () => page.locator("#question .usual").click());
      await check("the tracker");
      await page.locator(".member").first().click();
      await check("a ruling");
      const { files } = runNatively(text, ["--fights", "2000"]);
      await page.goto("about:blank");
      await page.setContent(String(files.get("report.html")));
      await check("the report");
    },
    { hasTouch: true },
  );
}
