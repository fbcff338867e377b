// An audit's page, held against what the program's --json and --output say of the same audit.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, browser, examples, folder, visit } from "./harness.js";
import { auditLender, copyPage } from "./lender.js";
import { unitFeatures, writeModel } from "./models.js";
import { assertNear, numberOf } from "./reading.js";

const { summary, rows } = auditLender("lender", 130);
const byFragility = [...rows].sort((a, b) => a.stays - b.stays || a.distance - b.distance);

const numbersOf = (some) => some.map(({ row }) => Number(row));
const listed = async (page) => (await page.locator(".opener").allTextContents()).map(Number);
const openTab = (page) => page.innerText('[role="tab"][aria-selected="true"]');
const chart = (page, section, title) =>
  page.locator(`[data-section="${section}"] .chart`, { has: page.locator("h3", { hasText: title }) });

/** Half a unit of the last digit of a percentage. */
const ROUNDING = 0.000501;
const shareOf = (text) => parseFloat(text.replace(/^[<>≈ ]+/, "")) / 100;

/** All rows lists just the rows that `keeps` takes, the most fragile first, and counts them. */
async function assertListed(page, keeps) {
  const expected = byFragility.filter(keeps);
  assert.deepEqual(await listed(page), numbersOf(expected.slice(0, 50)));
  assert.match(await page.innerText("#matches"), new RegExp(`^${expected.length} (of 130 )?rows$`));
  return expected.length;
}

/** Reads a chart against its own first and last ticks: where one kind of mark begins and ends, as shares. */
function marksOf(figure, mark, axis) {
  return figure.evaluate(
    (element, [selector, along]) => {
      const ends = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return along === "x" ? [left, right] : [-bottom, -top];
      };
      const rules = [...element.querySelectorAll(".rule")];
      const edge = along === "x" ? 0 : 1;
      const [zero, last] = [ends(rules[0])[edge], ends(rules.at(-1))[edge]];
      const valueAt = (pixel) =>
        ((pixel - zero) / (last - zero)) * (parseFloat(rules.at(-1).textContent) / 100);
      return [...element.querySelectorAll(selector)].map((part) => ends(part).map(valueAt));
    },
    [mark, axis],
  );
}

await test("it opens on the summary, with the program's figures and the model's hash", () =>
  visit("lender.html", async (page) => {
    assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Summary", "All rows", "Most fragile"]);
    assert.equal(await openTab(page), "Summary");
    assert.equal(await page.getByRole("tabpanel").getAttribute("id"), "summary");
    const tile = (label) => page.innerText(`.tiles dt:text-is("${label}") + .headline`);
    assert.equal(await tile("Rows"), "130");
    assertNear(shareOf(await tile("Favoured")), summary.class_counts[1] / 130, ROUNDING);
    assertNear(shareOf(await tile("Wrong")), summary.errors.rate, ROUNDING);
    assert.match(
      await page.innerText('[data-section="group-0"] .callout'),
      /^✕\s*Violated:\s+a change of only sex/,
    );
    const hash = createHash("sha256").update(readFileSync(join(folder, "lender.json")));
    assert.ok((await page.innerText("#summary section:last-child")).includes(hash.digest("hex")));
  }));

await test("columns, dots and whiskers lie where their axes say", () =>
  visit("lender.html", async (page) => {
    const columns = await marksOf(chart(page, "fragility", "each size"), ".bar", "y");
    assert.equal(columns.length, summary.flips.length);
    summary.flips.forEach((flips, k) => assertNear(columns[k][1], flips.rows / 130, 0.005));

    const favoured = chart(page, "group-1", /^Favoured$/);
    const regions = summary.groups.filter(({ feature }) => feature === "region");
    assert.deepEqual(
      await favoured.locator(".name").allInnerTexts(),
      regions.map(({ value }) => value),
    );
    const dots = await marksOf(favoured, ".dot", "x");
    const whiskers = await marksOf(favoured, ".whisker", "x");
    const figures = await favoured.locator(".figure").allInnerTexts();
    for (const [k, region] of regions.entries()) {
      const { rate, interval } = region.favoured;
      assertNear((dots[k][0] + dots[k][1]) / 2, rate, 0.005);
      for (const end of [0, 1]) assertNear(whiskers[k][end], interval[end], 0.005);
      assertNear(shareOf(figures[k]), rate, ROUNDING);
    }
  }));

await test("small multiples share their lines, and each line of charts shows the names once", () =>
  visit("lender.html", async (page) => {
    for (const width of [1400, 800, 390]) {
      await page.setViewportSize({ width, height: 900 });
      const lines = await page
        .locator('[data-section="group-1"] li:last-child .name')
        .evaluateAll((names) => {
          const shownByHeight = {};
          for (const name of names) {
            const height = Math.round(name.getBoundingClientRect().top);
            shownByHeight[height] ??= 0;
            if (getComputedStyle(name).visibility === "visible") ++shownByHeight[height];
          }
          return Object.values(shownByHeight);
        });
      assert.ok(lines.length > 1);
      assert.deepEqual(new Set(lines), new Set([1]), `at ${width} pixels`);
    }
  }));

await test("a chart's item leads to the rows that it counts, and Back to the same place", () =>
  visit("lender.html", async (page) => {
    const follow = async (item, keeps) => {
      await item.scrollIntoViewIfNeeded();
      const place = await page.evaluate(() => scrollY);
      await item.click();
      const count = await assertListed(page, keeps);
      assert.ok(count > 0);
      await page.goBack();
      assert.equal(await openTab(page), "Summary");
      await page.waitForFunction((y) => scrollY === y, place);
      return count;
    };
    for (const k of [3, 6]) {
      const { size, rows: count } = summary.flips[k];
      const item = chart(page, "fragility", "each size").getByRole("link").nth(k);
      assert.equal(await follow(item, ({ distance }) => distance <= size), count);
    }
    for (const k of [2, summary.bands.length - 1]) {
      const { from, to, rows: count } = summary.bands[k];
      const item = chart(page, "fragility", "share that stays").getByRole("link").nth(k);
      assert.equal(await follow(item, ({ stays }) => from <= stays && (stays < to || to === 1)), count);
    }
    const debt = chart(page, "features", "main reason").getByRole("link", { name: "debt" });
    assert.equal(await follow(debt, (row) => row.reason_1 === "debt"), summary.features[1].main_reason);

    await chart(page, "group-1", "Fragile").getByRole("link", { name: "south" }).click();
    await page.reload();
    await assertListed(page, (row) => row["group:region"] === "south");
    await page.locator(".chip", { hasText: "region: south" }).click();
    await assertListed(page, () => true);
  }));

await test("the most fragile rows lead to their pictures, which are ranked as they are", () =>
  visit("lender.html", async (page) => {
    const links = page.locator('[data-section="most-fragile"] a');
    const names = summary.most_fragile.map(({ row, id }) => `${row} (${id})`);
    assert.deepEqual(await links.allInnerTexts(), names);
    const isOf = (text, k) =>
      [`Row ${byFragility[k].row}`, byFragility[k].id].some((name) => text.includes(name));

    await page.click("#tab-fragile");
    assert.ok(isOf(await page.innerText("#headline"), 0));
    const ranked = await page.locator("#observations tbody th").allInnerTexts();
    assert.equal(ranked.filter(isOf).length, names.length);
    await page.goBack();
    await links.nth(3).click();
    assert.equal(await openTab(page), "Most fragile");
    assert.ok(isOf(await page.innerText("#headline"), 3));
    assert.ok((await page.locator(".plot > svg").boundingBox()).width > 300);
  }));

await test("the pages of All rows hold every row once, with the figures of the CSV file", () =>
  visit("lender.html", async (page) => {
    await page.click("#tab-rows");
    const lines = [];
    for (const number of [1, 2, 3]) {
      if (number > 1) await page.click("#next-page");
      const cells = await page
        .locator(".line")
        .evaluateAll((all) => all.map((line) => [...line.cells].map((cell) => cell.innerText.trim())));
      lines.push(...cells);
    }
    assert.ok(await page.isDisabled("#next-page"));
    assert.equal(lines.length, 130);
    for (const [k, row] of byFragility.entries()) {
      const [number, id, predicted, confidence, stays, distance, sex, region, reason, recourse] = lines[k];
      assert.deepEqual([number, id, region, reason], [row.row, row.id, row["group:region"], row.reason_1]);
      assert.ok(predicted.startsWith(row.label));
      assert.equal(predicted.includes("×"), row.label !== row.true_label);
      assertNear(shareOf(confidence), Number(row.confidence), 2 * ROUNDING);
      assertNear(shareOf(stays), Number(row.stays), 2 * ROUNDING);
      assertNear(numberOf(distance) / row.distance, 1, 0.005);
      assert.equal(sex.includes("flips"), row["flips:sex"] === "true");
      assert.equal(recourse === "Proven not to exist", row.recourse_status === "none");
    }
    await page.goBack();
    assert.deepEqual(await listed(page), numbersOf(byFragility.slice(50, 100)));
    await page.selectOption("#page-size", "250");
    assert.deepEqual(await listed(page), numbersOf(byFragility));
  }));

await test("each menu filters the rows, menus combine, and Back undoes one choice", () =>
  visit("lender.html", async (page) => {
    await page.click("#tab-rows");
    const choose = (menu, label) => page.selectOption(`#only-${menu}`, { label });
    const isWoman = (row) => row["group:sex"] === "female";
    const isWrong = (row) => row.label !== row.true_label;
    for (const [menu, label, keeps] of [
      ["class", "grant", (row) => row.label === "grant"],
      ["outcome", "Wrong", isWrong],
      ["group0", "female", isWoman],
      ["flip", "sex", (row) => row["flips:sex"] === "true"],
      ["recourse", "Found", (row) => row.recourse_distance !== ""],
      ["recourse", "Proven not to exist", (row) => row.recourse_status === "none"],
    ]) {
      await choose(menu, label);
      assert.ok((await assertListed(page, keeps)) > 0, label);
      await choose(menu, "All");
    }
    await choose("group0", "female");
    await choose("outcome", "Wrong");
    await assertListed(page, (row) => isWoman(row) && isWrong(row));
    await page.click("#tab-summary");
    await page.click("#tab-rows");
    await assertListed(page, (row) => isWoman(row) && isWrong(row));
    for (let step = 0; step < 3; ++step) await page.goBack();
    await assertListed(page, isWoman);
    assert.equal(await page.inputValue("#only-outcome"), "");
  }));

await test("the search finds ids, row numbers, values and advice", () =>
  visit("lender.html", async (page) => {
    await page.click("#tab-rows");
    await page.locator("#search").pressSequentially("MALE south");
    await assertListed(page, (row) => row["group:sex"] === "male" && row["group:region"] === "south");
    await page.goBack();
    await assertListed(page, () => true);
    for (const wanted of [rows[77].id, "77", "row 77", rows[77]["instance:debt"]]) {
      await page.fill("#search", wanted);
      assert.equal((await listed(page))[0], 77, wanted);
    }
    await page.fill("#search", "would be");
    assert.ok((await assertListed(page, ({ advice }) => advice.includes("would be"))) > 0);
    await page.fill("#search", "nobody");
    await assertListed(page, () => false);
    assert.ok(await page.isVisible("#no-match"));
  }));

await test("a heading sorts both ways from the first page, and rows without the figure come last", () =>
  visit("lender.html", async (page) => {
    await page.click("#tab-rows");
    await page.click("#next-page");
    const byDistance = numbersOf([...rows].sort((a, b) => a.distance - b.distance));
    await page.click("#order-distance");
    assert.deepEqual(await listed(page), byDistance.slice(0, 50));
    await page.click("#order-distance");
    assert.deepEqual(await listed(page), byDistance.reverse().slice(0, 50));
    assert.equal(await page.innerText('#audit-rows [aria-sort="descending"]'), "Distance");

    const costs = rows.filter((row) => row.recourse_distance !== "");
    costs.sort((a, b) => a.recourse_distance - b.recourse_distance);
    await page.click("#order-recourse");
    assert.deepEqual(await listed(page), numbersOf(costs.slice(0, 50)));
    await page.click("#order-recourse");
    assert.equal(rows[(await listed(page))[0]].recourse_status, "none");
  }));

await test("a row opens to its values, reasons, flips and advice, with the limits beside the claim", () =>
  visit("lender.html", async (page) => {
    const open = async (row) => {
      await page.fill("#search", row.id);
      await page.click(`#open-${row.row}`);
    };
    const texts = (selector) => page.locator(`.detail ${selector}`).allInnerTexts();
    await page.click("#tab-rows");
    const stuck = byFragility.findLast((row) => row.recourse_status === "none");
    await open(stuck);
    assert.match((await texts(".recourse"))[0], /proven not to exist.*debt and sex held/s);
    assert.deepEqual(await texts("a"), []);
    await page.click(`#open-${stuck.row}`);
    assert.deepEqual(await texts(".recourse"), []);

    const row = byFragility.find((some) => some.advice && some["flips:sex"] === "true");
    await open(row);
    await page.reload();
    assert.deepEqual(await texts(".values dd"), [row["instance:income"], row["instance:debt"], "female"]);
    assert.equal((await texts(".reasons dt"))[0], row.reason_1);
    assertNear(numberOf((await texts(".reasons dd"))[0]), Number(row.effect_1), 0.001);
    assert.equal((await texts(".flips dd"))[0], "Flips if changed to male");
    assert.equal((await texts(".recourse p"))[0], row.advice);
    await page.click(".detail a");
    assert.ok((await page.innerText("#headline")).includes(row.id));
  }));

await test("the keyboard reaches the tabs, a chart's details and a row", () =>
  visit("lender.html", async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "ArrowLeft");
    assert.equal(await openTab(page), "Most fragile");
    await press("ArrowRight", "ArrowRight");
    assert.equal(await openTab(page), "All rows");
    // The second entry of the contents leads to the first chart.
    await press("Home", "Tab", "Tab", "Enter", "Tab", "End", "ArrowLeft");
    const { size, rows: count } = summary.flips.at(-2);
    assert.ok((await page.innerText("#tip")).includes(`${count} of 130 rows`));
    await press("Escape");
    assert.equal(await page.locator("#tip").count(), 0);
    await press("Enter");
    await assertListed(page, ({ distance }) => distance <= size);
    await page.focus("#order-recourse");
    await press("Tab", "Space");
    assert.equal(await page.innerText(".open .opener"), byFragility[0].row);
  }));

await test("an address that makes no sense shows the rows all the same", () =>
  visit("lender.html", async (page) => {
    await page.evaluate(
      () => (location.hash = "tab=rows&chart=9999&only-class=x&size=7&page=-0&sort=?&open=a"),
    );
    await page.locator("#all-rows").waitFor();
    await assertListed(page, () => true);
    await page.evaluate(() => (location.hash = "tab=rows&page=99"));
    await page.locator("#next-page:disabled").waitFor();
    assert.deepEqual(await listed(page), numbersOf(byFragility.slice(100)));
  }));

await test("markup in ids, categories, features and classes stays text", async () => {
  const markup = (name) => `</script><img src=x onerror=alert("${name}")><b>&amp;`;
  const names = {
    classes: ["no", "yes"].map(markup),
    sexes: ["f", "m"].map(markup),
    regions: ["a", "b"].map(markup),
    income: markup("income"),
    id: (row) => markup(row),
  };
  auditLender("markup", 12, names);
  await visit("markup.html", async (page) => {
    const item = chart(page, "group-1", "Fragile").getByRole("link").first();
    await item.hover();
    assert.equal(await page.innerText("#tip strong"), names.regions[0]);
    await item.click();
    assert.ok((await page.innerText(".chip")).includes(names.regions[0]));
    await page.click(".chip");
    await page.fill("#search", markup(3));
    await page.click("#open-3");
    const text = await page.innerText(".open");
    for (const name of [markup(3), names.income]) assert.ok(text.includes(name), name);
    await page.click("#tab-fragile");
    assert.equal(await page.locator("img, b").count(), 0);
  });
});

await test("an audit without ids, labels, groups or a favourable class has no columns for them", async () => {
  const forest = [join(examples, "forest/forest.onnx"), "--data", join(examples, "forest/observations.csv")];
  ask("audit", ...forest, "--report", "bare.html");
  await visit("bare.html", async (page) => {
    await page.click("#tab-rows");
    const titles = await page.locator("#audit-rows thead th").allInnerTexts();
    assert.deepEqual(titles, ["Row", "Predicted", "Confidence", "Stays", "Distance"]);
    assert.deepEqual(await page.locator("#filters label > span").allInnerTexts(), ["Search", "Predicted"]);
  });
});

await test("a regressor's rows have a value in place of a confidence", async () => {
  const layers = [{ weights: [[100, 200]], bias: [0], activation: "identity" }];
  writeModel("price.json", { features: unitFeatures(["a", "b"]), layers });
  writeFileSync(join(folder, "price.csv"), "a,b\n0.25,0.5\n0.75,0.75\n");
  ask("audit", "price.json", "--data", "price.csv", "--regressor", "--cuts", "130", "--report", "price.html");
  await visit("price.html", async (page) => {
    await page.click("#tab-rows");
    assert.equal(await page.innerText("#order-confidence"), "Value");
    assert.deepEqual(await page.locator(".line > :nth-child(3)").allInnerTexts(), ["125", "225"]);
  });
});

await test("warnings come first, and what is not settled or left out is said to be", async () => {
  copyPage("lender.html", "unsettled.html", (data) => {
    const [flips, recourse, values] = [["?", ""], "unknown", { 1: "42" }];
    data.auditRows[0].splice(-7, 7, flips, [], recourse, null, "not found", "", values);
    data.audit.warnings = ["the time ran out."];
    return data;
  });
  await visit("unsettled.html", async (page) => {
    assert.match(await page.innerText("#findings h2 + .callout"), /Warning: the time ran out\./);
    await page.click("#tab-rows");
    for (const menu of ["flip", "recourse"]) {
      await page.selectOption(`#only-${menu}`, { label: "Not settled" });
      assert.deepEqual(await listed(page), [0]);
    }
    await page.click("#open-0");
    assert.equal(await page.innerText(".flips dd"), "Not settled");
    assert.match(await page.innerText(".recourse"), /None was found, nor a proof/);
    assert.match(await page.innerText(".values"), /debt\s+42\s+.*1 of the 3 features/);
  });
});

await test("without pictures there is no third tab, and a fragile row leads to its entry", async () => {
  copyPage(
    "lender.html",
    "unpictured.html",
    ({ title, note, features, classes, glyphs, audit, auditRows }) => {
      return { title, note, features, classes, glyphs, audit, auditRows, omissions: [], rows: [] };
    },
  );
  await visit("unpictured.html", async (page) => {
    assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Summary", "All rows"]);
    await page.locator('[data-section="most-fragile"] a').last().click();
    assert.equal(await page.innerText(".open .opener:focus"), String(summary.most_fragile.at(-1).row));
    assert.equal(await page.locator(".detail a").count(), 0);
  });
});

await test("of 50,000 rows one page is drawn, and any row can be reached", async () => {
  copyPage("lender.html", "long.html", (data) => ({
    ...data,
    auditRows: Array.from({ length: 50_000 }, (_, row) => [row, ...data.auditRows[row % 130].slice(1)]),
  }));
  await visit("long.html", async (page) => {
    await page.click("#tab-rows");
    assert.equal(await page.innerText("#matches"), "50,000 rows");
    await page.click("#order-row");
    await page.fill("#page-number", "1000");
    await page.press("#page-number", "Enter");
    assert.deepEqual(
      await listed(page),
      Array.from({ length: 50 }, (_, k) => 49_950 + k),
    );
    await page.fill("#search", "43210");
    assert.deepEqual(await listed(page), [43_210]);
  });
});

await browser.close();
