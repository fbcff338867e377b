// The report's controls, and what the program does with its files.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, browser, examples, explain, folder, run, visit } from "./harness.js";
import { plane, writePlane } from "./models.js";
import { assertNear, numberOf, pixelOf, pixelsPerUnit } from "./reading.js";

const forest = explain(
  join(examples, "forest/forest.onnx"),
  ...["--data", join(examples, "forest/observations.csv"), "--classes", "BELOW,ABOVE"],
  ...["--background", join(examples, "forest/points.csv"), "--report", "forest.html"],
);

await test("an observation is selected everywhere, from the table, the plot or the address", () =>
  visit("forest.html", async (page) => {
    const assertSelected = async (row) => {
      const { label, instance } = forest[row];
      await page.locator("#headline", { hasText: `Row ${row} is predicted ${label}` }).waitFor();
      assert.equal(await page.textContent("[aria-current] th"), `Row ${row}`);
      const values = await page.locator("#methods tbody td:nth-child(2)").allTextContents();
      assert.deepEqual(values.map(numberOf), instance);
    };
    const names = () => page.locator("#observations tbody th").allTextContents();
    const fragile = [...forest].sort((a, b) => a.distance - b.distance);
    const order = fragile.map(({ row }) => `Row ${row}`);
    assert.deepEqual(await names(), order);
    await assertSelected(fragile[0].row);
    await page.click("#sort-distance");
    assert.deepEqual(await names(), order.reverse());

    await page.click("#row-2");
    await assertSelected(2);
    await page.click("#whole");
    await page.mouse.click(...(await pixelOf(page, ...forest[5].instance)));
    await assertSelected(5);
    await page.reload();
    await assertSelected(5);
    await page.goBack();
    await assertSelected(2);
  }));

await test("the table of methods marks the disagreements that the program found", () =>
  visit("forest.html", async (page) => {
    assert.ok(forest.some(({ disagree }) => disagree));
    for (const { row, disagree, shap } of forest) {
      await page.click(`#row-${row}`);
      assert.equal((await page.textContent("#verdict")).includes("disagree"), disagree);
      assert.equal((await page.locator("#methods mark.differs").count()) > 0, disagree);
      const shown = await page.locator("#methods tbody td:nth-last-child(2)").allTextContents();
      shown.forEach((text, i) => assertNear(numberOf(text), shap.values[i], 0.001));
    }
  }));

await test("methods switch on and off, and stand side by side", () =>
  visit("forest.html", async (page) => {
    const marks = (layer) => page.locator(`.plot [data-layer="${layer}"]`).count();
    await page.click("#row-0");
    const methods = ["nearest", "featurewise", "neighbourhood", "counterfactual", "anchor", "shap", "lime"];
    for (const layer of [...methods, "data"]) {
      assert.ok((await marks(layer)) > 0, layer);
      await page.uncheck(`#show-${layer}`);
      assert.equal(await marks(layer), 0, layer);
    }
    assert.equal(await marks("regions"), 0);
    for (const layer of ["regions", "anchor", "lime"]) await page.check(`#show-${layer}`);
    assert.equal(await marks("regions"), 1);

    await page.click("#compare");
    await page.reload();
    assert.deepEqual(await page.locator("figcaption").allTextContents(), ["LIME", "Anchor"]);
    const lime = page.locator("figure").first();
    assert.equal((await lime.boundingBox()).y, (await page.locator("figure").last().boundingBox()).y);
    assert.ok((await lime.locator('[data-layer="lime"]').count()) > 0);
    assert.equal(await lime.locator('[data-layer="anchor"]').count(), 0);
  }));

await test("the plot zooms and pans, reads out the model, and changes its pair", async () => {
  explain(...plane, "--report", "plane.html");
  await visit("plane.html", async (page) => {
    const axes = () => page.locator(".axes .name").allTextContents();
    const readout = async (x, y) => {
      await page.mouse.move(...(await pixelOf(page, x, y)));
      return page.textContent("#readout");
    };
    assert.deepEqual(await axes(), ["a", "b"]);
    const fitted = await pixelsPerUnit(page);
    await page.click("#zoom-in");
    assertNear((await pixelsPerUnit(page)) / fitted, 1.6, 0.03);
    assert.match(await readout(0.5, 0.505), /Predicted yes.*yes1 x \+ 2 y − 1\.5$/);
    assert.match(await readout(0.5, 0.495), /Predicted no/);

    await page.mouse.wheel(0, -200);
    await page.waitForFunction(() => location.hash.includes("view="));
    assert.ok((await pixelsPerUnit(page)) > 2 * fitted);
    const [x, y] = await pixelOf(page, 0.5, 0.495);
    await page.mouse.down();
    await page.mouse.move(x - 60, y + 40, { steps: 3 });
    await page.mouse.up();
    const [movedX, movedY] = await pixelOf(page, 0.5, 0.495);
    assertNear(movedX, x - 60, 3);
    assertNear(movedY, y + 40, 3);
    await page.click("#fit");
    assertNear(await pixelsPerUnit(page), fitted, 0.01);

    assert.doesNotMatch(await page.textContent("#keys"), /projection/);
    await page.selectOption("#pair", "0,2");
    assert.deepEqual(await axes(), ["a", "c"]);
    assert.match(await page.textContent("#held"), /b\s=\s0\.4/);
    assert.match(await page.textContent("#keys"), /Nearest boundary \(projection\)/);
    assert.match(await readout(0.71, 0.5), /Predicted yes.*yes1 x − 0\.7$/);
  });
});

await test("a step too short to see has a close-up, and a click zooms to it", async () => {
  explain("plane.json", "--instance=0.5,0.495,0.5", "--report", "close.html");
  await visit("close.html", async (page) => {
    const fitted = await pixelsPerUnit(page);
    assert.ok((await page.locator('.inset [data-layer="nearest"]').count()) > 0);
    await page.click(".inset");
    assert.ok((await pixelsPerUnit(page)) > 10 * fitted);
    assert.ok(await page.isHidden(".inset"));
    const tip = await page.locator('.plot [data-layer="nearest"][transform]').evaluate((head) => {
      const { e, f } = head.getScreenCTM();
      return [e, f];
    });
    (await pixelOf(page, 0.502, 0.499)).forEach((expected, axis) => assertNear(tip[axis], expected, 2));
  });
});

await test("it works by keyboard in a narrow window", () =>
  visit(
    "forest.html",
    async (page) => {
      const tabTo = async (selector) => {
        for (let k = 0; k < 40 && (await page.locator(`${selector}:focus`).count()) === 0; ++k)
          await page.keyboard.press("Tab");
      };
      const second = await page.locator("#observations tbody th").nth(1).textContent();
      await tabTo("[aria-current] button");
      await page.keyboard.press("ArrowDown");
      assert.ok((await page.textContent("#headline")).startsWith(second));

      await tabTo(".plot");
      const fitted = await pixelsPerUnit(page);
      await page.keyboard.press("+");
      assertNear((await pixelsPerUnit(page)) / fitted, 1.5, 0.05);
      assert.ok(await page.isVisible("#readout"));
      await tabTo("#show-shap");
      await page.keyboard.press("Space");
      assert.equal(await page.locator('.plot [data-layer="shap"]').count(), 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    },
    { viewport: { width: 380, height: 900 } },
  ));

await test("names stay text in the report and the figure", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  writePlane("markup.json", [markup, "<!--", "&amp;"], ["<b>", markup]);
  explain("markup.json", plane[1], "--note", markup, "--report", "markup.html", "--svg", "markup.svg");
  await visit("markup.html", async (page) => {
    await page.hover(".plot");
    assert.equal(await page.locator("img, b").count(), 0);
    assert.deepEqual(await page.locator(".axes .name").allTextContents(), [markup, "<!--"]);
    assert.deepEqual(await page.locator("#methods tbody th").allTextContents(), [markup, "<!--", "&amp;"]);
    for (const part of ["#readout", "#closeness", "#verdict", "#observations .lead", "#note"])
      assert.match(await page.textContent(part), /<\/script><img|<!--/, part);
  });
  await visit("markup.svg", async (page) => {
    const tags = await page.evaluate(() => [...document.querySelectorAll("*")].map(({ tagName }) => tagName));
    assert.deepEqual(new Set(tags), new Set(["svg", "title", "rect", "text", "g", "clipPath", "path"]));
    const texts = await page.evaluate(() => [...document.querySelectorAll("text")].map((t) => t.textContent));
    assert.ok(texts.includes(markup));
  });
});

await test("a report of 20 fetal rows is under 5 MB", async () => {
  const data = [
    "--data",
    join(examples, "models/fetal_simulated.csv"),
    "--rows",
    "0-19",
    "--time-limit",
    "0",
  ];
  explain(join(examples, "models/fetal.json"), ...data, "--methods", "shap,lime", "--report", "fetal.html");
  assert.ok(statSync(join(folder, "fetal.html")).size < 5e6);
  await visit("fetal.html", async (page) => {
    assert.equal(await page.locator("#observations tbody tr").count(), 20);
    await page.click("#row-19");
    assert.equal(await page.locator("#pair option").count(), 10);
  });
});

await test("a refused run leaves every file as it was", () => {
  writeFileSync(join(folder, "old.html"), "old");
  const files = readdirSync(folder);
  for (const [phrase, ...args] of [
    ["--plot names 1 feature", "--plot", "a"],
    ["twice", "--plot", "a,A"],
    ["--plot", "--plot", "a,unknown"],
    ["no folder", "--svg", "none/a.svg"],
    ["one of the inputs", "--svg", "plane.json"],
    ["the same file", "--svg", "./old.html"],
  ]) {
    const { status, stderr } = run("explain", ...plane, "--report", "old.html", ...args);
    assert.equal(status, 2);
    assert.ok(stderr.includes(phrase), stderr);
  }
  assert.deepEqual(readdirSync(folder), files);
  assert.equal(readFileSync(join(folder, "old.html"), "utf8"), "old");
});

await test("the page's changes and anchors hold when they are typed back", async () => {
  const model = join(examples, "models/fetal.json");
  const data = ["--data", join(examples, "models/fetal_simulated.csv"), "--rows", "0-7"];
  const answers = explain(model, ...data, "--methods", "counterfactual,anchor", "--report", "typed.html");
  const claims = [];
  let names = [];
  await visit("typed.html", async (page) => {
    const column = (n) => page.locator(`#methods tbody tr > :nth-child(${n})`).allTextContents();
    for (const { row, class: own } of answers) {
      await page.click(`#row-${row}`);
      await page.locator("#headline", { hasText: `Row ${row} is` }).waitFor();
      names = await column(1);
      const x = (await column(2)).map(numberOf);
      const claim = (source, point, keeps) => claims.push({ row, source, point, own, keeps });
      const moved = (steps) => x.map((value, i) => value + (steps[i] === "–" ? 0 : numberOf(steps[i])));
      const alone = (i, step) => moved(x.map((_, k) => (k === i ? step : "–")));

      for (const [i, cell] of (await column(3)).entries()) {
        if (cell !== "–")
          for (const line of cell.split("\n")) claim("alone", alone(i, line.split(" (")[0]), false);
      }
      claim("boundary", moved(await column(4)), false);
      claim("counterfactual", moved(await column(5)), false);
      const sides = (await column(6)).map((cell, i) =>
        cell === "any" ? [x[i], x[i]] : cell.split(" to ").map(numberOf),
      );
      for (let corner = 0; corner < 2 ** x.length; ++corner) {
        const point = sides.map((ends, i) => ends.at((corner >> i) % 2 === 0 ? 0 : -1));
        claim("anchor", point, true);
      }
    }
  });

  writeFileSync(join(folder, "typed.csv"), [names, ...claims.map(({ point }) => point)].join("\n"));
  const predictions = ask("predict", model, "--data", "typed.csv");
  assert.equal(predictions.length, claims.length);
  assert.deepEqual(
    claims.filter(({ own, keeps }, k) => (predictions[k].class === own) !== keeps),
    [],
  );
});

await browser.close();
