// Times the live page in Chromium: a drag of the instance, all answers for a row, and each view.
//
//   node benchmarks/time_live.js PROGRAM MODEL --data FILE [more options of `explore serve`]
//
// EXPLORE_CHROMIUM is the browser's path. Times are by the clock, from the input's event to the frame after
// the page has drawn its answer.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const ROWS = 10;
const DRAGS = 3;
const MOVES_IN_A_DRAG = 120;
/** Milliseconds between moves, as from a mouse on a 60 Hz screen. */
const MOVE_INTERVAL = 1000 / 60;
const LONGEST_WAIT = 120_000;

/** Runs in the page, before its script. */
function installProbe() {
  const probe = { moves: [], dragTimes: [], lastInput: 0, lastAsked: 0, lastAnswered: 0 };
  const afterPaint = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
  Object.assign(window, { probe, afterPaint });

  const ownFetch = window.fetch;
  window.fetch = async (address, options) => {
    const { ask, channel } = JSON.parse(options.body);
    const sent = performance.now();
    if (ask !== "instance") probe.lastAsked = sent;
    const response = await ownFetch(address, options);
    if (response.ok && ask === "row" && !/[/-]/.test(channel)) probe.lastAnswered = sent;
    return response;
  };

  // Only a move that changes a value asks for a slice. One that is passed over waits for the next slice.
  const values = () => [...document.querySelectorAll("#fields input")].map(({ value }) => value).join();
  let before;
  addEventListener("pointermove", () => (before = { values: values(), at: performance.now() }), true);
  addEventListener("pointermove", ({ timeStamp }) => {
    if (values() !== before.values) probe.moves.push({ made: timeStamp, handled: before.at });
  });
  addEventListener("click", ({ timeStamp }) => (probe.lastInput = timeStamp), true);
  addEventListener("DOMContentLoaded", () => {
    const onDraw = (changes) => {
      if (!changes.some(({ target }) => target.closest(".plot"))) return;
      const shown = probe.moves.filter(({ handled }) => handled <= probe.lastAnswered);
      probe.moves = probe.moves.slice(shown.length);
      afterPaint((now) => probe.dragTimes.push(...shown.map(({ made }) => now - made)));
    };
    new MutationObserver(onDraw).observe(document.body, { childList: true, subtree: true });
  });
}

/** Milliseconds from a click on `button` until the page has asked, and an element matches `selector`. */
async function timeOfClick(page, button, selector) {
  await page.click(button);
  const time = await page.waitForFunction(
    (wanted) =>
      window.probe.lastAsked >= window.probe.lastInput &&
      document.querySelector(wanted) &&
      new Promise((resolve) => window.afterPaint((now) => resolve(now - window.probe.lastInput))),
    selector,
  );
  return time.jsonValue();
}

const FINISHED = '#progress:is([data-stage="done"], [data-stage="incomplete"])';

/** A view is empty until its first picture. */
const VIEW_SHOWN = "#view [aria-busy]:not(.empty)";

/** Once around an ellipse through the instance, towards the middle of the plot. */
async function drag(page) {
  const [grip, plot] = await Promise.all([".grip", ".plot"].map((one) => page.locator(one).boundingBox()));
  const [x, y] = [grip.x + grip.width / 2, grip.y + grip.height / 2];
  const across = 0.2 * plot.width * (x < plot.x + plot.width / 2 ? 1 : -1);
  const down = 0.2 * plot.height * (y < plot.y + plot.height / 2 ? 1 : -1);
  await page.mouse.move(x, y);
  await page.mouse.down();
  const moves = [];
  for (let k = 1; k <= MOVES_IN_A_DRAG; ++k) {
    const angle = (2 * Math.PI * k) / MOVES_IN_A_DRAG;
    const [right, lower] = [1 - Math.cos(angle), 1 - Math.cos(angle) + Math.sin(angle)];
    // A hand does not wait for the page.
    moves.push(page.mouse.move(x + across * right, y + down * lower));
    await sleep(MOVE_INTERVAL);
  }
  await Promise.all(moves);
  await page.mouse.up();
  await page.waitForSelector(FINISHED);
}

function print(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`.padStart(9);
  console.log(`${what.padEnd(28)}${at(0.5)}${at(0.95)}${String(times.length).padStart(7)}`);
}

async function measure(page) {
  const tabs = await page.locator("[id^=view-tab-]").evaluateAll((all) => all.map(({ id }) => id));
  const views = tabs.map((id) => id.replace("view-tab-", "")).filter((name) => name !== "slice");
  const rowTimes = [];
  const viewTimes = views.map(() => []);
  for (let row = 1; row <= ROWS; ++row) {
    rowTimes.push(await timeOfClick(page, "#next-row", FINISHED));
    for (const [k, name] of views.entries()) {
      viewTimes[k].push(await timeOfClick(page, `#view-tab-${name}`, VIEW_SHOWN));
    }
    if (views.length > 0) await page.click("#view-tab-slice");
    if (row > ROWS - DRAGS) await drag(page);
  }
  console.log(`${"".padEnd(28)}   Median     95th  Count`);
  print("Pointer move to new slice", await page.evaluate(() => window.probe.dragTimes));
  print("All answers for a new row", rowTimes);
  views.forEach((name, k) => print(`View: ${name}`, viewTimes[k]));
}

const [program, ...options] = process.argv.slice(2);
if (options.length === 0) {
  console.error("Usage: node benchmarks/time_live.js PROGRAM MODEL --data FILE [OPTIONS]");
  process.exit(2);
}
const server = spawn(program, ["serve", ...options], { stdio: ["ignore", "pipe", "inherit"] });
server.on("exit", (status) => process.exit(status || 1));
const [address] = await once(createInterface(server.stdout), "line");
const browser = await chromium.launch({ executablePath: process.env.EXPLORE_CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
  page.setDefaultTimeout(LONGEST_WAIT);
  await page.addInitScript(installProbe);
  await page.goto(address);
  await page.waitForSelector(FINISHED);
  await measure(page);
} finally {
  await browser.close();
  server.removeAllListeners("exit");
  server.kill("SIGINT");
}
