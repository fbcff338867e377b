"""What a pipeline has made of the user's columns so far."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._cells import is_missing
from .._containers import Container, Numbers
from .._errors import Error, type_name
from .._model_file import parse

BLACK_BOX_CURE = "With black_box=True the model is only run, which gives estimates and proves nothing."


class Step(NamedTuple):
    """As the library's ColumnStep."""

    kind: str
    operand: float = 0.0
    edges: tuple[float, ...] = ()
    values: tuple[float, ...] = ()


ROUNDING = Step("round_to_float")
# Stands for a value on which the pipeline raises.
REFUSED: Any = object()


def unreadable(step: Any, reason: str = "cannot be read", cure: str = "") -> Error:
    return Error(f"the model's {type_name(step)} {reason}. {cure}{' ' if cure else ''}{BLACK_BOX_CURE}")


def parse_own_file(model: Any, text: str) -> _core.Model:
    """`text` is the model as its framework saves it."""
    try:
        return parse(text)
    except Error as error:
        raise Error(f"the model's {type_name(model)}: {error} {BLACK_BOX_CURE}") from None


@contextmanager
def in_place_of_a_black_box(cure: str) -> Iterator[None]:
    """For a model that cannot be one, errors give this cure instead."""
    try:
        yield
    except Error as error:
        error.args = (str(error).replace(BLACK_BOX_CURE, cure),)
        raise


def softmax(scores: Any) -> Numbers:
    """One score z stands for (0, z)."""
    table = np.asarray(scores, dtype=float).reshape(len(scores), -1)
    if table.shape[1] == 1:
        table = np.hstack([np.zeros_like(table), table])
    powers = np.exp(table - table.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Encoding:
    """The number for each level. `unknown` is that for any other, or REFUSED."""

    levels: tuple[str, ...]
    values: Numbers
    unknown: Any

    @staticmethod
    def by_position(levels: Sequence[str], unknown: Any) -> Encoding:
        return Encoding(tuple(levels), np.arange(len(levels), dtype=float), unknown)


@dataclass(frozen=True, eq=False)
class Column:
    """One of the user's columns: encoded if it is a category, imputed, and then taken through the steps."""

    source: int
    # What a missing value has become before the steps. At first it is the data's own NaN or None.
    if_missing: Any = math.nan
    encoding: Encoding | None = None
    steps: tuple[Step, ...] = ()
    # The cells that an imputer takes for missing.
    markers: tuple[str, ...] = ()

    def then(self, kind: str, operand: float = 0.0) -> Column:
        if kind == ROUNDING.kind and self.steps[-1:] == (ROUNDING,):
            return self
        return replace(self, steps=(*self.steps, Step(kind, float(operand))))

    def binned(self, edges: Any, values: Any) -> Column:
        """It has values[k] where k edges are at or under it. scikit-learn's bins take no missing value."""
        bins = Step("bins", edges=tuple(map(float, edges)), values=tuple(map(float, values)))
        is_filled = any(step.kind in ("impute", "flag_missing") for step in self.steps)
        is_refused = not is_filled and self.if_missing is not REFUSED and is_missing(self.if_missing)
        return replace(self, steps=(*self.steps, bins), if_missing=REFUSED if is_refused else self.if_missing)

    def is_unscaled(self) -> bool:
        return all(step == ROUNDING for step in self.steps)


@dataclass(frozen=True, eq=False)
class Mixture:
    """offset + the sum of weight * column, as after PCA. Trees cannot take one."""

    weights: dict[Column, float]
    offset: float = 0.0

    def then(self, kind: str, operand: float = 0.0) -> Mixture:
        if kind == "add":
            return Mixture(self.weights, self.offset + operand)
        if kind in ("multiply", "divide"):
            return Mixture.of([self], [operand if kind == "multiply" else 1 / operand])
        return self

    @staticmethod
    def of(parts: list[Column | Mixture], weights: Any, offset: float = 0.0) -> Mixture:
        total: dict[Column, float] = {}
        for part, weight in zip(parts, weights, strict=True):
            inner = part if isinstance(part, Mixture) else Mixture({part: 1.0})
            offset += weight * inner.offset
            for column, factor in inner.weights.items():
                total[column] = total.get(column, 0.0) + weight * factor
        return Mixture(total, offset)


@dataclass(frozen=True)
class Flow:
    """The columns at one point of a pipeline, and a few real rows at that point."""

    columns: list[Column | Mixture]
    sample: Any
    # Whether a number that the model takes for missing is no value of the user's feature either.
    keeps_markers: bool = True

    @staticmethod
    def of(inputs: Container, sample: Any) -> Flow:
        """scikit-learn tells None from NaN."""
        holds_none = [
            kind in ("text", "category") and any(v is None for v in inputs.values(c))
            for c, kind in enumerate(inputs.kinds())
        ]
        return Flow([Column(c, None if none else math.nan) for c, none in enumerate(holds_none)], sample)

    def rounded(self) -> Flow:
        return replace(self, columns=[column.then(ROUNDING.kind) for column in self.columns])

    def unmixed(self, step: Any) -> list[Column]:
        plain = [column for column in self.columns if isinstance(column, Column)]
        if len(plain) < len(self.columns):
            raise unreadable(
                step,
                "comes after a step that mixes columns",
                "Only a network, a kernel or a linear model may.",
            )
        return plain

    def as_first_layer(self, weights: Any, bias: Any) -> tuple[Numbers, Numbers, Flow]:
        """The weights and bias that do the same on columns which are not mixed, and those columns."""
        weights = np.asarray(weights, dtype=float)
        bias = np.zeros(len(weights)) + bias
        if weights.shape[1] != len(self.columns):
            raise wrong_width(weights.shape[1], len(self.columns))
        if all(isinstance(column, Column) for column in self.columns):
            return weights, bias, self
        mixtures = [Mixture.of([column], [1.0]) for column in self.columns]
        plain = list(dict.fromkeys(column for mixture in mixtures for column in mixture.weights))
        mixing = np.array([[mixture.weights.get(column, 0.0) for column in plain] for mixture in mixtures])
        offsets = np.array([mixture.offset for mixture in mixtures])
        return weights @ mixing, bias + weights @ offsets, replace(self, columns=list(plain))


def wrong_width(wanted: int, given: int) -> Error:
    return Error(
        f"the model takes {wanted} columns, but the background gives it {given}. Give the data as it was "
        "trained on, or name its columns in order with `columns`."
    )
