// Thousands of random presses and slips in the forms, the same ones in every run.

import assert from "node:assert/strict";
import { openScenario } from "./browser.js";
import { sessions, source } from "./using.js";

const session = sessions();
const EXAMPLES = [
  "Docking bay",
  "Hold out",
  "Dogfight",
  "Street to orbit",
  "Captain and squad",
  "Lightsaber duel",
  "Foot chase",
  "Walker",
];
/** With its repairs, a round stays within the history's 200 steps. */
const [ROUNDS, CHANGES] = [3, 100];

/**
 * Runs in the page. It changes the encounter, mends it with the forms alone, and undoes everything.
 * @param {{ seed: number, changes: number }} given
 */
async function playRound({ seed, changes }) {
  const below = (/** @type {number} */ limit) => (seed = (seed * 48271) % 2147483647) % limit;
  /** @type {<T>(all: T[]) => T} */
  const oneOf = (all) => all[below(all.length)];
  /** @type {(selector: string) => any[]} */
  const all = (selector) => [...document.querySelectorAll(selector)];
  const settled = async () => {
    do await new Promise((wake) => setTimeout(wake));
    while (all("#results[aria-busy]").length > 0);
  };
  const click = (/** @type {HTMLElement} */ it) => (it.click(), settled());
  const add = async (/** @type {HTMLElement} */ opener, isAnyone = true) => {
    await click(opener);
    const offered = all("#listings .row > button[aria-label^=Add]");
    await click(isAnyone ? oneOf(offered) : offered[0]);
    all("#picker")[0].close();
  };
  const typed = () =>
    oneOf([
      ...[
        "0",
        "1",
        "2",
        "3",
        "5",
        "",
        "-1",
        "44",
        "1o",
        "50%",
        "5+3",
        "none",
        'a "b" \\ c',
        "Dodge 2",
        "Blaster riffle",
        "Frag grenade",
        "Pierce 2",
      ],
      ...all("#forms .card > header strong")
        .slice(0, 6)
        .map((it) => it.textContent),
    ]);
  const act = () => {
    const it = oneOf(all("#forms :is(button, input, select, summary):not(:disabled)"));
    const label = it.getAttribute("aria-label") ?? "";
    if (/^(Suggest|Run) /.test(label)) return;
    if (it.matches("button") && label.startsWith("Add to ")) return add(it);
    if (!it.matches("select, input:not([type=checkbox])")) return click(it);
    it.value = it.matches("select") ? oneOf([...it.options]).value : typed();
    it.dispatchEvent(new Event("change", { bubbles: true }));
    return settled();
  };
  const state = () => all("#source")[0].value + all("#blockers")[0].textContent;
  let made = 0;
  while (made < changes) {
    const before = state();
    await (below(12) === 0 ? click(all(below(3) ? "#undo" : "#redo")[0]) : act());
    made += Number(state() !== before);
  }
  for (let repairs = 0; repairs < 60; repairs++) {
    const [mend] = all("#blockers .mend");
    const empty = all(
      ".roster:not(.vehicles, :has(.card:not(.absent))) > header [aria-label^=Add]",
    )[0];
    if (mend) await click(mend);
    else if (empty) await add(empty, false);
  }
  const blockers = all("#blockers li").map((it) => it.textContent);
  const text = all("#source")[0].value;
  while (!all("#undo")[0].disabled) await click(all("#undo")[0]);
  return { blockers, text };
}

EXAMPLES.forEach((example, place) => {
  session(
    `${ROUNDS * CHANGES} random changes to ${example} can be mended, and undone`,
    async (page) => {
      await page
        .locator("#examples button", { hasText: new RegExp(`^${example}`) })
        .dispatchEvent("click");
      await openScenario(page, `# Run with --seed 1 --fights 1\n${await source(page)}`);
      const original = await source(page);
      for (let round = 1; round <= ROUNDS; round++) {
        const { blockers, text } = await page.evaluate(playRound, {
          seed: 7919 * (10 * place + round),
          changes: CHANGES,
        });
        assert.notEqual(text, original);
        assert.deepEqual(blockers, [], `${blockers}\n${text}`);
        assert.equal(await source(page), original);
      }
    },
  );
});
