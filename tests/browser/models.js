// Small models whose answers are known, and the examples' files.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { examples, folder } from "./harness.js";

export function writeModel(name, model) {
  writeFileSync(join(folder, name), JSON.stringify(model));
}

export const unitFeatures = (names) => names.map((name) => ({ name, min: 0, max: 1 }));

/** A model on the unit cube that predicts its second class where a + 2 b > 1.5. */
export function writePlane(name, features, classes) {
  const layers = [{ weights: [[1, 2, 0]], bias: [-1.5], activation: "identity" }];
  writeModel(name, { features: unitFeatures(features), classes, layers });
}
writePlane("plane.json", ["a", "b", "c"], ["no", "yes"]);
export const plane = ["plane.json", "--instance=0.4,0.4,0.5"];

/** Its boundary is where tanh(b) = 0.5 tanh(3 a). */
writeModel("curved.json", {
  features: ["a", "b"].map((name) => ({ name, min: -1, max: 1 })),
  classes: ["above", "below"],
  layers: [
    {
      weights: [
        [3, 0],
        [0, 1],
      ],
      bias: [0, 0],
      activation: "tanh",
    },
    { weights: [[0.5, -1]], bias: [0], activation: "identity" },
  ],
});
export const curved = ["curved.json", "--instance=0,0.1", "--methods", "none"];

export const fetal = [
  join(examples, "models/fetal.json"),
  "--data",
  join(examples, "models/fetal_simulated.csv"),
];
