"""Times our samples of an XGBoost model against its own predictions of points from the same boxes.

Usage: rival_samples.py PROGRAM FOLDER

FOLDER holds cards_xgboost.json and spam_xgboost.json with their data. Our time is that of the whole measure,
with drawing the points and the attempt at a proof. Theirs is inplace_predict alone. Both have one thread.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost
from timing import Subject, print_header, print_row, run, two_digits

ROWS = 3
THEIR_SAMPLES = 500_000
RADIUS = 0.1


def compare(program: Path, subject: Subject) -> None:
    options = ["--continuous=all", "--tolerance=0.00005", "--work"]
    answers = run(program, "probabilities", *subject.arguments(f"0-{ROWS - 1}"), *options).answers
    ours = sum(one["work"]["cells"] for one in answers) / sum(one["work"]["seconds"] for one in answers)

    booster = xgboost.Booster({"nthread": 1}, model_file=subject.model)
    background = pd.read_csv(subject.table("train")).to_numpy()[:, : booster.num_features()].astype(float)
    random = np.random.default_rng(0)
    seconds = 0.0
    for answer in answers:
        x = np.array(answer["instance"])
        least, greatest = np.minimum(x, background.min(axis=0)), np.maximum(x, background.max(axis=0))
        reach = RADIUS * (greatest - least)
        ends = np.maximum(x - reach, least), np.minimum(x + reach, greatest)
        points = random.uniform(*ends, (THEIR_SAMPLES, len(x))).astype(np.float32)
        start = time.process_time()
        margins = booster.inplace_predict(points, predict_type="margin", validate_features=False)
        seconds += time.process_time() - start
        if abs(np.mean(margins > 0) - answer["probabilities"][1]) > 3 / THEIR_SAMPLES**0.5:
            sys.exit(f"{subject.model}, row {answer['row']}: the samples disagree.")
    theirs = ROWS * THEIR_SAMPLES / seconds
    rates = (f"{two_digits(rate / 1e6)} million" for rate in (ours, theirs))
    print_row(f"`{subject.model.stem}`", *rates, two_digits(ours / theirs))


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print_header("Model", "Samples a second", f"XGBoost {xgboost.__version__}", "Ratio")
    for name in ("cards_xgboost.json", "spam_xgboost.json"):
        compare(Path(sys.argv[1]).resolve(), Subject.beside_its_data(Path(sys.argv[2]) / name))


if __name__ == "__main__":
    main()
