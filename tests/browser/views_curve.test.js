// The offline report's curves along one feature.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, explain, visit } from "./harness.js";
import { assertNear, numberOf, pixelOf } from "./reading.js";
import { assertCurveIsTrue, assertReadings, curveReading, openView } from "./view_checks.js";
import { lender, network, REGIONS } from "./view_subjects.js";

explain(...network.instance, "--report", "network.html");
explain(...lender.instance, "--report", "lender.html");

await test("a curve has the model's confidences, and crosses where one feature alone alters the class", async () => {
  const { instance, featurewise } = network.ask("nearest");
  const i = featurewise.findIndex(({ up }) => up !== null);
  const crossing = instance[i] + featurewise[i].up;
  await visit("network.html", async (page) => {
    await openView(page, "curve");
    await page.selectOption("#curve-feature", { label: featurewise[i].feature });
    await assertCurveIsTrue(page, network, [
      "ArrowRight",
      "Shift+ArrowLeft",
      "Home",
      "End",
      "ArrowLeft",
      "0",
    ]);
    await page.keyboard.press("PageUp");
    assertNear(
      numberOf((await page.innerText("#curve-readout")).match(/[\d.]+$/)[0]),
      crossing,
      1e-3 * crossing,
    );
    for (const key of ["Escape", "+", "0"]) {
      await page.press(".curve", key);
      const [x, y] = await pixelOf(page, crossing, 0.5);
      const marked = await page
        .locator(".curve [data-layer='crossing']")
        .evaluateAll((all) => all.map((line) => line.getBoundingClientRect().x));
      assertNear(Math.min(...marked.map((other) => Math.abs(other - x))), 0, 1);
      const readings = [];
      for (const shift of [-12, 12]) {
        await page.mouse.move(x + shift, y);
        readings.push(await curveReading(page));
      }
      assertReadings(network, readings);
      assert.notEqual(readings[0].label, readings[1].label);
    }
  });
});

await test("curves along an integer and a category step through their values, against the cut-off", async () => {
  await visit("lender.html", async (page) => {
    await openView(page, "curve");
    await page.selectOption("#curve-feature", { label: "debts" });
    const debts = await assertCurveIsTrue(page, lender, ["Home", "ArrowRight", "ArrowRight", "End"]);
    assert.deepEqual(
      debts.map(({ value }) => value),
      ["0", "1", "2", "9"],
    );
    const cutoff = await page
      .locator("[data-layer='cutoff']")
      .evaluate((line) => line.getBoundingClientRect().y);
    assertNear(cutoff, (await pixelOf(page, 0, 0.5))[1], 1);
    await page.selectOption("#curve-feature", { label: "region" });
    const regions = await assertCurveIsTrue(page, lender, ["Home", "ArrowDown", "ArrowDown"]);
    assert.deepEqual(
      regions.map(({ value }) => value),
      REGIONS,
    );
    const grounds = await page
      .locator(".curve [data-class]")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.class));
    assert.deepEqual(
      grounds.map((k) => lender.classes[k]),
      regions.map(({ label }) => label),
    );
    const { x, y } = await page.locator(".curve .tick.y").nth(1).boundingBox();
    await page.mouse.move(x + 2, y + 4);
    assert.equal((await curveReading(page)).value, REGIONS[1]);
    assert.equal(await page.locator("#view b").count(), 0);
  });
});

await browser.close();
