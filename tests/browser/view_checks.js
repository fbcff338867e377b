// Holds what a view shows against the program's own answers. The offline page and the live one share these.

import assert from "node:assert/strict";
import { assertNear, flowing, numberOf, pixelOf } from "./reading.js";
import { HEIGHT, WIDTH } from "./view_subjects.js";

export const STILL = { reducedMotion: "reduce" };

/** Waits until the view shows what was last chosen. */
export async function drawn(page) {
  await page.waitForSelector(
    ".view:not([aria-busy='true']) .view-content svg, .view:not([aria-busy='true']) .images canvas",
  );
}

export async function openView(page, name) {
  await page.click(`#view-tab-${name}`);
  await drawn(page);
}

export const choiceOf = (page, name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

export const pathOf = (page, selector) => page.locator(selector).first().getAttribute("d");

/** The numbers after "name = " in a text. */
function valuesIn(text) {
  return Object.fromEntries(
    [...text.matchAll(/(\w+) = (−?[\d.e-]+)/g)].map(([, name, value]) => [name, numberOf(value)]),
  );
}

/** The axes' weights by feature name, as the mix shows them. */
export async function mixOf(page) {
  const lines = await page
    .locator(".mix-line")
    .evaluateAll((all) => all.map((line) => [...line.children].map((cell) => cell.textContent)));
  return Object.fromEntries(lines.map(([name, ...weights]) => [name, weights.map(numberOf)]));
}

/** What a readout says at each point of a grid over an area: the classes that it names, and its text. */
function sweep(page, area, readout, steps) {
  return page.locator(area).evaluate(
    (element, [id, count]) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return Array.from({ length: count * count }, (_, k) => {
        const shares = [k % count, Math.floor(k / count)].map((step) => (step + 0.5) / count);
        element.dispatchEvent(
          new PointerEvent("pointermove", {
            clientX: x + width * shares[0],
            clientY: y + height * shares[1],
          }),
        );
        const shown = document.getElementById(id);
        const classes = [...shown.querySelectorAll(".class")].map(({ title }) => title);
        return { shares, classes: shown.hidden ? [] : classes, text: shown.innerText };
      }).filter(({ classes }) => classes.length > 0);
    },
    [readout, steps],
  );
}

/** How far the second highest confidence is below the highest. */
function marginOf({ confidence }) {
  const [first, second] = [...confidence].sort((a, b) => b - a);
  return first - second;
}

/** All over an oblique plane, the readout's class is the model's at the readout's values. */
export async function assertPlaneIsTrue(page, subject) {
  // Over a point of the data, the readout is about that.
  const readings = (await sweep(page, "#view .plot", "readout", 9)).filter(({ text }) =>
    text.startsWith("Predicted"),
  );
  const answers = subject.predict(readings.map(({ text }) => valuesIn(text)));
  // The values are rounded, which may carry a point on the boundary across it.
  const clear = answers.flatMap((answer, k) =>
    marginOf(answer) > 0.02 ? [[answer.label, readings[k]]] : [],
  );
  for (const [label, { classes, text }] of clear) assert.equal(classes[0], label, text);
  assert.ok(new Set(clear.map(([label]) => label)).size > 1, "the plane shows no boundary");
}

/** The horizontal axis is the shortest step, whose arrow ends at its length. */
export async function assertAxisIsTheStep(page, subject) {
  const { direction, distance } = subject.ask("nearest");
  const mix = await mixOf(page);
  for (const [i, { name, min, max }] of subject.features.entries())
    assertNear(mix[name]?.[0] ?? 0, direction[i] / (max - min) / distance, 0.006);
  const tip = await middleOf(page, "#view .plot [data-layer='nearest'][transform]");
  const expected = await pixelOf(page, distance, 0);
  for (const axis of [0, 1]) assertNear(tip[axis], expected[axis], 1.5);
  assert.doesNotMatch(await page.innerText("li:has(#show-nearest)"), /projection/);
}

/** Where the origin of a mark is in the window. */
export function middleOf(page, selector) {
  return page
    .locator(selector)
    .last()
    .evaluate((mark) => [mark.getScreenCTM().e, mark.getScreenCTM().f]);
}

/**
 * The cube must be seen along its second feature, whose index is `depth`. Then the model gives the
 * class "in front" just before each facet, and the class "behind" just after it.
 */
export async function assertFacetsAreTrue(page, subject, depth) {
  const { name, min, max } = subject.features[depth];
  const step = (max - min) / 400;
  const readings = await sweep(page, ".cube", "cube-readout", 15);
  assert.ok(readings.length >= 5, "the cube shows no facets");
  const points = readings.map(({ text }) => valuesIn(text));
  const [before, after] = [-step, step].map((shift) =>
    subject.predict(points.map((point) => ({ ...point, [name]: point[name] + shift }))),
  );
  assert.deepEqual(
    readings.map(({ classes }) => classes),
    readings.map((_, k) => [before[k].label, after[k].label]),
  );
  return readings;
}

/** Sets the address so that the cube is seen along its second feature. */
export async function faceCube(page) {
  await page.evaluate(() => {
    const given = new URLSearchParams(location.hash.slice(1));
    given.set("camera", "0,0,1");
    location.hash = String(given);
  });
  await page.waitForSelector(".cube [data-axis='1']", { state: "detached" });
  await drawn(page);
}

/** Each of these keys leads to a value at which the curve's readout has the model's class and confidences. */
export async function assertCurveIsTrue(page, subject, keys) {
  const readings = [];
  await page.focus(".curve");
  for (const key of keys) {
    await page.keyboard.press(key);
    readings.push(await curveReading(page));
  }
  assertReadings(subject, readings);
  return readings;
}

export async function curveReading(page) {
  const text = flowing(await page.innerText("#curve-readout strong"));
  const [, feature, value, label] = text.match(/^(\w+) = (.+?)(?: \(as it is\))?: predicted (.+)$/);
  const heights = await page.locator("#curve-readout .values-read span").allTextContents();
  return {
    feature,
    value: value.replace("−", "-"),
    label,
    heights: heights.map((height) => height.split(": ")),
  };
}

export function assertReadings(subject, readings) {
  const answers = subject.predict(readings.map(({ feature, value }) => ({ [feature]: value })));
  for (const [k, { label, heights }] of readings.entries()) {
    assert.equal(label, answers[k].label);
    assert.ok(heights.length > 0);
    for (const [name, height] of heights)
      assertNear(Number(height), answers[k].confidence[subject.classes.indexOf(name)], 0.002);
  }
}

/** At some pixels that the arrow keys lead to, the pictures hold the program's counterfactual and SHAP values. */
export async function assertImagesAreTrue(page, subject) {
  const { instance, counterfactuals } = subject.ask("counterfactual");
  const [{ point, direction }] = counterfactuals;
  const expected = [instance, point, direction, subject.ask("shap").values];
  await page.focus(".images");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  let [row, column] = [0, 0];
  for (const key of [...Array(HEIGHT).fill("ArrowDown"), ...Array(WIDTH).fill("ArrowRight")]) {
    assert.match(
      await page.innerText("#pixel-readout"),
      new RegExp(`^Row ${row + 1} of ${HEIGHT}, column ${column + 1} of`),
    );
    const texts = await page.locator(".pixel-value").allTextContents();
    for (const [k, values] of expected.entries()) {
      const value = values[row * WIDTH + column];
      assertNear(numberOf(texts[k].match(/[−+]?[\d.]+(e-?\d+)?$/)[0]), value, 0.001 + 0.01 * Math.abs(value));
    }
    await page.keyboard.press(key);
    if (key === "ArrowDown") row = Math.min(row + 1, HEIGHT - 1);
    else column = Math.min(column + 1, WIDTH - 1);
  }
}
