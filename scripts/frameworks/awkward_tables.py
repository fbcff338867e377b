"""Small simulated tables, each awkward in one way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

TRAINING_ROWS = 300
PROBE_ROWS = 60
ROWS = TRAINING_ROWS + PROBE_ROWS
SENTINEL = -999.0

Columns = dict[str, Any]


@dataclass(frozen=True)
class Table:
    kind: str
    train: pd.DataFrame
    labels: Any  # 0, 1, ...
    probes: pd.DataFrame  # Rows that the model has not seen.
    classes: int
    values: Any  # A regressor's targets, which are positive.

    @property
    def categories(self) -> list[str]:
        return list(self.train.select_dtypes(exclude=["number", "bool"]))

    @property
    def numbers(self) -> list[str]:
        return list(self.train.select_dtypes(include=["number", "bool"]))


def normal(random: Generator, mean: float = 0, spread: float = 1) -> Any:
    return random.normal(mean, spread, ROWS).astype(np.float32)


def sometimes(random: Generator, value: float, share: float) -> Any:
    return np.where(random.random(ROWS) < share, np.float32(value), normal(random))


def drawn(random: Generator, levels: list[Any], shares: list[float] | None = None) -> Any:
    return pd.Series(random.choice(np.array(levels, dtype=object), ROWS, p=shares), dtype=object)


def graded(random: Generator, levels: list[Any], used: int | None = None) -> Any:
    return pd.Categorical(drawn(random, levels[:used]), levels, ordered=True)


def with_rare_code(random: Generator) -> Any:
    codes = random.integers(0, 3, ROWS)
    codes[[0, TRAINING_ROWS]] = 3
    return codes


# Each gives the columns beside one of plain numbers.
NUMERIC: dict[str, Callable[[Generator], Columns]] = {
    "plain": lambda r: {"income": normal(r, 5e4, 2e4), "rate": normal(r, 0.03, 0.01)},
    "whole": lambda r: {"visits": r.poisson(3, ROWS), "sex": r.integers(1, 3, ROWS)},
    "flags": lambda r: {"owner": r.random(ROWS) < 0.4, "urban": r.integers(0, 2, ROWS).astype(np.float32)},
    "codes": lambda r: {"term": r.choice([-1, 12, 36, 60], ROWS)},
    "codes with gaps": lambda r: {"term": r.choice([12, 36, 60, np.nan], ROWS)},
    "halves": lambda r: {"rooms": r.choice([1, 1.5, 2, 2.5], ROWS)},
    "gaps": lambda r: {"debt": sometimes(r, np.nan, 0.2), "rent": sometimes(r, np.nan, 0.05)},
    "sentinel": lambda r: {"debt": sometimes(r, SENTINEL, 0.2), "rent": normal(r)},
    "sparse": lambda r: {"debt": sometimes(r, 0, 0.6), "rent": sometimes(r, 0, 0.4)},
    "signs": lambda r: {"trend": np.sign(sometimes(r, 0, 0.3)), "tenths": normal(r).round(1)},
    "odd names": lambda r: {"loan amount (€)": normal(r), "2nd-job.x": normal(r), "Größe": normal(r)},
}
CATEGORICAL: dict[str, Callable[[Generator], Columns]] = {
    "levels": lambda r: {"home": drawn(r, ["own", "rent", "with, parents"]), "job": drawn(r, ["a", "ü"])},
    "named NA": lambda r: {"region": drawn(r, ["EU", "NA", "null", np.nan])},
    "named None": lambda r: {"cover": drawn(r, ["Full", "None", "Part"])},
    "missing as None": lambda r: {"cover": drawn(r, ["full", "part", None])},
    "padded": lambda r: {"colour": drawn(r, ["blue", "blue ", " blue", "Blue"])},
    "digits": lambda r: {"branch": drawn(r, ["01", "1", "1.0", "10"])},
    "numbered": lambda r: {"term": pd.Categorical(r.choice([12, 36, 60], ROWS))},
    "ordered": lambda r: {"grade": graded(r, ["low", "mid", "high"]), "home": drawn(r, ["own", "rent"])},
    "ordered numbers": lambda r: {"term": graded(r, [10, 20, 30, 40], 3), "same": np.zeros(ROWS, np.float32)},
    "ordered or count": lambda r: {"children": r.integers(0, 3, ROWS), "term": graded(r, [1, 2, 3])},
    "rare": lambda r: {"job": drawn(r, ["a", "b", "c", "d"], [0.5, 0.44, 0.03, 0.03])},
    "rare code": lambda r: {"job": pd.Categorical(with_rare_code(r))},
    "unused": lambda r: {
        "home": drawn(r, ["own", "rent"]),
        "country": pd.Categorical(["FR"] * ROWS, ["FR", "UK"]),
        "same": np.zeros(ROWS, np.float32),
    },
    "many levels": lambda r: {"zip": pd.Series([f"z{row % 280}" for row in range(ROWS)], dtype=object)},
}
KINDS = NUMERIC | CATEGORICAL


def effect_of(column: pd.Series, random: Generator) -> Any:
    """What a column adds to the hidden score. Missing values and zeros have effects of their own."""
    if not pd.api.types.is_numeric_dtype(column):
        codes, levels = pd.factorize(column, use_na_sentinel=False)
        return random.permutation(np.linspace(-1.5, 1.5, len(levels)))[codes]
    values = column.astype(float).replace(SENTINEL, np.nan)
    standard = (values - values.mean()) / (values.std() or 1)
    return (standard.fillna(1.5) + 1.5 * (values == 0)).to_numpy()


def make_table(kind: str, classes: int, random: Generator) -> Table:
    frame = pd.DataFrame({"age": normal(random, 40, 12)} | KINDS[kind](random))
    score = sum(effect_of(frame[name], random) for name in frame) + random.normal(0, 0.6, ROWS)
    # Classes of unequal size, so that a model's starting score matters.
    cuts = np.quantile(score, np.linspace(0, 1, classes + 1)[1:-1] ** 0.75)
    labels = np.digitize(score, cuts)[:TRAINING_ROWS]
    values = np.exp((score - score.mean()) / score.std() / 2)[:TRAINING_ROWS]
    probes = frame[TRAINING_ROWS:].reset_index(drop=True)
    return Table(kind, frame[:TRAINING_ROWS], labels, probes, classes, values)
