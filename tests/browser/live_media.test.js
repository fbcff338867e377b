// The live page on a phone, in dark mode and to a screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser } from "./harness.js";
import { assertAgrees, cellsInForm, enter, loans, ROWS } from "./loans.js";
import { assertContrast, DARK, luminances, PHONE } from "./media.js";
import { assertNear, pixelOf } from "./reading.js";
import { serve, settled, visitLive } from "./server.js";

const server = await serve(...loans, "--plot", "income,debt");

async function dragByFinger(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", from);
  await touch("touchMove", [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  await touch("touchMove", to);
  await touch("touchEnd");
}

await test("on a phone the page fits, and a finger drags the instance and not the page", () =>
  visitLive(
    server,
    async (page) => {
      await page.tap("#pin");
      await page.tap("#whole");
      await page.locator(".plot").scrollIntoViewIfNeeded();
      const scrolled = await page.evaluate(() => scrollY);
      await dragByFinger(page, await pixelOf(page, ROWS[0][0], ROWS[0][1]), await pixelOf(page, 45, 90));
      await page.waitForURL(/x=/);
      assertNear((await cellsInForm(page))[1], 90, 1);
      await assertAgrees(page);
      assert.equal(await page.evaluate(() => scrollY), scrolled);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    },
    PHONE,
  ));

await test("in dark mode the form and a refusal can be read", () =>
  visitLive(
    server,
    async (page) => {
      await enter(page, "#cutoff-0", 2);
      await settled(page, "refused");
      for (const [front, back] of [
        ["#fields :is(label, small, select, [type=number])", "#editor, #fields select"],
        ["#refusals p", "#refusals"],
      ]) {
        const backs = await luminances(page, back, "backgroundColor");
        assert.ok(Math.max(...backs) < 0.1);
        assertContrast(await luminances(page, front, "color"), backs, 4.5, front);
      }
    },
    DARK,
  ));

await test("Tab reaches the instance and the form, and every control has a name", () =>
  visitLive(server, async (page) => {
    await page.click("#pin");
    await page.focus("#save");
    const reached = [];
    while (reached.at(-1) !== "cutoff-0" && reached.length < 100) {
      await page.keyboard.press("Tab");
      reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.className));
    }
    const wanted = [
      "horizontal",
      "plot",
      "grip",
      "apply",
      "swap",
      "row-number",
      "value-0",
      "limit-4",
      "radius",
    ];
    assert.deepEqual(
      reached.filter((name) => wanted.includes(name)),
      wanted,
    );
    const tree = await page.locator("body").ariaSnapshot();
    const controls = tree.match(/- '?(button|combobox|spinbutton|slider|checkbox|application).*/g);
    assert.ok(controls.length > 30);
    assert.deepEqual(
      controls.filter((line) => !/^- '?\w+ "/.test(line)),
      [],
    );
  }));

await server.stop();
await browser.close();
