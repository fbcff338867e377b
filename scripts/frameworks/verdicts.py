"""How a trial can end, and when the program's answers differ from a framework's."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np
from subject import Answers

TOLERANCE = 2e-4  # Of a confidence, or of a value's size. The frameworks compute in float32.


class Verdict(Enum):
    AGREES = "agree"
    UNEXPORTED = "not exported by their framework"
    REFUSED = "refused with a message"
    WARNED = "differ with a warning"
    UNFAITHFUL = "differ as their export does, which --check-against reports"
    UNCHECKED = "differ as their export does, in the confidence among several classes alone"
    SILENT = "SILENT differences"


class Finding(Exception):
    """Ends a trial in any other way than agreement."""

    def __init__(self, verdict: Verdict, detail: str) -> None:
        super().__init__(detail)
        self.verdict = verdict


@dataclass(frozen=True)
class Run:
    records: list[dict[str, Any]]
    warnings: list[str]

    @property
    def answers(self) -> Answers:
        keys = [key if key in self.records[0] else None for key in ("class", "confidence", "value")]
        return Answers(*(key and np.array([record[key] for record in self.records]) for key in keys))

    def difference(self, detail: str) -> Finding:
        if self.warnings:
            return Finding(Verdict.WARNED, f"{detail}. {self.warnings[0]}")
        return Finding(Verdict.SILENT, detail)


def differing(ours: Answers, theirs: Answers, threshold: float | None = None) -> Any:
    """A flag for each row. Classes that all but tie may go either way."""
    if theirs.values is not None:
        return np.abs(ours.values - theirs.values) > TOLERANCE * np.maximum(1, np.abs(theirs.values))
    if theirs.confidence is None:
        return ours.classes != theirs.classes
    standing = theirs.confidence.copy()
    if threshold is not None:
        standing[:, 0] = threshold
    behind = standing.max(axis=1) - standing[np.arange(len(standing)), ours.classes]
    return (behind > TOLERANCE) | (np.abs(ours.confidence - theirs.confidence).max(axis=1) > TOLERANCE)


def lacks_class(theirs: Answers, classes: Any, threshold: float | None) -> Any:
    """A flag for each row. No tie is excused: advice must work as it is given."""
    if threshold is None or theirs.confidence is None:  # Confidences of just 0 and 1 come as classes.
        return theirs.classes != classes
    return (theirs.confidence[:, 1] > threshold) != classes
