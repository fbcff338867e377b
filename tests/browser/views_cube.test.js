// The offline report's cube.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, explain, visit } from "./harness.js";
import { assertNear, numberOf } from "./reading.js";
import { assertFacetsAreTrue, choiceOf, faceCube, middleOf, openView, pathOf } from "./view_checks.js";
import { network } from "./view_subjects.js";

explain(...network.instance, "--report", "network.html");

/** The raw value of a cube's axis at a pixel, read from its ticks. The axis runs along the screen's `along`. */
async function valueOnAxis(page, axis, along, pixel) {
  const ticks = await page
    .locator(`.cube [data-axis='${axis}'] .tick`)
    .evaluateAll((all) =>
      all.map((tick) => [tick.textContent, tick.previousElementSibling.getBoundingClientRect().toJSON()]),
    );
  const [[first, from], [last, to]] = [ticks[0], ticks.at(-1)].map(([text, box]) => [
    numberOf(text),
    box[along],
  ]);
  const perPixel = (last - first) / (to - from);
  return { value: first + (pixel - from) * perPixel, margin: Math.abs(perPixel) };
}

await test("the cube's facets part the model's classes, and its ticks place the marks, at any zoom", async () => {
  const { features, instance, point } = network.ask("nearest");
  await visit("network.html", async (page) => {
    await openView(page, "cube");
    const names = await page.locator(".cube .name").allTextContents();
    const [first, depth, upright] = names.map((name) =>
      features.findIndex((full) => full.startsWith(name.replace("…", ""))),
    );
    await faceCube(page);
    for (const key of ["Escape", "+"]) {
      await page.press(".cube", key);
      await assertFacetsAreTrue(page, network, depth);
      for (const [mark, x] of [
        ["[data-layer='instance'] > [transform]", instance],
        ["[data-layer='nearest'] > [transform]", point],
      ]) {
        const pixel = await middleOf(page, `.cube ${mark}`);
        const read = [await valueOnAxis(page, 0, "x", pixel[0]), await valueOnAxis(page, 2, "y", pixel[1])];
        assertNear(read[0].value, x[first], read[0].margin);
        assertNear(read[1].value, x[upright], read[1].margin);
      }
    }
    await page.waitForURL(/camera=0,0,2/);
  });
});

await test("the cube turns by a drag and by keys, and a facet has the colour of the class behind it", async () => {
  explain("plane.json", "--instance=0.4,0.4,0.5", "--report", "flat.html");
  await visit("flat.html", async (page) => {
    await openView(page, "cube");
    await faceCube(page);
    const { x, y, width, height } = await page.locator(".cube").boundingBox();
    /** The cross reads the facet in the middle. Its colour is blue for the first class, and orange for the second. */
    const middle = async () => {
      for (const key of ["Escape", "Shift+ArrowUp", "Shift+ArrowDown"]) await page.press(".cube", key);
      const [red, , blue] = await page.locator(".cube canvas").evaluate((canvas) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(canvas, -Math.round(canvas.width / 2), -Math.round(canvas.height / 2));
        return [...pen.getImageData(0, 0, 1, 1).data];
      });
      return [await page.locator("#cube-readout .class").last().textContent(), blue > red ? "no" : "yes"];
    };
    assert.deepEqual(await middle(), ["yes", "yes"]);
    await page.mouse.move(x + 40, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + Math.min(440, width), y + height / 2, { steps: 4 });
    await page.mouse.up();
    assert.deepEqual(await middle(), ["no", "no"]);
    await page.goBack();
    assert.equal(choiceOf(page, "camera"), "0,0,1");
    const before = await pathOf(page, ".cube [data-layer='neighbourhood'] > path");
    for (const key of ["ArrowLeft", "ArrowDown"]) await page.press(".cube", key);
    await page.waitForURL(/camera=7.5,7.5,1/);
    assert.notEqual(await pathOf(page, ".cube [data-layer='neighbourhood'] > path"), before);
    for (const layer of ["neighbourhood", "anchor", "nearest", "counterfactual"]) {
      assert.equal(await page.locator(`.cube [data-layer='${layer}']`).count(), 1);
      await page.click(`#show-${layer}`);
      assert.equal(await page.locator(`.cube [data-layer='${layer}']`).count(), 0);
    }
  });
});

await browser.close();
