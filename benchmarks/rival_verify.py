"""Times `verify` on boosted trees against HiGHS on an integer program of two copies of the model.

Usage: rival_verify.py PROGRAM FOLDER

FOLDER holds adult_xgboost.json with its data. A second model of 300 trees is trained on those rows, under
monotone constraints.

The program has a 0/1 variable for each threshold and category, which the copies share for every feature but
the one that changes. It is told what a careful modeller would see: both copies take one way down a tree until
a split on that feature, and where there is none they cancel. It finds the effect alone. Our time is the whole
process, with the verdict, the rows, the witness and its rule. HiGHS's leaves out building the program. Both
have one thread.
"""

import json
import math
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import highspy
import numpy as np
import pandas as pd
import xgboost
from timing import Record, Subject, print_header, print_row, run, two_digits

PATIENCE = 60  # Seconds for HiGHS on one question.
QUESTIONS = (
    ("ignores", "sex"),
    ("ignores", "race"),
    ("ignores", "relationship"),
    ("increasing", "capital_gain"),
    ("increasing", "years_of_education"),
)
CONSTRAINED = ("capital_gain", "years_of_education")


class TwoCopies:
    """The first copy's lead less the second's, for an XGBoost model without missing values."""

    def __init__(self, model: Path, domain: list[Record], changed: int) -> None:
        learner = json.loads(model.read_text())["learner"]
        self.solver = highspy.Highs()
        for option, value in (("output_flag", False), ("threads", 1), ("time_limit", float(PATIENCE))):
            self.solver.setOptionValue(option, value)
        self._domain = domain
        self._changed = changed
        self._is_whole = [kind in ("int", "i") for kind in learner["feature_types"]]
        self._below: dict[tuple[int, int], dict[float, Any]] = defaultdict(dict)  # By feature and copy.
        self._levels: dict[tuple[int, int], list[Any]] = {}
        self._terms: list[Any] = []
        for tree in learner["gradient_booster"]["model"]["trees"]:
            if self._splits_on_change(tree, 0):
                self._add_shared(tree, 0, self.solver.addVariable(1, 1))
        for by_threshold in self._below.values():
            for lower, upper in pairwise(sorted(by_threshold)):
                self.solver.addConstr(by_threshold[lower] <= by_threshold[upper])

    def require_a_rise(self) -> None:
        for threshold, second in self._below[self._changed, 1].items():
            self.solver.addConstr(second <= self._below[self._changed, 0][threshold])

    def greatest(self) -> tuple[float, float, float]:
        """The best value, its bound, and the CPU seconds."""
        self.solver.setObjective(self.solver.qsum(self._terms), highspy.ObjSense.kMaximize)
        start = time.process_time()
        self.solver.run()
        found = self.solver.getInfo()
        return found.objective_function_value, found.mip_dual_bound, time.process_time() - start

    def _splits_on_change(self, tree: Record, node: int) -> bool:
        children = (tree["left_children"][node], tree["right_children"][node])
        if children[0] < 0:
            return False
        below = any(self._splits_on_change(tree, child) for child in children)
        return below or tree["split_indices"][node] == self._changed

    def _goes_left(self, tree: Record, node: int, copy: int) -> Any:
        """An expression that is 1 or 0."""
        feature = tree["split_indices"][node]
        key = (feature, copy if feature == self._changed else 0)
        values = self._domain[feature]
        if node in tree["categories_nodes"]:
            if key not in self._levels:
                self._levels[key] = [self.solver.addBinary() for _ in values["levels"]]
                self.solver.addConstr(self.solver.qsum(self._levels[key]) == 1)
            k = tree["categories_nodes"].index(node)
            start = tree["categories_segments"][k]
            right = tree["categories"][start : start + tree["categories_sizes"][k]]
            return 1 - self.solver.qsum(self._levels[key][level] for level in right)
        threshold = float(np.float32(tree["split_conditions"][node]))
        threshold = math.ceil(threshold) if self._is_whole[feature] else threshold
        if threshold not in self._below[key]:
            least, most = int(values["upper"] < threshold), int(values["lower"] < threshold)
            self._below[key][threshold] = self.solver.addIntegral(least, most)
        return self._below[key][threshold]

    def _split(self, tree: Record, node: int, copy: int, weight: Any) -> list[tuple[int, Any]]:
        """The children, each with its share of the weight that reaches the node."""
        left, right = self.solver.addVariable(0, 1), self.solver.addVariable(0, 1)
        goes_left = self._goes_left(tree, node, copy)
        self.solver.addConstrs(left + right == weight, left <= goes_left, right + goes_left <= 1)
        return [(tree["left_children"][node], left), (tree["right_children"][node], right)]

    def _add_shared(self, tree: Record, node: int, weight: Any) -> None:
        if not self._splits_on_change(tree, node):
            return
        if tree["split_indices"][node] == self._changed:
            for copy in (0, 1):
                self._add_copy(tree, node, copy, weight)
            return
        for child, share in self._split(tree, node, 0, weight):
            self._add_shared(tree, child, share)

    def _add_copy(self, tree: Record, node: int, copy: int, weight: Any) -> None:
        if tree["left_children"][node] < 0:
            self._terms.append((-1 if copy else 1) * tree["split_conditions"][node] * weight)
            return
        for child, share in self._split(tree, node, copy, weight):
            self._add_copy(tree, child, copy, share)


def train_constrained(subject: Subject, path: Path) -> None:
    table = pd.concat([pd.read_csv(subject.table(part)) for part in ("train", "test")])
    texts = [name for name in table if not pd.api.types.is_numeric_dtype(table[name])]
    inputs = table.astype(dict.fromkeys(texts, "category")).drop(columns="label")
    settings = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.1, "nthread": 1}
    constraints = {"monotone_constraints": dict.fromkeys(CONSTRAINED, 1)}
    data = xgboost.DMatrix(inputs, table["label"], enable_categorical=True)
    xgboost.train({**settings, **constraints}, data, num_boost_round=300).save_model(path)


def compare(program: Path, model: Path, background: Path, kind: str, feature: str) -> None:
    question = ["--background", str(background), f"--{kind}={feature}", "--threads=1", "--time-limit=0"]
    ours = run(program, "verify", model, *question)
    domain = ours.answer["domain"]
    rival = TwoCopies(model, domain, [values["feature"] for values in domain].index(feature))
    if kind == "increasing":
        rival.require_a_rise()
    reached, bound, seconds = rival.greatest()
    effect = ours.answer["effect"]
    if not (ours.exact and reached - 1e-4 <= effect <= bound + 1e-4):
        sys.exit(f"{model.stem}, {feature}: HiGHS has {reached} to {bound}, and we have {effect}.")
    is_proven = rival.solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    print_row(
        f"`{model.stem}`, `--{kind} {feature}`",
        f"{effect:.3g}",
        f"{two_digits(ours.cpu_seconds)} s",
        f"{two_digits(seconds)} s"
        if is_proven
        else f"{round(reached, 6):.3g} to {bound:.3g} after {PATIENCE} s",
        ("" if is_proven else "Over ") + two_digits(seconds / ours.cpu_seconds),
    )


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program = Path(sys.argv[1]).resolve()
    subject = Subject.beside_its_data(Path(sys.argv[2]) / "adult_xgboost.json")
    print_header("Question", "Effect", "explore", f"HiGHS {highspy.Highs().version()}", "Ratio")
    for kind, feature in QUESTIONS:
        compare(program, subject.model, subject.table("train"), kind, feature)
    with tempfile.TemporaryDirectory() as folder:
        constrained = Path(folder) / "constrained.json"
        train_constrained(subject, constrained)
        for feature in CONSTRAINED:
            compare(program, constrained, subject.table("train"), "increasing", feature)


if __name__ == "__main__":
    main()
