// A made-up lender with a feature of every kind, and what its live page says beside the program's own answers.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { explain, folder } from "./harness.js";
import { writeModel } from "./models.js";
import { assertNear, columnOf, numberOf } from "./reading.js";
import { settled } from "./server.js";

const JOBS = ["clerk", "<b>pilot</b>", "none"];
const HOMES = ["home_own", "home_rent", "home_other"];
export const FEATURES = ["income", "debt", "years", "job", ...HOMES];

writeModel("loans.json", {
  version: 2,
  classes: ["refuse", "grant"],
  features: [
    { name: "income", min: 0, max: 100, accepts_missing: true },
    { name: "debt", min: 0, max: 100 },
    { name: "years", kind: "integer", min: 0, max: 20, change: "only_up" },
    { name: "job", kind: "category", categories: JOBS },
    ...HOMES.map((name) => ({ name, kind: "integer", min: 0, max: 1, one_hot: { group: 0 } })),
  ],
  encoding: [
    { feature: 0, if_missing: 30 },
    { feature: 1 },
    { feature: 2 },
    { feature: 3, by_category: [0, 0.5, -0.5, 0] },
    ...[4, 5, 6].map((feature) => ({ feature })),
  ],
  layers: [{ weights: [[0.08, -0.06, 0.1, 1, 0.4, 0, -0.4]], bias: [-2], activation: "identity" }],
});

/** The cells of each row. No two lie close in income and debt. */
export const ROWS = Array.from({ length: 24 }, (_, k) => [
  40.5 + ((k * 17) % 56) - (k % 3) * 12,
  45.25 + ((k * 29) % 50) - (k % 4) * 13,
  (5 + k * 7) % 21,
  JOBS[k % 3],
  ...HOMES.map((_home, level) => Number((k + 1) % 3 === level)),
]);
writeFileSync(join(folder, "loans.csv"), [FEATURES, ...ROWS].join("\n"));

export const loans = ["loans.json", "--data", "loans.csv"];

/** The cells of the instance, as the form shows them. */
export async function cellsInForm(page) {
  const [income, debt, years, job, home] = await Promise.all(
    [0, 1, 2, 3, 4].map((feature) => page.inputValue(`#value-${feature}`)),
  );
  const numbers = [income, debt, years].map((text) => (text === "" ? "" : Number(text)));
  return [...numbers, job, ...HOMES.map((name) => Number(name === home))];
}

export function explainCells(cells, ...options) {
  return explain("loans.json", `--instance=${cells}`, "--background", "loans.csv", ...options)[0];
}

/** The first number after some words. */
export const numberAfter = (text, words) => numberOf(text.split(words)[1].match(/−?[\d.]+(e-?\d+)?/)[0]);

/** The class, the confidence, the distance, the shares, the counterfactual and SHAP are those of `answer`. */
export async function assertShows(page, answer) {
  const headline = await page.textContent("#headline");
  assert.ok(headline.includes(`predicted ${answer.label}`), headline);
  const confidences = headline.match(/[\d.]+(?=%)/g).map((text) => text / 100);
  assert.ok(
    answer.confidence.some((share) => Math.abs(share - confidences[0]) <= 0.006),
    headline,
  );

  const nearest = await columnOf(page, "Nearest boundary");
  if (answer.distance === null) assert.match(nearest.summary, /none/);
  else assertNear(numberAfter(nearest.summary, "distance"), answer.distance, 0.006 * answer.distance);

  const shares = await page.locator("#notes div", { hasText: /^Neighbourhood/ }).textContent();
  const stays = 100 * answer.probabilities[answer.class];
  assert.ok(
    shares.match(/[\d.]+(?=%)/g).some((text) => Math.abs(text - stays) <= 0.06),
    `${stays} in ${shares}`,
  );

  const point = answer.counterfactual.counterfactuals[0]?.point ?? answer.instance;
  const changed = answer.features.filter((_, i) => point[i] !== answer.instance[i]);
  assert.deepEqual(await page.locator("#changes li > :first-child").allTextContents(), changed);

  const { cells } = await columnOf(page, "SHAP");
  cells.forEach((text, i) => assertNear(numberOf(text), answer.shap.values[i], 0.001));
}

/** Once all answers are in, they are the program's for the form's values and these options. Returns those. */
export async function assertAgrees(page, ...options) {
  await settled(page);
  const answer = explainCells(await cellsInForm(page), ...options);
  await assertShows(page, answer);
  return answer;
}

/** Types into an input, and leaves it with Enter. */
export async function enter(page, selector, value) {
  await page.fill(selector, String(value));
  await page.press(selector, "Enter");
}
