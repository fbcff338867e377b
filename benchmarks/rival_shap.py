"""Times exact SHAP of tree scores against the shap package's interventional TreeExplainer.

Usage: rival_shap.py PROGRAM FOLDER [ROWS]

FOLDER holds DATA_xgboost.json or DATA_lightgbm.json, with DATA_train.csv and DATA_test.csv. Both explain the
log-odds of the first ROWS test rows (default 200) against all training rows, on one thread. Our time is the
whole process, with reading the files and printing. Theirs is the call of shap_values alone. Models with
categorical splits are left out.

Needs shap, XGBoost and pandas.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shap
import xgboost
from numpy.typing import NDArray
from timing import Subject, print_header, print_row, run, two_digits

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


def ours(program: Path, subject: Subject, rows: int) -> tuple[Numbers, float]:
    """The values, and the CPU seconds that they took."""
    done = run(program, "shap", *subject.arguments(f"0-{rows - 1}"), "--output=score", "--of-class=1")
    if any(answer["status"] != "exact" for answer in done.answers):
        sys.exit(f"{subject.model.name}: our values are not all exact")
    return np.array([answer["values"] for answer in done.answers]), done.cpu_seconds


def compare(program: Path, subject: Subject, most_rows: int) -> None:
    background = pd.read_csv(subject.table("train")).drop(columns="label", errors="ignore")
    if len(background.select_dtypes("number").columns) < len(background.columns):
        return
    rows = pd.read_csv(subject.table("test"), nrows=most_rows)[background.columns]
    our_values, our_seconds = ours(program, subject, len(rows))
    their_values, their_seconds = theirs(subject.model, background.astype(float), rows.astype(float))
    difference = np.abs(our_values - their_values).max()
    if not difference <= TOLERANCE:
        sys.exit(f"{subject.model.name}: the values differ by {difference:.1e}")
    times = (f"{two_digits(1000 * seconds / len(rows))} ms" for seconds in (our_seconds, their_seconds))
    print_row(f"`{subject.model.stem}`", *times, two_digits(their_seconds / our_seconds), f"{difference:.0e}")


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    folder = Path(sys.argv[2])
    most_rows = int(sys.argv[3]) if len(sys.argv) == 4 else 200
    print_header("Model", "A row", f"shap {shap.__version__}", "Ratio", "Greatest difference")
    for model in sorted([*folder.glob("*_xgboost.json"), *folder.glob("*_lightgbm.json")]):
        compare(Path(sys.argv[1]).resolve(), Subject.beside_its_data(model), most_rows)


if __name__ == "__main__":
    main()
