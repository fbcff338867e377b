// The views of 60 features and ten classes on a phone, in dark mode and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, explain, visit } from "./harness.js";
import { assertContrast, DARK, luminances, PHONE, printed } from "./media.js";
import { flowing } from "./reading.js";
import { middleOf, openView, STILL } from "./view_checks.js";
import { images } from "./view_subjects.js";

const VIEWS = ["plane", "tour", "cube", "curve", "image"];
explain(...images.instance, "--report", "images.html");

await test("on a phone every view fits the screen, and a tap reads it", async () => {
  await visit(
    "images.html",
    async (page) => {
      for (const name of VIEWS) {
        await openView(page, name);
        const parts = page.locator(
          ".view-tabs button, #view :is(button, select, input, text, canvas), .mix-line",
        );
        const rightmost = await parts.evaluateAll((all) =>
          Math.max(...all.map((part) => part.getBoundingClientRect().right)),
        );
        assert.ok(rightmost <= PHONE.viewport.width, `the ${name} reaches to ${rightmost}`);
      }
      await page
        .locator(".images canvas")
        .first()
        .tap({ position: { x: 2, y: 2 } });
      assert.match(await page.innerText("#pixel-readout"), /^Row 1 of 6, column 1 of 10/);
      await openView(page, "curve");
      await page.tap(".curve", { position: { x: 2, y: 100 } });
      assert.match(await page.innerText("#curve-readout"), /^p\d+ = 0: predicted/);
    },
    { ...PHONE, ...STILL },
  );
});

await test("in dark mode every view's words stand out from the paper, and the cube's marks lie on its facets", async () => {
  await visit(
    "images.html",
    async (page) => {
      const paper = await luminances(page, "#picture", "backgroundColor");
      for (const name of VIEWS) {
        await openView(page, name);
        assertContrast(
          await luminances(page, "#view p, .view-tabs button, .mix-line *", "color"),
          paper,
          4.5,
          name,
        );
        if (name !== "image")
          assertContrast(await luminances(page, "#view .axes text", "fill"), paper, 4.5, name);
      }
      await openView(page, "cube");
      await page.addStyleTag({ content: ".cube > * { pointer-events: auto !important }" });
      const [x, y] = await middleOf(page, ".cube [data-layer='instance'] > [transform]");
      const topmost = await page.evaluate(
        (at) => document.elementFromPoint(...at).closest("[data-layer]")?.dataset.layer,
        [x, y],
      );
      assert.equal(topmost, "instance");
    },
    { ...DARK, ...STILL },
  );
});

await test("paper has a view's picture and what is exact, and none of its controls", async () => {
  await visit(
    "images.html",
    async (page) => {
      for (const name of ["tour", "cube", "image"]) {
        await openView(page, name);
        const words = await page
          .locator("#view :is(.name.x, [data-axis] .name, figcaption)")
          .allTextContents();
        const held = flowing(await page.innerText("#held"));
        const sheet = (await printed(page)).find((text) => text.includes(held.slice(0, 40)));
        const letters = (text) => text.replace(/\s/g, "");
        assert.ok(words.length > 0);
        for (const word of words)
          assert.ok(letters(sheet).includes(letters(word)), `${word} is not on the sheet`);
        assert.doesNotMatch(sheet, /Play|Reset|arrow keys|Telling plane/);
      }
    },
    STILL,
  );
});

await browser.close();
