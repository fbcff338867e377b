// The offline report's telling plane and tour.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, browser, explain, visit } from "./harness.js";
import { assertNear, pixelOf } from "./reading.js";
import {
  assertAxisIsTheStep,
  assertPlaneIsTrue,
  choiceOf,
  mixOf,
  openView,
  pathOf,
  STILL,
} from "./view_checks.js";
import { lender, network } from "./view_subjects.js";

explain(...network.instance, "--report", "network.html");
explain(...lender.instance, "--report", "lender.html");

await test("the telling plane holds the nearest step, and the model's classes", async () => {
  await visit("network.html", async (page) => {
    await openView(page, "plane");
    await assertAxisIsTheStep(page, network);
    await assertPlaneIsTrue(page, network);
    await page.focus("#view .plot");
    for (const key of ["+", "ArrowRight"]) await page.keyboard.press(key);
    await assertAxisIsTheStep(page, network);
    await page.click("#show-nearest");
    assert.equal(await page.locator("#view [data-layer='nearest']").count(), 0);
  });
});

await test("the data lies in the telling plane where the mix says", async () => {
  const [own, other] = ask("predict", ...lender.served, "--rows", "0,3");
  await visit("lender.html", async (page) => {
    await openView(page, "plane");
    const mix = await mixOf(page);
    const place = [0, 1].map((axis) =>
      lender.features
        .slice(0, 2)
        .reduce(
          (sum, { name, min, max }, i) =>
            sum + (mix[name][axis] * (other.instance[i] - own.instance[i])) / (max - min),
          0,
        ),
    );
    const [x, y] = await pixelOf(page, ...place);
    const dots = await page
      .locator("#view .plot [data-layer='data']")
      .evaluateAll((all) => all.map((dot) => [dot.getScreenCTM().e, dot.getScreenCTM().f]));
    assertNear(Math.min(...dots.map((dot) => Math.hypot(dot[0] - x, dot[1] - y))), 0, 2);
  });
});

await test("a tour plays and pauses, with the data, the boundary and the marks in step", async () => {
  await visit("network.html", async (page) => {
    const parts = async () => [
      await page
        .locator("#view .plot [data-layer='data']")
        .evaluateAll((all) => all.map((dot) => dot.getAttribute("transform")).join()),
      await pathOf(page, "#view .plot [data-layer='classes']"),
      await pathOf(page, "#view .plot [data-layer='neighbourhood']"),
    ];
    await openView(page, "tour");
    await page.waitForFunction(() => document.getElementById("tour-position").valueAsNumber >= 3);
    await page.click("#show-lime");
    assert.equal(await page.innerText("#tour-play"), "Pause");
    await page.click("#tour-play");
    await page.waitForURL(/turn=/);
    const paused = await parts();
    await assertPlaneIsTrue(page, network);
    await page.reload();
    assert.equal(await page.innerText("#tour-play"), "Play");
    assert.deepEqual(await parts(), paused);
    await page.press("#tour-position", choiceOf(page, "turn") === "0" ? "ArrowRight" : "ArrowLeft");
    for (const [k, part] of (await parts()).entries()) assert.notEqual(part, paused[k]);
    await assertAxisIsTheStep(page, network);
    await page.click(".mix-line:nth-child(4) button");
    await page.waitForURL(/turn=3(&|$)/);
  });
});

await test("a reader who prefers stillness starts the tour, and each handle turns to its feature", async () => {
  const { direction, distance } = network.ask("nearest");
  await visit(
    "network.html",
    async (page) => {
      await openView(page, "tour");
      assert.equal(await page.innerText("#tour-play"), "Play");
      await page.focus(".mix-line button");
      for (let stop = 0; stop < network.features.length; ++stop) {
        await page.keyboard.press("Enter");
        const name = await page.textContent(":focus");
        const i = network.features.findIndex((feature) => feature.name === name);
        const across = direction[i] / (network.features[i].max - network.features[i].min) / distance;
        // The feature's own axis lies in the plane.
        assertNear((await mixOf(page))[name][1], Math.sqrt(1 - across ** 2), 0.006);
        assert.equal(await page.innerText("#tour-caption"), `${stop + 1} of 5: ${name} lies in the plane`);
        await page.keyboard.press("ArrowDown");
      }
      await page.press("#tour-position", "PageUp");
      assert.equal(choiceOf(page, "turn"), "0");
      const { width, height } = await page.locator("#tour-position").boundingBox();
      await page.click("#tour-position", { position: { x: width / 2, y: height / 2 } });
      assertNear(Number(choiceOf(page, "turn")), 2.5, 0.11);
      await assertPlaneIsTrue(page, network);
    },
    STILL,
  );
});

await browser.close();
