// An audit's page on paper, on a phone and in dark mode.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, visit } from "./harness.js";
import { auditLender } from "./lender.js";
import { assertContrast, DARK, luminances, PHONE, printed } from "./media.js";
import { flowing } from "./reading.js";

const { rows } = auditLender("lender", 130);

/** Paper breaks lines in other places, and within a long word too. */
const unspaced = (text) => text.replace(/\s/g, "");

await test("the printed summary is complete, keeps headings with their text, and ends in the signature", () =>
  visit("lender.html", async (page) => {
    assert.ok(await page.isHidden("#signature"));
    const texts = await page.locator("article :is(h3, p, #lead li, dd, th, td, .figure)").allInnerTexts();
    const openings = await page
      .locator("[data-section] > h2")
      .evaluateAll((all) => all.map((h2) => h2.textContent + h2.nextElementSibling.innerText.slice(0, 20)));
    const sheets = (await printed(page)).filter(Boolean);
    const whole = unspaced(sheets.join(""));
    for (const text of texts) assert.ok(whole.includes(unspaced(text)), text);
    for (const opening of openings) {
      assert.ok(
        sheets.some((sheet) => unspaced(sheet).includes(unspaced(opening))),
        opening,
      );
    }
    assert.match(sheets.at(-1), /SHA-256.*Name Date Signature/);
    assert.doesNotMatch(sheets.join(), /All rows|Observations/);
  }));

await test("printed rows have every column, a heading on each sheet, and a true note of the rest", () =>
  visit("lender.html", async (page) => {
    await page.click("#tab-rows");
    await page.selectOption("#only-class", { label: "refuse" });
    const refused = rows.filter(({ label }) => label === "refuse").length;
    const lines = await page.locator(".line").allInnerTexts();
    const sheets = (await printed(page)).filter((sheet) => sheet.includes("P-1"));
    const whole = sheets.join(" ");
    assert.ok(sheets.length > 1);
    for (const sheet of sheets) assert.match(sheet, /Row ID Predicted.*Main reason Recourse/);
    for (const line of lines) assert.ok(unspaced(whole).includes(unspaced(line)), flowing(line));
    assert.equal(whole.match(/P-1\d{3}/g).length, 50);
    assert.ok(whole.includes(`${refused} of 130 rows Predicted: refuse`));
    assert.ok(whole.includes(`places 1 to 50 in that order, and leaves out the other ${refused - 50}.`));
    assert.ok(whole.includes(`The filters leave out ${130 - refused}.`));
  }));

await test("on a phone no tab is too wide, no text of a chart covers another, and a row opens to the rest", () =>
  visit(
    "lender.html",
    async (page) => {
      const assertFits = async () =>
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      const boxes = await page
        .locator(".chart :is(.name, .figure, .rule span):visible")
        .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
      assert.ok(boxes.length > 100);
      const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      for (const [k, box] of boxes.entries()) {
        assert.ok(box.left >= 0 && box.right <= 390);
        assert.deepEqual(
          boxes.slice(0, k).filter((other) => overlap(box, other)),
          [],
        );
      }
      await assertFits();
      await page.tap("#tab-fragile");
      await assertFits();
      await page.tap("#tab-rows");
      await page.tap(".opener");
      await assertFits();
      assert.ok((await page.locator("#audit-rows").boundingBox()).width < 390);
      const { id } = rows[Number(await page.innerText(".open .opener"))];
      assert.ok((await page.innerText(".detail")).includes(id));
    },
    PHONE,
  ));

await test("in dark mode the audit is dark, and its text and marks stand out", () =>
  visit(
    "lender.html",
    async (page) => {
      await page.click("#tab-rows");
      await page.selectOption("#only-outcome", { label: "Wrong" });
      await page.click(".opener");
      const grounds = await luminances(
        page,
        ".sheet, .callout, .chip, .open, .open .line",
        "backgroundColor",
      );
      assert.ok(Math.max(...grounds) < 0.15);
      const text = await luminances(
        page,
        ".sheet :is(h2, h3, p, a, dt, dd, td, small, strong, span)",
        "color",
      );
      assertContrast(new Set(text), new Set(grounds), 4.5, "Text");
      const paper = await luminances(page, "#summary", "backgroundColor");
      assertContrast(await luminances(page, ".bar, .dot", "backgroundColor"), paper, 3, "A mark");
    },
    DARK,
  ));

await browser.close();
