"""Times the nearest boundary of a forest against HiGHS on the usual integer program.

Usage: rival_forest.py PROGRAM FOLDER

FOLDER holds cancer_forest.onnx, a scikit-learn forest of two classes, with its data. The program has a 0/1
variable for each threshold and a weight for each leaf. A squared distance is linear in the former. Our time
is the whole process. HiGHS's leaves out building the program. Both have one thread.
"""

import math
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import highspy
import onnx
import pandas as pd
from timing import Record, Subject, print_header, print_row, run, two_digits

ROWS = 10
PATIENCE = 30  # Seconds for HiGHS on one row.

Node = tuple[int, int]  # Its tree, and its number there.


class Split(NamedTuple):
    feature: int
    threshold: float
    left: Node
    right: Node


class Forest(NamedTuple):
    splits: dict[Node, Split]
    votes: dict[
        Node, float
    ]  # Each leaf's, for class 1. Those of one leaf from each tree add up to 1 at most.
    roots: list[Node]

    def leaves_under(self, node: Node) -> list[Node]:
        split = self.splits.get(node)
        return [node] if split is None else self.leaves_under(split.left) + self.leaves_under(split.right)


def read_forest(path: Path) -> Forest:
    operator = next(node for node in onnx.load(path).graph.node if node.op_type == "TreeEnsembleClassifier")
    lists = {item.name: onnx.helper.get_attribute_value(item) for item in operator.attribute}
    names = ("treeids", "nodeids", "modes", "featureids", "values", "truenodeids", "falsenodeids")
    splits = {
        (tree, node): Split(feature, threshold, (tree, left), (tree, right))
        for tree, node, mode, feature, threshold, left, right in zip(
            *(lists[f"nodes_{n}"] for n in names), strict=False
        )
        if mode != b"LEAF"
    }
    votes = dict(
        zip(
            zip(lists["class_treeids"], lists["class_nodeids"], strict=False),
            lists["class_weights"],
            strict=False,
        )
    )
    return Forest(splits, votes, [(tree, 0) for tree in sorted(set(lists["nodes_treeids"]))])


def add_thresholds(solver: Any, forest: Forest, x: list[float], ranges: list[float]) -> dict[Any, Any]:
    """For each feature and threshold: 1 where the point has crossed it, at the cost from the one before."""
    thresholds = defaultdict(set)
    for split in forest.splits.values():
        thresholds[split.feature].add(split.threshold)
    crossed = {}
    for i, values in thresholds.items():
        up = sorted(t for t in values if t >= x[i])
        down = sorted((t for t in values if t < x[i]), reverse=True)
        for way in (up, down):
            costs = [((t - x[i]) / ranges[i]) ** 2 for t in way]
            for k, threshold in enumerate(way):
                crossed[i, threshold] = solver.addBinary(obj=costs[k] - (costs[k - 1] if k > 0 else 0))
                if k > 0:
                    solver.addConstr(crossed[i, threshold] <= crossed[i, way[k - 1]])
        if up and down:
            solver.addConstr(crossed[i, up[0]] + crossed[i, down[0]] <= 1)
    return crossed


def solve(forest: Forest, answer: Record, ranges: list[float]) -> tuple[float, float, bool]:
    """The best distance, the CPU seconds, and whether it is proven."""
    solver = highspy.Highs()
    for option, value in (("output_flag", False), ("threads", 1), ("time_limit", float(PATIENCE))):
        solver.setOptionValue(option, value)
    x = answer["instance"]
    crossed = add_thresholds(solver, forest, x, ranges)
    weights = {leaf: solver.addVariable(0, 1) for leaf in forest.votes}

    def weight_under(node: Node) -> Any:
        return solver.qsum(weights[leaf] for leaf in forest.leaves_under(node))

    for root in forest.roots:
        solver.addConstr(weight_under(root) == 1)
    for feature, threshold, left, right in forest.splits.values():
        near, far = (left, right) if x[feature] <= threshold else (right, left)
        solver.addConstr(weight_under(far) <= crossed[feature, threshold])
        solver.addConstr(weight_under(near) + crossed[feature, threshold] <= 1)
    trees = len(forest.roots)
    votes = solver.qsum(round(trees * vote) * weights[leaf] for leaf, vote in forest.votes.items())
    solver.addConstr(votes >= trees // 2 + 1 if answer["class"] == 0 else votes <= trees // 2)

    start = time.process_time()
    solver.run()
    is_proven = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return math.sqrt(solver.getObjectiveValue()), time.process_time() - start, is_proven


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    subject = Subject.beside_its_data(Path(sys.argv[2]) / "cancer_forest.onnx")
    forest = read_forest(subject.model)
    background = pd.read_csv(subject.table("train"))
    times: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    for row in range(ROWS):
        ours = run(Path(sys.argv[1]).resolve(), "nearest", *subject.arguments(str(row)), "--time-limit=0")
        columns = zip(ours.answer["instance"], (background[name] for name in background), strict=False)
        ranges = [max(own, column.max()) - min(own, column.min()) for own, column in columns]
        distance, seconds, is_proven = solve(forest, ours.answer, ranges)
        excess = distance / ours.answer["distance"] - 1
        if excess < -1e-4 or (is_proven and excess > 1e-4):  # HiGHS's own gap.
            sys.exit(f"Row {row}: HiGHS has {distance}, and we have {ours.answer['distance']}.")
        times[is_proven].append((ours.cpu_seconds, seconds))

    print_header("Rows", "explore", f"HiGHS {highspy.Highs().version()}", "Ratio")
    for is_proven, title in ((True, "that HiGHS finishes"), (False, f"that it leaves at {PATIENCE} s")):
        if times[is_proven]:
            own, theirs = (sum(seconds) for seconds in zip(*times[is_proven], strict=False))
            ratio = ("" if is_proven else "Over ") + two_digits(theirs / own)
            print_row(
                f"The {len(times[is_proven])} {title}",
                f"{two_digits(own)} s",
                f"{two_digits(theirs)} s",
                ratio,
            )


if __name__ == "__main__":
    main()
