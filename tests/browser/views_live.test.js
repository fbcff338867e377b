// The views beyond the slice, with a real server behind them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser } from "./harness.js";
import { assertNear } from "./reading.js";
import { serve, settled, visitLive } from "./server.js";
import {
  assertAxisIsTheStep,
  assertCurveIsTrue,
  assertFacetsAreTrue,
  assertImagesAreTrue,
  assertPlaneIsTrue,
  choiceOf,
  curveReading,
  drawn,
  faceCube,
  mixOf,
  openView,
  STILL,
} from "./view_checks.js";
import { images, network } from "./view_subjects.js";

const server = await serve(...network.served);

const handleOf = (page, name, axis) => page.getByRole("slider", { name: `${name} on the ${axis} axis` });

async function nextRow(page) {
  await page.click("#next-row");
  await page.waitForSelector("#headline:has-text('Row 1 ')");
  await settled(page);
  await drawn(page);
}

await test("handles set any plane, by a drag and by keys, and the address keeps it", async () => {
  const [dragged, keyed] = network.features.map(({ name }) => name);
  await visitLive(server, async (page) => {
    await openView(page, "plane");
    await assertAxisIsTheStep(page, network);
    const { x, y, width, height } = await handleOf(page, dragged, "vertical").boundingBox();
    await page.mouse.move(x + 0.4 * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.8 * width, y + height / 2, { steps: 5 });
    await page.mouse.up();
    await drawn(page);
    assertNear((await mixOf(page))[dragged][1], 0.6, 0.005);
    await assertAxisIsTheStep(page, network);
    await assertPlaneIsTrue(page, network);

    for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await handleOf(page, keyed, "horizontal").press(key);
    await drawn(page);
    const mix = await mixOf(page);
    assert.equal(mix[keyed][0], 0.9);
    assert.match(await page.textContent("#view .name.x"), new RegExp(`^0.90 ${keyed}`));
    assert.match(await page.innerText("li:has(#show-nearest)"), /projection/);
    await assertPlaneIsTrue(page, network);
    await page.waitForURL(/along=[^*]*1_0\.(9|8999)/);
    await page.reload();
    await settled(page);
    await drawn(page);
    assert.deepEqual(await mixOf(page), mix);

    await page.click("#plane-reset");
    await nextRow(page);
    await assertAxisIsTheStep(page, network.at(1));
  });
});

await test("a live tour plays on through a new instance, and a handle leaves it", async () => {
  await visitLive(server, async (page) => {
    await openView(page, "tour");
    const title = await page.textContent("#view .name.y");
    await page.waitForFunction(
      (first) => document.querySelector("#view .name.y").textContent !== first,
      title,
    );
    await page.click("#next-row");
    await page.waitForSelector("#headline:has-text('Row 1 ')");
    await settled(page);
    assert.equal(await page.innerText("#tour-play"), "Pause");
    await page.click("#tour-play");
    await drawn(page);
    await assertAxisIsTheStep(page, network.at(1));
    await assertPlaneIsTrue(page, network.at(1));

    await handleOf(page, network.features[2].name, "vertical").press("Home");
    await drawn(page);
    assert.match(await page.innerText("#tour-caption"), /your own/);
    await assertPlaneIsTrue(page, network.at(1));
    await page.click(".mix-line:nth-child(3) button");
    await drawn(page);
    assert.equal(choiceOf(page, "turn"), "2");
    assert.match(await page.innerText("#tour-caption"), /^3 of 5/);
  });
});

await test("the cube takes any three features, and the curve any one", async () => {
  await visitLive(
    server,
    async (page) => {
      await openView(page, "cube");
      for (const [axis, feature] of [4, 3, 0].entries())
        await page.selectOption(`#cube-axis-${axis}`, String(feature));
      await drawn(page);
      assert.deepEqual(
        await page.locator(".cube .name").allTextContents(),
        [4, 3, 0].map((i) => network.features[i].name),
      );
      await faceCube(page);
      await assertFacetsAreTrue(page, network, 3);

      await openView(page, "curve");
      await page.selectOption("#curve-feature", "4");
      await nextRow(page);
      const { feature, value } = await curveReading(page);
      assert.deepEqual(
        [feature, Number(value)],
        [network.features[4].name, network.at(1).ask("predict").instance[4]],
      );
      await assertCurveIsTrue(page, network.at(1), ["Home", "ArrowRight", "End"]);
    },
    STILL,
  );
});

await test("a tour stops when the server has gone, and says that its picture is out of date", async () => {
  await visitLive(server, async (page) => {
    await openView(page, "tour");
    assert.equal(await page.innerText("#tour-play"), "Pause");
    await server.stop();
    await page.waitForSelector("#tour-play:text('Play')");
    await page.waitForSelector("#view .failed");
    assert.ok(await page.isVisible("#view .plot svg"));
  });
});

await test("live images follow the instance, and 60 handles take few stops of Tab", async () => {
  const imageServer = await serve(...images.served);
  await visitLive(imageServer, async (page) => {
    await openView(page, "image");
    await nextRow(page);
    await assertImagesAreTrue(page, images.at(1));
    await openView(page, "plane");
    assert.equal(await page.locator("#mix [role='slider']").count(), 120);
    await page.focus("#mix [role='slider']");
    for (const key of ["ArrowDown", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator(".mix-line:nth-child(2) > :last-child:focus").count(), 1);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("#mix:focus-within").count(), 0);
  });
  await imageServer.stop();
});

await browser.close();
