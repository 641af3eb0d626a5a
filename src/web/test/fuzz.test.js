// The campaign's fuzzer, on its kept inputs and on the same thousand others in every run.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { KEPT, check, generate } from "./fuzz.js";

for (const name of readdirSync(KEPT)) {
  test(`the kept campaign ${name} passes`, async () => {
    await check(JSON.parse(readFileSync(new URL(name, KEPT), "utf8")));
  });
}

test("a damaged campaign is refused or restored whole", async () => {
  let accepted = 0;
  for (let seed = 0; seed < 1000; seed++) accepted += Number(await check(generate(seed)));
  assert(accepted > 500 && accepted < 1000, `${accepted} are accepted`);
});
