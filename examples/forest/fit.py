"""Simulates the two-dimensional example and fits its random forest.

Needs scikit-learn and skl2onnx. Writes points.csv, observations.csv and forest.onnx beside itself.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier

HERE = Path(__file__).parent
LINE = np.array([(-1, -1), (-0.89, -0.38), (-0.42, -0.38), (-0.03, 0.13), (0.5, -0.5), (1, 1)])
OBSERVATIONS = np.array(
    [(-0.16, -0.54), (0.04, 0.14), (0.2, 0.53), (0.5, -0.52), (-0.84, -0.37), (0.84, 0.55)]
)
CLASSES = ("BELOW", "ABOVE")


def sides(points: NDArray[np.float64]) -> NDArray[np.int64]:
    """1 for each point above the line, and 0 for the others."""
    return np.array(points[:, 1] > np.interp(points[:, 0], LINE[:, 0], LINE[:, 1]), dtype=np.int64)


def write_table(name: str, points: NDArray[np.float64]) -> None:
    rows = [f"{x1:g},{x2:g},{CLASSES[side]}\n" for (x1, x2), side in zip(points, sides(points), strict=True)]
    (HERE / name).write_text("x1,x2,label\n" + "".join(rows))


def main() -> None:
    points = np.random.default_rng(0).uniform(-1, 1, (500, 2)).round(3)
    forest = RandomForestClassifier(n_estimators=25, max_depth=7, random_state=0).fit(points, sides(points))
    model = to_onnx(forest, points[:1].astype(np.float32), options={"zipmap": False})
    (HERE / "forest.onnx").write_bytes(model.SerializeToString())
    write_table("points.csv", points)
    write_table("observations.csv", OBSERVATIONS)


if __name__ == "__main__":
    main()
