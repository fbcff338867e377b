// Paper, a phone and dark mode. Poppler's pdftotext reads the paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { flowing } from "./reading.js";

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
export const DARK = { colorScheme: "dark" };

/** The text of each sheet of A4. */
export async function printed(page) {
  const input = await page.pdf({ format: "A4" });
  return execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" }).split("\f").map(flowing);
}

/** The relative luminance of a computed colour, as WCAG 2 defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map((text) => {
    const value = Number(text) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The luminances of one property of all the elements that match. */
export async function luminances(page, selector, property) {
  const colours = await page
    .locator(selector)
    .evaluateAll((all, name) => all.map((element) => getComputedStyle(element)[name]), property);
  assert.ok(colours.length > 0, selector);
  return colours.map(luminance);
}

export function assertContrast(fronts, backs, least, what) {
  for (const front of fronts) {
    for (const back of backs) {
      const ratio = (Math.max(front, back) + 0.05) / (Math.min(front, back) + 0.05);
      assert.ok(ratio >= least, `${what} has a contrast of ${ratio}`);
    }
  }
}
