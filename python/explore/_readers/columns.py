"""What a pipeline has made of the user's columns so far, and the model that results."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _core
from .._cells import is_missing, number_in, text_of
from .._containers import Container, Numbers
from .._errors import Error, type_name
from .._model_file import Feature

BLACK_BOX_CURE = "With black_box=True the model is only run, which gives estimates and proves nothing."

Step = tuple[str, float]
ROUNDING: Step = ("round_to_float", 0.0)
# Stands for a value on which the pipeline raises.
REFUSED: Any = object()


def unreadable(step: Any, reason: str = "cannot be read", cure: str = "") -> Error:
    return Error(f"the model's {type_name(step)} {reason}. {cure}{' ' if cure else ''}{BLACK_BOX_CURE}")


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
        if (kind, operand) == ROUNDING and self.steps[-1:] == (ROUNDING,):
            return self
        return replace(self, steps=(*self.steps, (kind, float(operand))))

    def is_unscaled(self) -> bool:
        return all(step == ROUNDING for step in self.steps)


@dataclass(frozen=True, eq=False)
class Mixture:
    """offset + the sum of weight * column, as after PCA. Only a network can take one."""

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
        return replace(self, columns=[column.then(*ROUNDING) for column in self.columns])

    def unmixed(self, step: Any) -> list[Column]:
        plain = [column for column in self.columns if isinstance(column, Column)]
        if len(plain) < len(self.columns):
            raise unreadable(
                step, "comes after a step that mixes columns", "Only a network or a linear model may."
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


@dataclass(frozen=True)
class Fitted:
    """A model on the user's own columns."""

    model: _core.Model
    # The columns that nothing reads.
    ignored: list[str]
    # The texts that an imputer takes for missing.
    missing_texts: list[str]


def assemble(inner: _core.Model, flow: Flow, names: list[str], classes: list[str]) -> Fitted:
    """Puts the model behind the columns, which are its inputs."""
    inputs = inner.features()
    if len(inputs) != len(flow.columns):
        raise wrong_width(len(inputs), len(flow.columns))
    columns = [with_native_categories(*pair) for pair in zip(flow.unmixed(inner), inputs, strict=True)]
    features: dict[int, Feature] = {}
    uses = Counter(column.source for column in columns)
    for column, own in zip(columns, inputs, strict=True):
        feature = features.setdefault(column.source, {"name": names[column.source], "accepts_missing": True})
        describe(feature, column)
        if uses[column.source] == 1 and column.encoding is None and not column.steps:
            feature["kind"] = own["kind"]
            feature["missing_values"] += own["missing_values"] if flow.keeps_markers else []
    sources = sorted(features)
    place = {source: position for position, source in enumerate(sources)}
    pipeline = [
        (place[column.source], *numbers_of(column, features[column.source]), column.steps)
        for column in columns
    ]
    model = inner.behind_pipeline([features[source] for source in sources], pipeline)
    texts = {marker for column in columns for marker in column.markers if number_in(marker) is None}
    return Fitted(
        model.with_schema(json.dumps({"classes": classes})),
        [name for source, name in enumerate(names) if source not in features],
        sorted(texts - {""}),
    )


def with_native_categories(column: Column, own: Feature) -> Column:
    """A model that reads a category itself knows the levels, unless an encoder has given it their codes."""
    if own["kind"] != "category" or column.encoding is not None or not column.is_unscaled():
        return column
    levels = own["categories"]
    unknown = float(len(levels)) if own["accepts_unknown"] else REFUSED
    if_missing = column.if_missing
    if if_missing is not REFUSED and not is_missing(if_missing):
        if_missing = levels.index(text_of(if_missing)) if text_of(if_missing) in levels else unknown
    return replace(column, encoding=Encoding.by_position(levels, unknown), if_missing=if_missing)


def describe(feature: Feature, column: Column) -> None:
    """Adds what one column shows of its feature."""
    feature["accepts_missing"] = feature["accepts_missing"] and column.if_missing is not REFUSED
    markers = [number for number in map(number_in, column.markers) if number is not None]
    feature["missing_values"] = sorted({*feature.get("missing_values", []), *markers})
    if column.encoding is None:
        # A new level that is also read as a number would have a value that its code does not keep.
        takes_unknown = any(kind == "flag_missing" for kind, _ in column.steps)
    else:
        takes_unknown = column.encoding.unknown is not REFUSED
        feature["kind"] = "category"
        if tuple(feature.get("categories", ())) != column.encoding.levels:
            feature["categories"] = list(
                dict.fromkeys([*feature.get("categories", []), *column.encoding.levels])
            )
    feature["accepts_unknown"] = feature.get("accepts_unknown", True) and takes_unknown


def numbers_of(column: Column, feature: Feature) -> tuple[list[float], float]:
    """The column before its steps: for each category and an unknown one, and for a missing value."""

    def as_number(value: Any) -> float:
        if value is REFUSED or is_missing(value):
            return math.nan
        return (
            number_in(text_of(value)) or 0.0
        )  # Text reaches the model only through a flag for missing values.

    if feature.get("kind") != "category":
        return [], as_number(column.if_missing)
    levels = feature["categories"]
    if column.encoding is None:
        return [*map(as_number, levels), 0.0], as_number(column.if_missing)
    unknown = as_number(column.encoding.unknown)
    values = column.encoding.values.tolist()
    if tuple(levels) != column.encoding.levels:
        by_level = dict(zip(column.encoding.levels, values, strict=True))
        values = [by_level.get(level, unknown) for level in levels]
    return [*values, unknown], as_number(column.if_missing)
