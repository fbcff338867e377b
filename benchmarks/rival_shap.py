"""Times exact SHAP of tree scores against the shap package's interventional TreeExplainer.

Usage: rival_shap.py PROGRAM FOLDER [ROWS]

FOLDER holds DATA_xgboost.json or DATA_lightgbm.json, with DATA_train.csv and DATA_test.csv. Both explain the
log-odds of the first ROWS test rows (default 200) against all training rows, on one thread. Our time is the
whole process, with reading the files and printing. Theirs is the call of shap_values alone. Models with
categorical splits are left out. Prints a row of a Markdown table for each model:

    | Model | Ours, a row | shap, a row | Ratio | Greatest difference |

Needs shap, XGBoost and pandas.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shap
import xgboost
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

# shap holds thresholds and leaves in float32.
TOLERANCE = 1e-4


def lightgbm_tree(root: dict[str, Any]) -> dict[str, Any]:
    """One tree of LightGBM's dump_model as shap takes it. LightGBM itself cannot load a dump."""
    nodes = [root]
    left, right = [], []
    for node in nodes:  # It grows as the children are met.
        is_split = "split_feature" in node
        left.append(len(nodes) if is_split else -1)
        right.append(len(nodes) + 1 if is_split else -1)
        if is_split:
            nodes += [node["left_child"], node["right_child"]]
    return {
        "children_left": np.array(left),
        "children_right": np.array(right),
        "children_default": np.where([node.get("default_left", True) for node in nodes], left, right),
        "features": np.array([node.get("split_feature", -1) for node in nodes]),
        "thresholds": np.array([node.get("threshold", 0.0) for node in nodes]),
        "values": np.array([[node.get("leaf_value", 0.0)] for node in nodes]),
        "node_sample_weight": np.ones(len(nodes)),
    }


def their_model(path: Path) -> Any:
    if path.stem.endswith("xgboost"):
        return xgboost.Booster(model_file=path)
    dump = json.loads(path.read_text())
    return {"trees": [lightgbm_tree(tree["tree_structure"]) for tree in dump["tree_info"]]}


def theirs(model: Path, background: pd.DataFrame, rows: pd.DataFrame) -> tuple[Numbers, float]:
    """The values, and the CPU seconds that they took."""
    # Without a masker, shap would take only 100 of the rows.
    masker = shap.maskers.Independent(background, max_samples=len(background))
    explainer = shap.TreeExplainer(their_model(model), masker, feature_perturbation="interventional")
    before = time.process_time()
    values = explainer.shap_values(rows, check_additivity=False)
    return np.asarray(values, dtype=np.float64), time.process_time() - before


def ours(program: str, model: Path, background: Path, data: Path, rows: int) -> tuple[Numbers, float]:
    """The values, and the CPU seconds that they took."""
    command = [program, "shap", str(model), "--data", str(data), "--background", str(background), "--json"]
    command += ["--rows", f"0-{rows - 1}", "--output", "score", "--of-class", "1", "--threads", "1"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    answers = [json.loads(line) for line in printed.splitlines()]
    if any(answer["status"] != "exact" for answer in answers):
        sys.exit(f"{model.name}: our values are not all exact")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return np.array([answer["values"] for answer in answers]), seconds


def compare(program: str, model: Path, most_rows: int) -> None:
    train, test = (model.with_name(f"{model.name.split('_')[0]}_{part}.csv") for part in ("train", "test"))
    background = pd.read_csv(train).drop(columns="label", errors="ignore")
    if len(background.select_dtypes("number").columns) < len(background.columns):
        return
    rows = pd.read_csv(test, nrows=most_rows)[background.columns]
    our_values, our_seconds = ours(program, model, train, test, len(rows))
    their_values, their_seconds = theirs(model, background.astype(float), rows.astype(float))
    difference = np.abs(our_values - their_values).max()
    if not difference <= TOLERANCE:
        sys.exit(f"{model.name}: the values differ by {difference:.1e}")
    our_ms, their_ms = 1000 * our_seconds / len(rows), 1000 * their_seconds / len(rows)
    cells = [f"`{model.stem}`", f"{our_ms:.2f} ms", f"{their_ms:.1f} ms", f"{their_ms / our_ms:.1f}"]
    print("|", " | ".join([*cells, f"{difference:.0e}"]), "|", flush=True)


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    folder = Path(sys.argv[2])
    for model in sorted([*folder.glob("*_xgboost.json"), *folder.glob("*_lightgbm.json")]):
        compare(sys.argv[1], model, int(sys.argv[3]) if len(sys.argv) == 4 else 200)


if __name__ == "__main__":
    main()
