// The models that the views' tests draw, and what the program itself says of them.

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ask, folder } from "./harness.js";
import { fetal, unitFeatures, writeModel } from "./models.js";

function writeTable(name, names, rows) {
  writeFileSync(join(folder, name), [names, ...rows].map((cells) => cells.join()).join("\n"));
}

export class Subject {
  /** `options` name the data, whose row `row` is the instance. */
  constructor(model, options, row) {
    this.model = model;
    this.served = [model, ...options];
    this.instance = [...this.served, "--rows", String(row)];
    const { classes, features } = JSON.parse(readFileSync(resolve(folder, model), "utf8"));
    this.classes = classes;
    this.features = features;
  }

  /** The same model and data, with another row as the instance. */
  at(row) {
    return new Subject(this.model, this.served.slice(1), row);
  }

  /** The JSON of one of the program's commands. */
  ask(command) {
    return ask(command, ...this.instance)[0];
  }

  /** `explore predict` at the instance with each of these changes, which are values by feature name. */
  predict(changes) {
    this.own ??= this.ask("predict");
    const { features, instance } = this.own;
    const rows = changes.map((change) => features.map((name, i) => change[name] ?? instance[i]));
    writeTable("points.csv", features, rows);
    return ask("predict", this.model, "--data", "points.csv");
  }
}

/** A network of five features and three classes. */
export const network = new Subject(fetal[0], [...fetal.slice(1), "--continuous", "all"], 0);

/** It grants where income − 8 debts + a bonus for the region > 30. One name must not become markup. */
export const REGIONS = ["north", "<b>south</b>", "east"];
writeModel("regions.json", {
  classes: ["refuse", "grant"],
  features: [
    { name: "income", min: 0, max: 100 },
    { name: "debts", kind: "integer", min: 0, max: 9 },
    { name: "region", kind: "category", categories: REGIONS },
  ],
  encoding: [{ feature: 0 }, { feature: 1 }, { feature: 2, by_category: [-30, -10, -40, -30] }],
  layers: [{ weights: [[0.1, -0.8, 0.1]], bias: [0], activation: "identity" }],
});
writeTable(
  "regions.csv",
  ["income", "debts", "region"],
  [
    [50.5, 3, "north"],
    [90.5, 1, "east"],
    [10.5, 8, REGIONS[1]],
    [57.5, 2, "east"],
  ],
);
export const lender = new Subject("regions.json", ["--data", "regions.csv"], 0);

/** Images of 6 rows and 10 columns in ten classes: each class likes the pixels of one column, the upper ones most. */
export const [HEIGHT, WIDTH] = [6, 10];
const pixels = Array.from({ length: HEIGHT * WIDTH }, (_, k) => k);
const classes = pixels.slice(0, WIDTH);
writeModel("columns.json", {
  classes: classes.map((k) => `column ${k}`),
  features: unitFeatures(pixels.map((k) => `p${k}`)),
  layers: [
    {
      weights: classes.map((k) =>
        pixels.map((p) => (p % WIDTH === k ? 2 - p / 60 : ((p * (k + 3)) % 7) / 40)),
      ),
      bias: classes.map(() => 0),
      activation: "identity",
    },
  ],
});
writeTable(
  "columns.csv",
  pixels.map((k) => `p${k}`),
  classes.map((k) => pixels.map((p) => (p % WIDTH === k ? 0.55 : (5 + ((p * 17 + k * 5) % 41)) / 100))),
);
export const images = new Subject(
  "columns.json",
  ["--data", "columns.csv", "--image", `${HEIGHT}x${WIDTH}`],
  0,
);
