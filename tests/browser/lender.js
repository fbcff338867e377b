// A made-up lender and its applicants, and their audits.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, folder } from "./harness.js";
import { writeModel } from "./models.js";

const PLAIN_NAMES = {
  classes: ["refuse", "grant"],
  sexes: ["female", "male"],
  regions: ["north", "south", "east", "the-outer-islands-and-overseas-territories"],
  income: "income",
  id: (row) => `P-${1000 + ((row * 7) % 1000)}`,
};

/** Lehmer's generator, so that every run has the same applicants. */
function uniformNumbers() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** It grants where income − debt > 20, or for a man > 10. It does not read the region. */
function writeLender(name, { classes, sexes, income }) {
  writeModel(name, {
    classes,
    features: [
      { name: income, min: 0, max: 100 },
      { name: "debt", min: 0, max: 100 },
      { name: "sex", kind: "category", categories: sexes },
    ],
    encoding: [{ feature: 0 }, { feature: 1 }, { feature: 2, by_category: [-20, -10, 0] }],
    layers: [{ weights: [[0.1, -0.1, 0.1]], bias: [0], activation: "identity" }],
  });
}

function writeApplicants(name, count, { classes, sexes, regions, income: incomeName, id }) {
  const uniform = uniformNumbers();
  const oneOf = (items) => items[Math.floor(uniform() * items.length)];
  const lines = [["id", incomeName, "debt", "sex", "region", "label"]];
  for (let row = 0; row < count; ++row) {
    const [income, debt] = [20 + 79 * uniform(), 1 + 98 * uniform()];
    const repays = income - debt + 40 * uniform() > 35;
    const amounts = [income.toFixed(2), debt.toFixed(3)];
    lines.push([id(row), ...amounts, oneOf(sexes), oneOf(regions), classes[Number(repays)]]);
  }
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  writeFileSync(join(folder, name), lines.map((cells) => cells.map(quoted).join()).join("\n"));
}

/** The lines of a CSV file with no line break in a cell, each by its columns' names. */
function readTable(name) {
  const cellsOf = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
    );
  const [names, ...lines] = readFileSync(join(folder, name), "utf8").trimEnd().split("\n").map(cellsOf);
  return lines.map((cells) => Object.fromEntries(names.map((column, k) => [column, cells[k]])));
}

/**
 * Writes the page `name`.html, and returns what --json and --output say of the same audit.
 * Debt is fixed, so the deeply indebted have no recourse.
 */
export function auditLender(name, count, ownNames = {}) {
  const names = { ...PLAIN_NAMES, ...ownNames };
  writeLender(`${name}.json`, names);
  writeApplicants(`${name}.csv`, count, names);
  const [summary] = ask(
    ...["audit", `${name}.json`, "--data", `${name}.csv`, "--id", "id", "--group", "sex,region"],
    ...["--favourable", names.classes[1], "--fix", "debt,sex"],
    ...["--output", `${name}_rows.csv`, "--report", `${name}.html`],
  );
  return { summary, rows: readTable(`${name}_rows.csv`) };
}

/** Copies a page with `edit` applied to its data, for audits that are slow to make or that only Python makes. */
export function copyPage(from, to, edit) {
  const page = readFileSync(join(folder, from), "utf8");
  const edited = page.replace(/(?<=type="application\/json">).*?(?=<\/script>)/s, (data) =>
    JSON.stringify(edit(JSON.parse(data))).replaceAll("<", "\\u003c"),
  );
  writeFileSync(join(folder, to), edited);
}
