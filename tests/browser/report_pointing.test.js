// What the readout says under the pointer.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, browser, explain, folder, visit } from "./harness.js";
import { curved, fetal } from "./models.js";
import { assertNear, pixelOf, readoutAt } from "./reading.js";

await test("the selected marker is its own row, even where it covers another's", async () => {
  writeFileSync(join(folder, "twins.csv"), "a,b,c\n0.4,0.4,0.5\n0.402,0.4,0.1\n");
  explain("plane.json", "--data", "twins.csv", "--methods", "none", "--report", "twins.html");
  await visit("twins.html", async (page) => {
    for (const [row, a] of [0.4, 0.402].entries()) {
      await page.click(`#row-${row}`);
      assert.match(await readoutAt(page, a, 0.4), new RegExp(`^Row ${row} is predicted`));
      await page.mouse.click(...(await pixelOf(page, a, 0.4)));
      assert.equal(await page.textContent("[aria-current] th"), `Row ${row}`);
    }
  });
});

await test("in a curved model's band no class is stated, and outside it the right one", async () => {
  explain(...curved, "--report", "curved.html");
  await visit("curved.html", async (page) => {
    await page.click("#whole");
    const boundaryAt = (a) => Math.atanh(0.5 * Math.tanh(3 * a));
    assert.match(await readoutAt(page, 0.5, 0.9), /^Predicted\s+above[^]*approximately/);
    assert.match(await readoutAt(page, 0.5, -0.5), /^Predicted\s+below/);

    // The band is thin, so the view closes in on the true boundary until a pixel is far thinner.
    const size = 0.1;
    const corner = [0.3, boundaryAt(0.3)].map((value) => (value + 1) / 2 - size / 2);
    await page.goto(`${page.url().split("#")[0]}#view=${corner},${size}`);
    await page.reload();
    assert.match(await readoutAt(page, 0.3, boundaryAt(0.3)), /^Not proven here/);
    const claims = [];
    for (let step = -10; step <= 10; ++step) {
      const text = await readoutAt(page, 0.3, boundaryAt(0.3) + step * 0.008);
      const label = text.match(/^Predicted\s+(\w+)/)?.[1];
      if (label) claims.push({ label, point: text.match(/(?<= = )[\d.]+/g).join() });
    }
    assert.deepEqual(new Set(claims.map(({ label }) => label)), new Set(["below", "above"]));
    for (const { label, point } of claims)
      assert.equal(ask("predict", curved[0], `--instance=${point}`)[0].label, label);
  });
});

await test("the line under a plot says truly how much of it has formulas", async () => {
  explain(...fetal, "--rows", "0-29", "--methods", "none", "--time-limit", "0", "--report", "thinned.html");
  await visit("thinned.html", async (page) => {
    assert.match(
      await page.innerText("#omissions"),
      /only the formulas nearest .* [\d.]+% of [\d,]+ linear regions/,
    );
    await page.selectOption("#pair", { index: 3 });
    await page.click("#whole");
    const stated = (await page.innerText("#formulas")).match(/only (\d+)% of this slice/)?.[1];
    const share = await page.locator(".plot").evaluate((plot) => {
      const steps = 50;
      const { x, y, width, height } = plot.querySelector(".axes rect").getBoundingClientRect();
      let [inSlice, withFormula] = [0, 0];
      for (let k = 0; k < steps * steps; ++k) {
        const clientX = x + (width * ((k % steps) + 0.5)) / steps;
        const clientY = y + (height * (Math.floor(k / steps) + 0.5)) / steps;
        plot.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        const text = document.getElementById("readout").textContent;
        if (text.startsWith("Predicted")) ++inSlice;
        if (text.includes("Scores")) ++withFormula;
      }
      return withFormula / inSlice;
    });
    // The statement is rounded down, and the grid's cells are 2% wide.
    assertNear(Number(stated), 100 * share, 3);
  });
});

await browser.close();
