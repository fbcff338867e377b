// Moving the live page's instance in its pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser } from "./harness.js";
import { assertAgrees, cellsInForm, explainCells, loans, ROWS } from "./loans.js";
import { assertNear, pixelOf, pixelsPerUnit } from "./reading.js";
import { serve, settled, visitLive } from "./server.js";

const server = await serve(...loans, "--plot", "income,debt");

const decimalsOf = (value) => (String(value).split(".")[1] ?? "").length;

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function grab(page, selector = "#panels .grip") {
  await page.mouse.move(...(await middleOf(page, selector)));
  await page.mouse.down();
}

await test("a click on a point explains its row, and one on a spot moves the instance there", () =>
  visitLive(server, async (page) => {
    assert.deepEqual(await cellsInForm(page), ROWS[0]);
    await assertAgrees(page);
    await page.click("#whole");
    const point = await pixelOf(page, ROWS[7][0], ROWS[7][1]);
    await page.mouse.move(...point);
    assert.match(await page.textContent("#readout"), new RegExp(`Row 7 .*${explainCells(ROWS[7]).label}`));
    await page.mouse.click(...point);
    assert.deepEqual(await cellsInForm(page), ROWS[7]);
    await assertAgrees(page);
    assert.match(await page.textContent("#headline"), /^Row 7 is/);

    await page.mouse.click(...(await pixelOf(page, 5, 95)));
    const [income, debt, ...held] = await cellsInForm(page);
    assertNear(income, 5, 0.4);
    assertNear(debt, 95, 0.4);
    assert.deepEqual(held, ROWS[7].slice(2));
    await assertAgrees(page);
    assert.match(await page.textContent("#headline"), /^Row 7, edited/);
  }));

await test("the class follows a drag, which keeps to the ranges and is one step for Back", () =>
  visitLive(server, async (page) => {
    await page.click("#whole");
    const axes = await page.textContent(".plot .axes");
    const [plot, target] = [await page.locator(".plot").boundingBox(), await pixelOf(page, 90, 10)];
    await page.locator("#headline", { hasText: "predicted refuse" }).waitFor();
    await grab(page);
    await page.mouse.move(...target, { steps: 6 });
    await page.locator("#headline", { hasText: "predicted grant" }).waitFor();
    assert.equal(await page.getAttribute("#apply", "aria-disabled"), "true");
    assert.equal(await page.locator("body.outdated").count(), 1);
    const [income, debt] = await cellsInForm(page);
    assertNear(income, 90, 0.4);
    assertNear(debt, 10, 0.4);
    const digits = Math.ceil(Math.log10(await pixelsPerUnit(page)));
    assert.ok(Math.max(decimalsOf(income), decimalsOf(debt)) <= digits, `${income}, ${debt}`);

    await page.mouse.move(target[0] + 200, target[1] + 150, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(await cellsInForm(page), [100, 0, ...ROWS[0].slice(2)]);
    await assertAgrees(page);
    assert.equal(await page.locator("body.outdated").count(), 0);
    assert.equal(await page.textContent(".plot .axes"), axes);
    assert.deepEqual(await page.locator(".plot").boundingBox(), plot);

    await page.goBack();
    await page.locator("#headline", { hasText: "Row 0 is" }).waitFor();
    assert.deepEqual(await cellsInForm(page), ROWS[0]);
  }));

await test("a drag has one quick question in flight, and the next is the newest", () =>
  visitLive(server, async (page) => {
    await page.click("#whole");
    const quick = [];
    let letPass;
    const gate = new Promise((resolve) => (letPass = resolve));
    await page.route("**/ask", async (route) => {
      const { ask, measure, regions, x } = route.request().postDataJSON();
      if (ask === "row" && !measure && !regions) quick.push(x);
      await gate;
      await route.continue();
    });
    await grab(page);
    await page.mouse.move(...(await pixelOf(page, 80, 20)), { steps: 10 });
    await page.waitForSelector("#picture.late");
    assert.equal(quick.length, 1);
    letPass();
    await settled(page);
    await page.mouse.up();
    assert.equal(quick.length, 2);
    assert.deepEqual(quick[1].slice(0, 3), (await cellsInForm(page)).slice(0, 3));
    assert.equal(await page.locator("#picture.late").count(), 0);
  }));

await test("any two features are the axes, and an integer stays whole under pointer and keys", () =>
  visitLive(server, async (page) => {
    const axes = () => page.locator(".plot .axes .name").allTextContents();
    assert.deepEqual(await page.locator("#vertical option").allTextContents(), ["income", "debt", "years"]);
    await page.selectOption("#vertical", { label: "years" });
    await settled(page);
    assert.deepEqual(await axes(), ["income", "years"]);
    await page.selectOption("#horizontal", { label: "years" });
    await settled(page);
    assert.deepEqual(await axes(), ["years", "income"]);

    await page.click("#whole");
    await grab(page);
    await page.mouse.move(...(await pixelOf(page, 12.3, 60)), { steps: 3 });
    await page.mouse.up();
    const [income, debt, years] = await cellsInForm(page);
    assert.deepEqual([debt, years], [ROWS[0][1], 12]);

    for (const key of ["ArrowRight", "Shift+ArrowRight", "ArrowUp"]) await page.press(".grip", key);
    const moved = await cellsInForm(page);
    assert.equal(moved[2], 14);
    assertNear(moved[0] - income, 2, 1);
    await assertAgrees(page);
    assert.equal(await page.locator(".grip:focus").count(), 1);

    await page.press(".plot", "Shift+Enter");
    const [middleIncome, , middleYears] = await cellsInForm(page);
    assert.deepEqual([middleIncome, middleYears], [50, 10]);
  }));

await test("Escape puts a dragged instance back", () =>
  visitLive(server, async (page) => {
    await grab(page);
    const [x, y] = await middleOf(page, ".grip");
    await page.mouse.move(x + 40, y - 30, { steps: 2 });
    assert.notDeepEqual(await cellsInForm(page), ROWS[0]);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    assert.deepEqual(await cellsInForm(page), ROWS[0]);
    await assertAgrees(page);
  }));

await test("a drag along the telling plane's arrow crosses the boundary", () =>
  visitLive(server, async (page) => {
    const before = explainCells(ROWS[0]);
    await page.click("#view-tab-plane");
    await page.waitForSelector('#view [aria-busy="false"] .grip');
    const axes = await page.textContent("#view .plot .axes");
    await grab(page, "#view .grip");
    await page.mouse.move(...(await pixelOf(page, 1.3 * before.distance, 0)), { steps: 4 });
    await page.locator("#headline", { hasText: `predicted ${before.to_label}` }).waitFor();
    assert.equal(await page.textContent("#view .plot .axes"), axes);
    await page.mouse.up();
    const cells = await cellsInForm(page);
    for (const i of [0, 1]) assertNear(cells[i], ROWS[0][i] + 1.3 * before.direction[i], 0.3);
    assert.ok(Number.isInteger(cells[2]));
    assert.deepEqual(cells.slice(3), ROWS[0].slice(3));
    await assertAgrees(page);
  }));

await server.stop();
await browser.close();
