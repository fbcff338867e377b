// The live page's form: values, limits, settings, the counterfactual and the pinned instance.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, browser, explain, folder } from "./harness.js";
import {
  assertAgrees,
  assertShows,
  cellsInForm,
  enter,
  explainCells,
  loans,
  numberAfter,
  ROWS,
} from "./loans.js";
import { fetal, unitFeatures, writeModel } from "./models.js";
import { assertNear, numberOf } from "./reading.js";
import { serve, settled, visitLive } from "./server.js";

const server = await serve(...loans);

await test("numbers, categories, one-hot groups and missing values are edited, and the edits undone", () =>
  visitLive(server, async (page) => {
    await enter(page, "#value-1", 12.125);
    await page.press("#value-2", "ArrowUp");
    await page.getByLabel("job", { exact: true }).selectOption("<b>pilot</b>");
    await page.getByLabel("home", { exact: true }).selectOption("home_other");
    assert.deepEqual(await cellsInForm(page), [ROWS[0][0], 12.125, ROWS[0][2] + 1, "<b>pilot</b>", 0, 0, 1]);
    await assertAgrees(page);
    assert.equal(await page.textContent("#hint-1"), `was ${ROWS[0][1]}`);
    assert.equal(await page.locator("main b").count(), 0);

    await page.locator("#fields [type=range]").first().fill("61.37");
    assert.equal((await assertAgrees(page)).instance[0], 61);

    await enter(page, "#value-0", "");
    assert.equal((await assertAgrees(page)).instance[0], null);
    assert.deepEqual((await page.locator(".plot .axes .name").allTextContents()).sort(), ["debt", "years"]);

    await page.click("#undo-edits");
    await page.locator("#headline", { hasText: "Row 0 is" }).waitFor();
    assert.deepEqual(await cellsInForm(page), ROWS[0]);
  }));

await test("a value that a feature cannot take is pointed out, and not asked about", () =>
  visitLive(server, async (page) => {
    await enter(page, "#value-2", 2.5);
    assert.match(await page.textContent("#flaw-2"), /whole numbers/);
    await enter(page, "#value-1", "");
    assert.match(await page.textContent("#flaw-1"), /needs a value/);
    await assertShows(page, explainCells(ROWS[0]));
    await enter(page, "#value-2", 3);
    assert.equal(await page.textContent("#flaw-2"), "");
    assert.deepEqual(await cellsInForm(page), ROWS[0].with(2, 3));
  }));

await test("limits, the radius and the cut-off give the answers of the same options", () =>
  visitLive(server, async (page) => {
    const free = await assertAgrees(page);
    assert.deepEqual(await page.locator("#limit-2 option").allTextContents(), ["Only up", "Locked"]);
    await page.selectOption("#limit-0", "Locked");
    await page.selectOption("#limit-3", "Locked");
    await page.selectOption("#limit-4", "Locked");
    const locks = ["--fix", "income,job,home_own,home_rent,home_other"];
    const locked = await assertAgrees(page, ...locks);
    assert.ok(locked.distance > free.distance);
    assert.match(await page.textContent("#limits"), /income/);
    await page.selectOption("#limit-1", "Only up");
    assert.ok((await assertAgrees(page, ...locks, "--only-up", "debt")).distance > locked.distance);

    await page.click("#undo-settings");
    await enter(page, "#radius", 30);
    assert.notDeepEqual((await assertAgrees(page, "--radius", "0.3")).probabilities, free.probabilities);

    await enter(page, "#cutoff-0", 0.1);
    assert.notEqual((await assertAgrees(page, "--radius", "0.3", "--threshold", "0.1")).label, free.label);
    await page.waitForSelector("body:not(.other-cutoff)");
    await page.click("#whole");
    const fills = await page
      .locator('.plot [data-layer="data"] > path')
      .evaluateAll((all) => all.map((dot) => dot.getAttribute("fill")));
    const granted = await page.locator("#classes .class").last().locator("path").last().getAttribute("fill");
    const predictions = ask("predict", ...loans, "--threshold", "0.1");
    assert.equal(
      fills.filter((fill) => fill === granted).length,
      predictions.filter(({ label }) => label === "grant").length,
    );
  }));

await test("one click applies the counterfactual", () =>
  visitLive(server, async (page) => {
    const [{ point, to_label }] = explainCells(ROWS[0]).counterfactual.counterfactuals;
    await page.click("#apply");
    const applied = await assertAgrees(page);
    assert.deepEqual(applied.instance, point);
    assert.equal(applied.label, to_label);
  }));

await test("a pinned instance is compared with the current one", () =>
  visitLive(server, async (page) => {
    await page.click("#pin");
    await enter(page, "#value-0", 66);
    const answers = [await assertAgrees(page), explainCells(ROWS[0])];
    await page.waitForSelector("#compared:not(:has(.awaited))");
    const line = (title) =>
      page.locator("#compared tr", { hasText: title }).first().locator("td").allTextContents();
    const assertLine = async (title, valueOf, margin) => {
      const shown = (await line(title)).map((text) => numberOf(text.replace("%", "")));
      answers.forEach((answer, k) => assertNear(shown[k], valueOf(answer), margin));
    };
    assert.deepEqual(await line("Predicted"), ["grant", "refuse"]);
    await assertLine("Confidence in grant", ({ confidence }) => 100 * confidence[1], 0.06);
    await assertLine("Distance", ({ distance }) => distance, 0.005);
    await assertLine("Stays", (answer) => 100 * answer.probabilities[answer.class], 0.6);
    assert.deepEqual(await page.locator(".differences tr > *").allTextContents(), ["income", "66", "40.5"]);
    await page.click("#whole");
    assert.equal(await page.locator('.plot [data-layer="pinned"]').count(), 1);

    await page.click("#swap");
    assert.deepEqual(await cellsInForm(page), ROWS[0]);
    assert.deepEqual(await line("income"), ["40.5", "66"]);
    await page.click("#unpin");
    assert.ok(await page.isHidden("#comparison"));
    assert.equal(await page.locator('.plot [data-layer="pinned"]').count(), 0);
  }));

await server.stop();

await test("the target is one of three classes", async () => {
  const options = [...fetal, "--continuous", "all"];
  const fetalServer = await serve(...options);
  await visitLive(fetalServer, async (page) => {
    assert.ok(await page.isHidden("#cutoff-setting"));
    await page.selectOption("#target", { index: 3 });
    await settled(page);
    const [answer] = explain(...options, "--rows", "0", "--target", "2");
    assert.equal(answer.to_class, 2);
    await assertShows(page, answer);
  });
  await fetalServer.stop();
});

await test("the cuts between bands are moved", async () => {
  const bandServer = await serve(...loans, "--cuts", "0.1,0.2");
  await visitLive(bandServer, async (page) => {
    await enter(page, "#cutoff-1", 0.6);
    await settled(page);
    const answer = explainCells(ROWS[0], "--cuts", "0.1,0.6");
    assert.notEqual(answer.class, explainCells(ROWS[0], "--cuts", "0.1,0.2").class);
    assert.match(await page.textContent("#headline"), new RegExp(`predicted ${answer.label}`));
    assertNear(numberAfter(await page.textContent("#proof"), "distance"), answer.distance, 0.001);
  });
  await bandServer.stop();
});

await test("a filter finds one of 60 features, and a number finds a row that is not drawn", async () => {
  const names = Array.from({ length: 60 }, (_, i) => `f${i}`);
  const layers = [{ weights: [names.map((_, i) => 1 / (i + 1))], bias: [-2], activation: "identity" }];
  writeModel("wide.json", { features: unitFeatures(names), classes: ["no", "yes"], layers });
  const rows = Array.from({ length: 2100 }, (_, k) => names.map((_name, i) => ((k + 3 * i) % 97) / 100));
  writeFileSync(join(folder, "wide.csv"), [names, ...rows].join("\n"));
  const wideServer = await serve("wide.json", "--data", "wide.csv", "--methods", "none", "--radius", "0.001");
  await visitLive(wideServer, async (page) => {
    await page.fill("#field-filter", "F59");
    assert.deepEqual(await page.locator("#fields li:visible label").allTextContents(), ["f59"]);
    await enter(page, "#row-number", 2099);
    await page.locator("#headline", { hasText: "Row 2099 is" }).waitFor();
    assert.equal(Number(await page.inputValue("#value-59")), rows[2099][59]);

    await page.click("#next-row");
    await page.locator("#row-flaw", { hasText: "2100" }).waitFor();
    await page.click("#previous-row");
    await page.locator("#headline", { hasText: "Row 2098 is" }).waitFor();
    await page.reload();
    await page.locator("#headline", { hasText: "Row 2098 is" }).waitFor();
  });
  await wideServer.stop();
});

await browser.close();
