// Prints the sheet of a bundled scenario from Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PROGRAM, ROOT, launch } from "./browser.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "longodds-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name */
async function openSheet(name) {
  const [scenario, out] = [join(ROOT, `scenarios/${name}.toml`), join(folder, name)];
  execFileSync(PROGRAM, ["sheet", scenario, "--fights", "2000", "--out", out], { stdio: "pipe" });
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(out, "sheet.html")).href);
  await page.emulateMedia({ media: "print" });
  return page;
}

for (const [name, pages] of Object.entries({ "docking-bay": 1, "prison-break": 3 })) {
  test(`${name} prints on one page for each encounter, on A4 and on Letter`, async () => {
    const page = await openSheet(name);
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type\s*\/Page\b/g)?.length, pages, format);
    }
  });
}

test("it is in black and white, and no wider than the paper", async () => {
  const page = await openSheet("docking-bay");
  // A4 within its margins. A wider page would be shrunk to fit, and so pass for one page.
  await page.setViewportSize({ width: 703, height: 1000 });
  const { colours, overflow } = await page.evaluate(() => {
    const properties = ["color", "background-color", "border-top-color", "fill", "stroke"];
    const styles = [...document.querySelectorAll("body *")].map((it) => getComputedStyle(it));
    const all = styles.flatMap((style) => properties.map((it) => style.getPropertyValue(it)));
    const { scrollWidth, clientWidth } = document.documentElement;
    return { colours: [...new Set(all)], overflow: scrollWidth - clientWidth };
  });
  const allowed = ["rgb(0, 0, 0)", "rgb(255, 255, 255)", "rgba(0, 0, 0, 0)", "none"];
  assert.deepEqual(
    colours.filter((colour) => !allowed.includes(colour)),
    [],
  );
  assert.equal(overflow, 0);
  assert.ok((await page.locator(".attacks svg.proficiency").count()) > 0);
});
