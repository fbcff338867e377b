// The picture's section on the pages that `explain` does not write: that of bare findings, and an audit's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { ask, browser, examples, folder, visit } from "./harness.js";

after(() => browser.close());

test("the report of bare findings draws its slice, whichever view the address names", async () => {
  symlinkSync(examples, join(folder, "examples"));
  execFileSync(join(dirname(process.env.EXPLORE_PROGRAM), "example_pictures"), { cwd: folder });
  const [{ label }] = ask("predict", join(examples, "models/fetal.json"), "--instance=135,0,58,53,1");
  await visit("report.html", async (page) => {
    await page.goto(`${page.url()}#show=cube`);
    await page.waitForSelector('#panels [data-layer="nearest"]', { state: "attached" });
    assert.equal(await page.textContent("#headline"), `Instance 78 is predicted ${label}`);
    assert.equal(await page.locator("[id^=view-tab-]").count(), 0);
  });
});

test("an audit gives the further views to the row that it ranks as the most fragile", async () => {
  const subject = [
    join(examples, "models/fetal.json"),
    "--data",
    join(examples, "models/fetal_simulated.csv"),
    "--rows",
    "0-39",
    "--continuous",
    "all",
    "--methods",
    "none",
  ];
  const answers = ask("explain", ...subject);
  const stays = (answer) => answer.probabilities[answer.class];
  const [fragile] = answers.toSorted((a, b) => stays(a) - stays(b));
  ask("audit", ...subject, "--report", "audit.html");
  await visit("audit.html", async (page) => {
    await page.goto(`${page.url().split("#")[0]}#tab=fragile&show=cube`);
    await page.waitForSelector("#view .view");
    assert.ok((await page.textContent("#headline")).startsWith(`Row ${fragile.row} `));
    assert.equal(await page.locator("#view .absent").count(), 0);
  });
});
