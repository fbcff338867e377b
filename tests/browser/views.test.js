// The offline report's views beyond the slice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, browser, explain, visit } from "./harness.js";
import { assertNear, numberOf, pixelOf } from "./reading.js";
import {
  assertAxisIsTheStep,
  assertCurveIsTrue,
  assertFacetsAreTrue,
  assertImagesAreTrue,
  assertPlaneIsTrue,
  assertReadings,
  choiceOf,
  curveReading,
  faceCube,
  middleOf,
  mixOf,
  openView,
  STILL,
} from "./view_checks.js";
import { HEIGHT, images, lender, network, REGIONS, WIDTH } from "./view_subjects.js";

explain(...network.instance, "--report", "network.html");
explain(...lender.instance, "--report", "lender.html");
explain(...images.instance, "--report", "images.html");

const chosenTab = (page) => page.innerText(".view-tabs [aria-selected='true']");
const pathOf = (page, selector) => page.locator(selector).first().getAttribute("d");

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
    assert.ok(Number(choiceOf(page, "turn")) > 0);
    const paused = await parts();
    await assertPlaneIsTrue(page, network);
    await page.reload();
    assert.equal(await page.innerText("#tour-play"), "Play");
    assert.deepEqual(await parts(), paused);
    await page.press("#tour-position", "ArrowRight");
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
