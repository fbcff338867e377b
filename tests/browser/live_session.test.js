// The live page over time: pending answers, its address, its report, refusals, and a server that goes away.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { browser, folder, visit } from "./harness.js";
import { assertAgrees, cellsInForm, enter, explainCells, loans, numberAfter, ROWS } from "./loans.js";
import { assertNear, columnOf } from "./reading.js";
import { serve, settled, visitLive } from "./server.js";

const server = await serve(...loans);

/** Keeps back the replies to the questions that `isHeld` picks, until the returned function is called. */
async function holdReplies(page, isHeld) {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const held = [];
  await page.route("**/ask", async (route) => {
    if (!isHeld(route.request().postDataJSON())) return route.continue();
    const response = await route.fetch();
    held.push(gate.then(() => route.fulfill({ response })));
    await page.evaluate(() => (window.hasHeldReply = true));
  });
  return () => {
    release();
    return Promise.all(held);
  };
}

await test("a slow answer shows as pending, and one to an older question is never shown", () =>
  visitLive(server, async (page) => {
    const release = await holdReplies(page, ({ measure, x }) => measure === "counterfactual" && x[0] === 20);
    await enter(page, "#value-0", 20);
    await page.waitForFunction(() => window.hasHeldReply);
    assert.match(await page.textContent("#progress"), /^Still to come: counterfactual/);
    assert.equal(await page.textContent("#recourse-text"), "Searching…");
    assert.equal(await page.getAttribute("#apply", "aria-disabled"), "true");
    assert.equal(await page.locator('.plot [data-layer="counterfactual"]').count(), 0);
    const { distance } = explainCells(await cellsInForm(page));
    assertNear(numberAfter((await columnOf(page, "Nearest boundary")).summary, "distance"), distance, 0.001);

    await enter(page, "#value-0", 90);
    await settled(page);
    const finished = page.waitForEvent("requestfinished", (request) => request.postDataJSON().x?.[0] === 20);
    await release();
    await finished;
    assert.equal((await assertAgrees(page)).instance[0], 90);
  }));

await test("the address keeps the instance, the pinned one and the settings, for reload and Back", () =>
  visitLive(server, async (page) => {
    await enter(page, "#row-number", 3);
    await page.locator("#headline", { hasText: "Row 3 is" }).waitFor();
    await page.click("#pin");
    await enter(page, "#value-1", 33.3);
    await page.selectOption("#limit-1", "Only down");
    await enter(page, "#radius", 25);
    await page.selectOption("#horizontal", { label: "years" });
    await settled(page);
    await page.click("#zoom-in");
    await enter(page, "#cutoff-0", 0.7);
    const options = ["--only-down", "debt", "--radius", "0.25"];
    const before = await assertAgrees(page, ...options, "--threshold", "0.7");
    const axes = await page.textContent(".plot .axes");

    await page.reload();
    assert.deepEqual(await assertAgrees(page, ...options, "--threshold", "0.7"), before);
    assert.equal(await page.textContent(".plot .axes"), axes);
    assert.equal(await page.inputValue("#limit-1"), "onlyDown");
    const differences = await page.locator(".differences tr > *").allTextContents();
    assert.deepEqual(differences, ["debt", "33.3", String(ROWS[3][1])]);

    await page.goBack();
    await page.waitForFunction(() => document.querySelector("#cutoff-0").value === "0.5");
    await assertAgrees(page, ...options);
  }));

await test("a damaged address falls back to the first row", () =>
  visitLive(server, async (page) => {
    for (const damage of [
      "row=999&x=1,2&pin=-1&pair=3,99&view=a,b&show=<b>",
      "row=0&x=1,,3,0,0,1,0&fix=99,x,1.5,length&target=7&radius=1e999&cutoffs=1,2&pair=0,0&%",
    ]) {
      await page.goto(`${server.address}#${damage}`);
      await page.reload();
      await assertAgrees(page);
      assert.deepEqual(await cellsInForm(page), ROWS[0]);
    }
  }));

await test("the view is saved as a report that needs no server", async () => {
  let [answer, headline, axes] = [];
  await visitLive(server, async (page) => {
    await page.click("#pin");
    await enter(page, "#value-0", 70);
    await page.selectOption("#limit-1", "Locked");
    await page.selectOption("#vertical", { label: "years" });
    answer = await assertAgrees(page, "--fix", "debt");
    await page.click("#zoom-in");
    await page.uncheck("#show-lime");
    [headline, axes] = [await page.textContent("#headline"), await page.textContent(".plot .axes")];
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await download.saveAs(join(folder, "saved.html"));
  });
  await visit("saved.html", async (page) => {
    assert.equal(await page.textContent("#headline"), headline);
    assert.equal(await page.textContent(".plot .axes"), axes);
    assert.equal(await page.isChecked("#show-lime"), false);
    assert.equal(await page.locator("#observations tbody tr").count(), 2);
    const { summary } = await columnOf(page, "Nearest boundary");
    assertNear(numberAfter(summary, "distance"), answer.distance, 0.001);
  });
});

await test("a refused question shows the server's sentence, and the page goes on", () =>
  visitLive(server, async (page) => {
    const refused = page.waitForResponse((response) => response.status() === 400);
    await enter(page, "#cutoff-0", 1.5);
    const { error } = await (await refused).json();
    await settled(page, "refused");
    assert.equal(await page.textContent("#editor #refusals"), error);
    await page.waitForSelector("body.outdated #picture.late");

    await page.reload();
    await settled(page, "refused");
    await enter(page, "#cutoff-0", 0.4);
    await assertAgrees(page, "--threshold", "0.4");
    assert.equal(await page.textContent("#refusals"), "");
  }));

await test("the page keeps its edits while the server is out of reach, and then catches up", () =>
  visitLive(server, async (page) => {
    await page.context().setOffline(true);
    await enter(page, "#value-0", 77);
    await page.locator("#absence", { hasText: "does not answer" }).waitFor();
    await page.selectOption("#limit-0", "Locked");
    await page.waitForSelector("body.outdated #picture.late");
    await page.context().setOffline(false);
    assert.equal((await assertAgrees(page, "--fix", "income")).instance[0], 77);
    assert.equal(await page.textContent("#absence"), "");
  }));

await test("the page notices that the server has ended, and its address carries the edits to a new one", () =>
  visitLive(server, async (page) => {
    await enter(page, "#value-1", 8);
    await settled(page);
    await server.stop();
    await page.locator("#absence", { hasText: "does not answer" }).waitFor();
    await enter(page, "#value-0", 9);

    const next = await serve(...loans, "--port", new URL(server.address).port);
    await page.locator("#absence", { hasText: "another address" }).waitFor();
    await visitLive({ address: next.address + new URL(page.url()).hash }, async (nextPage) => {
      assert.deepEqual((await assertAgrees(nextPage)).instance.slice(0, 2), [9, 8]);
    });
    await next.stop();
  }));

await server.stop();
await browser.close();
