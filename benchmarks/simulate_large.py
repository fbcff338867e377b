"""Simulates models and tables of ten times the usual size, for timing. Everything is seeded.

Usage: simulate_large.py FOLDER

Needs scikit-learn, skl2onnx and XGBoost. The folder gets about 200 MB, and a README.md that lists it.
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier
from xgboost import XGBClassifier

Numbers = NDArray[np.float64]

TABLE_FEATURES = 20
NETWORK_SIZES = (100, 512, 512, 256, 2)
LINEAR_FEATURES = 20_000

README = """\
| Model | What it is | Background | Rows to explain |
|---|---|---|---|
| forest.onnx | A default scikit-learn forest on 30,000 rows of 20 features | table_* | table_test.csv |
| boosted.json | 3,000 XGBoost trees of depth 6, on the same rows | table_* | table_test.csv |
| small.json | 100 such trees, for timing the long tables | table_500000.csv | table_100000.csv |
| network.json | A 100-512-512-256-2 ReLU network with random weights | network_train.csv | network_test.csv |
| linear.json | A linear model of 20,000 features | linear_train.csv | linear_test.csv |

table_30000.csv holds the training rows, and table_1000.csv the first of them.
"""


def names(count: int) -> list[str]:
    return [f"x{i}" for i in range(count)]


def write_table(path: Path, rows: Numbers) -> None:
    np.savetxt(path, rows, fmt="%.5g", delimiter=",", header=",".join(names(rows.shape[1])), comments="")


def draw_rows(random: np.random.Generator, count: int, features: int) -> Numbers:
    return random.normal(size=(count, features)).clip(-4, 4).round(3)


def noisy_labels(random: np.random.Generator, rows: Numbers) -> NDArray[np.int64]:
    """Main effects of falling size, two interactions, and noise enough to make a forest's trees deep."""
    main_effects = rows @ (1.5 / np.arange(1, rows.shape[1] + 1))
    log_odds = main_effects + rows[:, 0] * rows[:, 3] + np.sin(2 * rows[:, 1]) * rows[:, 2]
    return np.asarray(log_odds + random.logistic(size=len(rows)) > 0, dtype=np.int64)


def write_trees(folder: Path) -> None:
    random = np.random.default_rng(0)
    rows = draw_rows(random, 30_000, TABLE_FEATURES)
    labels = noisy_labels(random, rows)
    write_table(folder / "table_30000.csv", rows)
    write_table(folder / "table_1000.csv", rows[:1000])
    for name, count in (("test", 100), ("100000", 100_000), ("500000", 500_000)):
        write_table(folder / f"table_{name}.csv", draw_rows(random, count, TABLE_FEATURES))

    for name, trees, rate in (("small", 100, 0.3), ("boosted", 3000, 0.02)):
        boosted = XGBClassifier(n_estimators=trees, learning_rate=rate, n_jobs=1, random_state=0)
        booster = boosted.fit(rows, labels).get_booster()
        booster.feature_names = names(TABLE_FEATURES)
        booster.save_model(folder / f"{name}.json")

    forest = RandomForestClassifier(random_state=0).fit(rows, labels)
    exported = to_onnx(forest, rows[:1].astype(np.float32), options={"zipmap": False})
    (folder / "forest.onnx").write_bytes(exported.SerializeToString())


def write_network(folder: Path, name: str, sizes: tuple[int, ...], background_rows: int) -> None:
    """Weights are drawn as for training (He et al.), and the last bias makes two classes equally common."""
    random = np.random.default_rng(sizes)
    rows = draw_rows(random, background_rows, sizes[0])
    values = rows
    layers = []
    for depth, (inputs, outputs) in enumerate(itertools.pairwise(sizes), start=2):
        is_last = depth == len(sizes)
        weights = random.normal(scale=np.sqrt(2 / inputs), size=(outputs, inputs)).round(6)
        sums = values @ weights.T
        bias = -np.median(sums, axis=0) if is_last else random.normal(scale=0.1, size=outputs)
        values = np.maximum(sums + bias, 0)
        activation = "identity" if is_last else "relu"
        layers.append({"weights": weights.tolist(), "bias": bias.round(6).tolist(), "activation": activation})
    features = [{"name": feature, "min": -4, "max": 4} for feature in names(sizes[0])]
    (folder / f"{name}.json").write_text(json.dumps({"features": features, "layers": layers}))
    write_table(folder / f"{name}_train.csv", rows)
    write_table(folder / f"{name}_test.csv", draw_rows(random, 10, sizes[0]))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "README.md").write_text(README)
    write_network(folder, "network", NETWORK_SIZES, background_rows=1000)
    write_network(folder, "linear", (LINEAR_FEATURES, 1), background_rows=200)
    write_trees(folder)


if __name__ == "__main__":
    main()
