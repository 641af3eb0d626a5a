// Takes docs/page.png.

import { join } from "node:path";
import { ROOT, finished, launch, visit } from "./browser.js";

const browser = await launch();
const { page } = await visit(browser, { viewport: { width: 1360, height: 920 } });
await finished(page);
await page.screenshot({ path: join(ROOT, "docs/page.png"), animations: "disabled" });
await browser.close();
