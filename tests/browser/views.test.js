// The tabs of the offline report's views, and its images.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, browser, explain, visit } from "./harness.js";
import { assertNear } from "./reading.js";
import { assertImagesAreTrue, openView, STILL } from "./view_checks.js";
import { HEIGHT, images, network, WIDTH } from "./view_subjects.js";

explain(...network.instance, "--report", "network.html");
explain(...images.instance, "--report", "images.html");

const chosenTab = (page) => page.innerText(".view-tabs [aria-selected='true']");

await test("the tabs work by keys, are kept in the address, and list only what the model has", async () => {
  await visit(
    "network.html",
    async (page) => {
      const titles = await page.locator(".view-tabs button").allTextContents();
      assert.deepEqual(titles, ["Slice", "Telling plane", "Tour", "Cube", "One feature"]);
      await page.focus("#view-tab-slice");
      for (const title of [...titles.slice(1), titles[0]]) {
        await page.keyboard.press("ArrowRight");
        assert.equal(await page.innerText(":focus"), title);
        assert.equal(await chosenTab(page), title);
        if (title !== "Slice") assert.match(await page.innerText("#held"), /projected/);
        assert.equal(await page.locator("#mix").count(), Number(/plane|Tour/.test(title)));
      }
      await page.goBack();
      await page.reload();
      assert.equal(await chosenTab(page), "One feature");
      await page.goto(`${page.url().split("#")[0]}#show=cube&camera=x&axes=9,9,9&feature=-1`);
      await page.waitForSelector(".cube .name");
    },
    STILL,
  );
});

await test("a row without the chosen view says which row has it", async () => {
  const rows = [...network.served, "--rows", "0-2"];
  explain(...rows, "--views", "1", "--report", "few.html");
  const byDistance = ask("nearest", ...rows).sort((a, b) => a.distance - b.distance);
  await visit("few.html", async (page) => {
    await openView(page, "cube");
    await page.click(`#row-${byDistance[2].row}`);
    assert.match(
      await page.innerText("#view"),
      new RegExp(`no cube of Row ${byDistance[2].row}, only of Row ${byDistance[0].row}\\.`),
    );
    assert.equal(await page.locator(".view-tabs button").count(), 5);
    await page.click(`#row-${byDistance[0].row}`);
    assert.ok(await page.isVisible(".cube canvas"));
  });
});

await test("the images hold the counterfactual and the attributions, pixel by pixel", async () => {
  await visit("images.html", async (page) => {
    await openView(page, "image");
    await assertImagesAreTrue(page, images);
    const canvas = page.locator(".images canvas").first();
    const { width, height } = await canvas.boundingBox();
    assertNear(width / height, WIDTH / HEIGHT, 0.02);
    await canvas.hover({ position: { x: (7.5 * width) / WIDTH, y: (2.5 * height) / HEIGHT } });
    assert.match(await page.innerText("#pixel-readout"), /^Row 3 of 6, column 8 of 10/);
    const greys = await canvas.evaluate(
      (picture, [rows, columns]) => {
        const { data } = picture.getContext("2d").getImageData(0, 0, picture.width, picture.height);
        const scale = picture.width / columns;
        return Array.from(
          { length: rows * columns },
          (_, k) => data[4 * scale * (Math.floor(k / columns) * picture.width + (k % columns))],
        );
      },
      [HEIGHT, WIDTH],
    );
    for (const [k, value] of images.ask("predict").instance.entries()) assertNear(greys[k], 255 * value, 1);
  });
});

await browser.close();
