"""Tests what the program says it has proven, by running the framework on samples."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from subject import Answers
from verdicts import TOLERANCE, Run

ROWS = 2
SAMPLES = 1500
RADIUS = 0.25  # Of the neighbourhood, in ranges.
MOST_FEATURES = 2  # Samples fill few dimensions well.
STANDARD_ERRORS = 5  # By which a sampled share may miss its bounds.
ROUNDING = 1e-4  # Of a distance, in ranges.


def clear_of_ties(answers: Answers) -> Any:
    """A flag for each row whose class float32 cannot have altered."""
    if answers.confidence is None:
        return np.ones(len(answers.classes), dtype=bool)
    ranked = np.sort(answers.confidence, axis=1)
    return ranked[:, -1] - ranked[:, -2] > TOLERANCE


class BoundsTrial:
    """Varies the columns of plain numbers. The program takes their ranges from the probes."""

    def __init__(
        self, run: Callable[..., Run], answer: Callable[[pd.DataFrame], Answers], probes: pd.DataFrame
    ) -> None:
        self.run = run
        self.answer = answer
        self.probes = probes
        plain = [name for name in probes.select_dtypes("float32") if probes[name].nunique() == len(probes)]
        self.names = plain[:MOST_FEATURES] or [probes.columns[0]]
        self.numbers = probes[self.names].to_numpy(float)
        self.least, self.greatest = self.numbers.min(axis=0), self.numbers.max(axis=0)
        self.random = np.random.default_rng(0)

    def judge(self) -> None:
        """Raises a Finding if a sample passes a bound."""
        known = self.run("predict", self.probes[:1]).records[0]["features"]
        varied = ",".join(known[self.probes.columns.get_loc(name)] for name in self.names)
        options = [f"--rows=0-{ROWS - 1}", f"--features={varied}", "--time-limit=1", "--threads=1"]
        nearest = self.run("nearest", self.probes, *options)
        shares = self.run("probabilities", self.probes, f"--radius={RADIUS}", *options)
        ranges = self.run("range", self.probes, f"--radius={RADIUS}", *options)
        for row in range(ROWS):
            self.check_nearest(nearest, row)
            answers = self.sample(row, RADIUS)[1]
            self.check_shares(shares, row, answers)
            self.check_range(ranges, row, answers)

    def sample(self, row: int, radius: float) -> tuple[Any, Answers]:
        """Uniform points of the box around a row: their distances from it, and the framework's answers."""
        widths = self.greatest - self.least
        lower = np.maximum(self.least, self.numbers[row] - radius * widths)
        upper = np.minimum(self.greatest, self.numbers[row] + radius * widths)
        points = self.random.uniform(lower, upper, (SAMPLES, len(widths))).astype(np.float32)
        rows = self.probes.iloc[[row] * SAMPLES].reset_index(drop=True)
        rows[self.names] = points
        return np.linalg.norm((points - self.numbers[row]) / widths, axis=1), self.answer(rows)

    def check_nearest(self, run: Run, row: int) -> None:
        record = run.records[row]
        bound = np.inf if record["status"] == "none" else record["lower_bound"]
        distances, answers = self.sample(row, min(bound, 1))
        nearer = (
            (answers.classes != record["class"]) & clear_of_ties(answers) & (distances < bound - ROUNDING)
        )
        if nearer.any():
            raise run.difference(f"row {row} has another class at {distances[nearer].min()}, within {bound}")

    def check_shares(self, run: Run, row: int, answers: Answers) -> None:
        record = run.records[row]
        lower, upper = np.array(record["lower"]), np.array(record["upper"])
        shares = np.bincount(answers.classes, minlength=len(lower)) / SAMPLES
        nearest = np.clip(shares, lower, upper)
        error = np.sqrt(nearest * (1 - nearest) / SAMPLES) + (1 / SAMPLES) * ((nearest > 0) & (nearest < 1))
        if (
            np.abs(shares - nearest) > STANDARD_ERRORS * error + np.mean(~clear_of_ties(answers)) + 1e-9
        ).any():
            raise run.difference(f"row {row} has the shares {shares}, outside {lower} to {upper}")

    def check_range(self, run: Run, row: int, answers: Answers) -> None:
        record = run.records[row]
        if answers.values is None and answers.confidence is None:
            return
        outputs = answers.confidence[:, record["class"]] if answers.values is None else answers.values
        least = -np.inf if record["least_bound"] is None else record["least_bound"]
        greatest = np.inf if record["greatest_bound"] is None else record["greatest_bound"]
        margin = TOLERANCE * max(1, np.abs(outputs).max())
        if outputs.min() < least - margin or outputs.max() > greatest + margin:
            raise run.difference(
                f"row {row} runs from {outputs.min()} to {outputs.max()}, past {least} to {greatest}"
            )
