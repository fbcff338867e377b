// Reads numbers and places off the report.

import assert from "node:assert/strict";

export const numberOf = (text) => Number(text.replace("−", "-"));

/** The plot's scale, read from its ticks as a person would: a raw value's pixel on the page. */
async function scaleOf(page, axis) {
  const ticks = await page.locator(`.tick.${axis}:visible`).evaluateAll(
    (all, a) =>
      all.map((tick) => {
        const { x, y } = tick.previousElementSibling.getBoundingClientRect();
        return [tick.textContent, a === "x" ? x : y];
      }),
    axis,
  );
  const [[first, from], [last, to]] = [ticks[0], ticks.at(-1)];
  return (value) => from + ((value - numberOf(first)) * (to - from)) / (numberOf(last) - numberOf(first));
}

export async function pixelOf(page, x, y) {
  return [(await scaleOf(page, "x"))(x), (await scaleOf(page, "y"))(y)];
}

export async function pixelsPerUnit(page) {
  const scale = await scaleOf(page, "x");
  return scale(1) - scale(0);
}

export function assertNear(actual, expected, margin) {
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not within ${margin} of ${expected}`);
}

/** What the readout says of a point, in raw units. */
export async function readoutAt(page, x, y) {
  await page.mouse.move(...(await pixelOf(page, x, y)));
  return page.innerText("#readout");
}

/** The heading, the cells and the summary of one column of the table of methods. */
export function columnOf(page, title) {
  return page.locator("#methods").evaluate((table, wanted) => {
    const index = [...table.rows[0].cells].findIndex((cell) => cell.firstChild.textContent === wanted);
    const texts = [...table.rows].map((row) => row.cells[index].innerText);
    return { heading: texts[0], cells: texts.slice(1, -1), summary: texts.at(-1) };
  }, title);
}

/** With each run of spaces and line breaks as one space. */
export const flowing = (text) => text.replace(/\s+/g, " ").trim();
