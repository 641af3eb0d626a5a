// Takes the pictures of the page that are in docs.

import { join } from "node:path";
import { ROOT, finished, launch, visit } from "./browser.js";
import { press, step } from "./using.js";

const browser = await launch();
const { page } = await visit(browser, { viewport: { width: 1360, height: 920 } });
await finished(page);
await page.screenshot({ path: join(ROOT, "docs/page.png"), animations: "disabled" });
await press(page, "Run this fight");
await step(page, "Roll all of the opening for me");
for (let turn = 0; turn < 7; turn++) await step(page, "Let the page play it");
await step(page, () => page.locator("#question .usual").click());
await step(page, /^Attack /);
await press(page, /^Success/, /^Success/, /^Threat/);
await page.locator("#live-odds[data-fights='10000']").waitFor();
await page.setViewportSize({ width: 1180, height: 820 });
await page.screenshot({ path: join(ROOT, "docs/tracker.png"), animations: "disabled" });
await browser.close();
