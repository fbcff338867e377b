// What the report says of the findings.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, explain, folder, run, visit } from "./harness.js";
import { curved, fetal, plane, unitFeatures, writeModel } from "./models.js";
import { assertNear, columnOf, flowing, numberOf } from "./reading.js";

const keyOf = async (page, layer) => flowing(await page.innerText(`label:has(#show-${layer})`));

const answers = explain(...fetal, "--rows", "0-3", "--report", "fetal.html");

await test("every category that alters the class is named", async () => {
  const states = ["married", "divorced", "single", "widowed", "apart, for now"];
  const towns = Array.from({ length: 60 }, (_, k) => `town ${k}`);
  const firstIsGood = (feature) => ({
    left: [1, 0, 0],
    right: [2, 0, 0],
    feature: [feature],
    threshold: [[0]],
    missing_left: [false],
    scores: [
      [1, 0],
      [0, 2],
    ],
  });
  writeModel("levels.json", {
    version: 2,
    features: [
      { name: "marital", kind: "category", categories: states },
      { name: "town", kind: "category", categories: towns },
      ...unitFeatures(["a"]),
    ],
    classes: ["good", "bad"],
    trees: [firstIsGood(0), firstIsGood(1)],
  });
  explain("levels.json", "--instance=married,town 0,0.5", "--methods", "none", "--report", "levels.html");
  await visit("levels.html", async (page) => {
    const { cells, summary } = await columnOf(page, "Feature-wise");
    assert.equal(cells[0], 'divorced, single, widowed or "apart, for now"');
    assert.deepEqual(cells[1].split(/, | or /), towns.slice(1));
    assert.match(summary, /to bad/);
  });
});

await test("the legend has the share of every class in the neighbourhood", async () => {
  // Class k wins where a is nearest to k / 5.
  const peaks = [0, 0.2, 0.4, 0.6, 0.8, 1];
  const classes = peaks.map((_, k) => `Q${k}`);
  const layer = {
    weights: peaks.map((p) => [2 * p, 0]),
    bias: peaks.map((p) => -p * p),
    activation: "identity",
  };
  writeModel("strips.json", { features: unitFeatures(["a", "b"]), classes, layers: [layer] });
  explain(
    "strips.json",
    "--instance=0.45,0.5",
    "--radius",
    "1",
    "--methods",
    "none",
    "--report",
    "strips.html",
  );
  await visit("strips.html", async (page) => {
    const shares = (await keyOf(page, "neighbourhood")).match(/Q\d \d+%/g);
    assert.deepEqual(shares?.sort(), ["Q0 10%", "Q1 20%", "Q2 20%", "Q3 20%", "Q4 20%", "Q5 10%"]);
  });
});

await test("the limits stand in the header and beside each claim that rests on them", async () => {
  const limits = ["--target", "yes", "--fix", "b", "--within", "a=0.25:0.6"];
  const [answer] = explain(...plane, ...limits, "--report", "limits.html");
  assert.equal(answer.nearest_status, "none");
  await visit("limits.html", async (page) => {
    const stated = /target class yes; b held; a from 0\.25 up to 0\.6/;
    assert.match(await page.innerText("header"), stated);
    for (const layer of ["nearest", "counterfactual"]) {
      assert.match(await keyOf(page, layer), /Proven not to exist/);
      assert.match(await keyOf(page, layer), stated);
    }
    assert.match(await page.innerText("#closeness"), /No allowed change .* leads to yes/);
    assert.match(await page.innerText("#proof"), /a from 0\.25 to 0\.6.* b held/);
    assert.match(await page.innerText("#notes"), /limits of the searches do not apply/);
    assert.equal(await page.innerText("#observations td:nth-child(3)"), "none");
  });
});

await test("each change of one feature names the class that it leads to", () =>
  visit("fetal.html", async (page) => {
    const classes = await page.locator("#classes .class").allInnerTexts();
    const reached = new Set();
    for (const { row, featurewise } of answers) {
      await page.click(`#row-${row}`);
      const { cells } = await columnOf(page, "Feature-wise");
      const expected = featurewise.map((ways) =>
        [ways.down_to_class, ways.up_to_class].flatMap((k) => classes[k] ?? []),
      );
      assert.deepEqual(
        cells.map((cell) => cell.match(/(?<=\d \()\w+/g) ?? []),
        expected,
      );
      for (const name of expected.flat()) reached.add(name);
    }
    assert.ok(reached.size > 1);
  }));

await test("one method alone is not said to agree", async () => {
  explain(...plane, "--methods", "none", "--report", "alone.html");
  await visit("alone.html", async (page) => {
    assert.doesNotMatch(await page.innerText("main"), /agree|of 1 method/i);
    assert.equal(await page.innerText("#verdict"), "Only the boundary names a leading feature: b.");
    assert.equal(await page.innerText("#observations .lead"), "b");
  });
});

await test("the list names the feature that most methods put first, and how many do", () =>
  visit("fetal.html", async (page) => {
    for (const { row, leading } of answers) {
      const named = Object.values(leading).filter(Boolean);
      const votes = named.map((name) => named.filter((other) => other === name).length);
      const most = Math.max(...votes);
      const [name, support] = (await page.innerText(`[data-row="${row}"] .lead`)).split("\n");
      assert.equal(votes[named.indexOf(name)], most);
      assert.equal(support, `${most} of ${named.length} methods`);
    }
  }));

await test("an estimate has its error beside it, and the statuses have a key", async () => {
  const sampled = [...plane, "--gaussian", "0.2", "--methods", "none"];
  const [{ error, probabilities_status: status }] = explain(...sampled, "--report", "sampled.html");
  assert.equal(status, "estimated");
  await visit("sampled.html", async (page) => {
    for (const text of [await page.innerText("#observations tbody"), await keyOf(page, "neighbourhood")]) {
      const points = flowing(text).match(/≈ [\d.]+% \(?±([\d.]+) points/)?.[1];
      assert.equal(Number(points), Number((100 * error).toPrecision(2)), text);
    }
    assert.deepEqual(await page.locator("#statuses dt").allInnerTexts(), [
      "exact",
      "bounded",
      "estimated",
      "none",
    ]);
  });
});

await test("a bounded share has its bounds beside it, rounded outwards", async () => {
  const [{ lower, upper, probabilities_status: status }] = explain(...curved, "--report", "bounded.html");
  assert.equal(status, "bounded");
  await visit("bounded.html", async (page) => {
    const text = flowing(await page.innerText("#observations td:nth-child(4)"));
    assert.match(text, /^≈ [\d.]+% [\d.]+% to [\d.]+%$/);
    const [, from, to] = text.match(/[\d.]+/g).map(Number);
    assertNear(from, 100 * lower[0] - 0.05, 0.05);
    assertNear(to, 100 * upper[0] + 0.05, 0.05);
  });
});

await test("the page says what the terminal says, and gives SHAP and LIME their units", async () => {
  writeFileSync(join(folder, "rows.csv"), "a,b,c\n0.4,0.4,0.5\n0.9,0.7,0.1\n0.1,0.2,0.9\n");
  for (const [output, unit] of [
    ["confidence", "the confidence in no"],
    ["score", "the score of no"],
  ]) {
    const request = [...plane, "--background", "rows.csv", "--output", output, "--report", "said.html"];
    const terminal = flowing(run("explain", ...request).stdout);
    await visit("said.html", async (page) => {
      const confidence = (100 / (1 + Math.exp(-0.3))).toFixed(2);
      assert.equal(
        await page.innerText("#headline"),
        `The instance is predicted no, with a model confidence of ${confidence}%.`,
      );
      const sentences = await page
        .locator("#closeness, #proof, #notes > :not(:has-text('Feature-wise')) dd")
        .allInnerTexts();
      assert.ok(sentences.length >= 7);
      for (const sentence of sentences) assert.ok(sentence !== "" && terminal.includes(sentence), sentence);
      assert.equal(flowing((await columnOf(page, "SHAP")).heading), `SHAP added to ${unit}`);
      assert.equal(flowing((await columnOf(page, "LIME")).heading), `LIME ${unit}, per standard deviation`);
    });
  }
});

await test("a method that leads with another feature is outlined, and its cell stays a plain number", () =>
  visit("fetal.html", async (page) => {
    const { row, shap } = answers.find(({ leading }) => leading.shap !== leading.boundary);
    await page.click(`#row-${row}`);
    const { cells } = await columnOf(page, "SHAP");
    cells.forEach((cell, i) => assertNear(numberOf(cell), shap.values[i], 0.001));
    assert.doesNotMatch(await page.innerText("#numbers"), /≠/);
    const flagged = page.locator("#methods mark.differs").first();
    assert.equal(await flagged.evaluate((mark) => getComputedStyle(mark).outlineStyle), "dashed");
  }));

await browser.close();
