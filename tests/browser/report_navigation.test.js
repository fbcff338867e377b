// Where the reader is after sorting, and after Back.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, explain, folder, visit } from "./harness.js";
import { plane } from "./models.js";
import { pixelOf } from "./reading.js";

await test("sorting shows the top of the new order, and a switch leaves the list where it is", async () => {
  const rows = Array.from({ length: 200 }, (_, k) => `${k / 400},0.4,0.5`);
  writeFileSync(join(folder, "many.csv"), ["a,b,c", ...rows].join("\n"));
  explain("plane.json", "--data", "many.csv", "--methods", "none", "--report", "many.html");
  await visit("many.html", async (page) => {
    const scrolled = () => page.locator("#list").evaluate((list) => list.scrollTop);
    await page.click("#row-100");
    assert.ok((await scrolled()) > 0);
    await page.click("#sort-distance");
    assert.equal(await page.locator("#observations tbody th").first().textContent(), "Row 0");
    assert.equal(await scrolled(), 0);
    await page.uncheck("#show-nearest");
    assert.equal(await scrolled(), 0);
    await page.reload();
    assert.ok((await scrolled()) > 0);
  });
});

await test("Back undoes a drag, a zoom and a change of pair in turn", async () => {
  explain(...plane, "--report", "plane.html");
  await visit("plane.html", async (page) => {
    const axes = () => page.textContent(".axes");
    const assertShows = (wanted) =>
      page.waitForFunction((text) => document.querySelector(".axes")?.textContent === text, wanted);
    // The page's clock stands still, so that a slow machine does not cut the drag in two.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    const views = [await axes()];
    await page.selectOption("#pair", "0,2");
    views.push(await axes());
    await page.click("#zoom-in");
    views.push(await axes());
    const [x, y] = await pixelOf(page, 0.45, 0.5);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 150, y + 100, { steps: 8 });
    await page.mouse.up();
    await page.clock.runFor(1000);
    const dragged = await axes();
    assert.equal(new Set([...views, dragged]).size, 4);

    for (const view of views.toReversed()) {
      await page.goBack();
      assert.match(page.url(), /plane\.html/);
      await assertShows(view);
    }
    for (const view of [...views.slice(1), dragged]) {
      await page.goForward();
      await assertShows(view);
    }
  });
});

await browser.close();
