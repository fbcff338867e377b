// The report on paper, on a phone and in dark mode.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, explain, visit } from "./harness.js";
import { assertContrast, DARK, luminances, PHONE, printed } from "./media.js";
import { fetal } from "./models.js";
import { flowing } from "./reading.js";

const answers = explain(...fetal, "--rows", "0-19", "--report", "fetal.html");

await test("on A4 every row and every column is printed, and nothing is parted from its heading", () =>
  visit("fetal.html", async (page) => {
    const onScreen = await page.locator(".plot > svg").boundingBox();
    const cells = await page.locator("#methods tbody td").allInnerTexts();
    const sheets = await printed(page);
    const sheetWith = (text) => sheets.find((sheet) => sheet.includes(text)) ?? "";
    for (const { row } of answers) assert.match(sheetWith("Observations"), new RegExp(`Row ${row}\\b`));
    const table = sheetWith("The methods, feature by feature");
    for (const text of ["Anchor", "SHAP", "LIME", "fidelity", ...cells])
      assert.ok(table.includes(flowing(text)), text);
    const picture = sheetWith(await page.innerText("#headline"));
    for (const text of [...(await page.locator(".axes .name").allTextContents()), "Decision boundary"])
      assert.ok(picture.includes(text), text);
    assert.doesNotMatch(sheets.join(), /Full range|arrow keys/);
    assert.deepEqual(await page.locator(".plot > svg").boundingBox(), onScreen);
  }));

await test("on a phone the features' names stay in sight while the methods scroll", () =>
  visit(
    "fetal.html",
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      assert.ok(await page.locator("#list").evaluate((list) => list.scrollWidth <= list.clientWidth));
      await page.locator("#numbers .wide").evaluate((table) => (table.scrollLeft = table.scrollWidth));
      for (const line of await page.locator("#methods tbody tr").all()) {
        const name = await line.locator("th").boundingBox();
        const last = await line.locator("td").last().boundingBox();
        assert.ok(name.x >= 0 && name.x + name.width <= last.x && last.x + last.width <= 390);
        assert.ok(await line.locator("th").evaluate((cell) => cell.scrollWidth <= cell.clientWidth));
      }
    },
    PHONE,
  ));

await test("on a phone the readout stands under its plot, and covers nothing", () =>
  visit(
    "fetal.html",
    async (page) => {
      await page.uncheck("#show-others");
      await page.tap(".plot");
      for (const seen of [".plot", "#methods"]) {
        await page.locator(seen).scrollIntoViewIfNeeded();
        const [plot, readout, next] = await Promise.all(
          [".plot", "#readout", "#held"].map((part) => page.locator(part).boundingBox()),
        );
        assert.ok(readout.y >= plot.y + plot.height && readout.y + readout.height <= next.y);
        assert.ok(readout.x >= 0 && readout.x + readout.width <= 390);
      }
    },
    PHONE,
  ));

await test("in dark mode the page and the picture are dark, and their text and lines stand out", () =>
  visit(
    "fetal.html",
    async (page) => {
      const paper = await luminances(page, "#picture, [aria-current]", "backgroundColor");
      const areas = await luminances(page, '.plot [data-layer="classes"]', "fill");
      assert.ok(Math.max(...paper, ...areas, ...(await luminances(page, "body", "backgroundColor"))) < 0.15);
      assertContrast(
        await luminances(page, "h1, main :is(h2, p, td, th, small, dd, mark)", "color"),
        paper,
        4.5,
        "Text",
      );
      const plates = await luminances(page, ".label rect", "fill");
      assertContrast(await luminances(page, ".label text, .axes text", "fill"), plates, 4.5, "A label");
      for (const layer of ["nearest", "featurewise", "neighbourhood", "anchor", "lime"])
        assertContrast(
          await luminances(page, `.plot path[data-layer="${layer}"]`, "stroke"),
          areas,
          3,
          layer,
        );
    },
    DARK,
  ));

await test("in dark mode paper is still printed dark on light", () =>
  visit(
    "fetal.html",
    async (page) => {
      await page.emulateMedia({ media: "print" });
      assertContrast(await luminances(page, "h1, td", "color"), [1], 4.5, "Text");
      assert.ok(Math.min(...(await luminances(page, '.plot [data-layer="classes"]', "fill"))) > 0.5);
    },
    DARK,
  ));

await browser.close();
