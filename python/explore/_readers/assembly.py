"""From a model and the columns that reach it to a model on the user's own columns."""

from __future__ import annotations

import json
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .. import _core
from .._cells import is_missing, number_in, text_of
from .._containers import Container
from .._model_file import Feature, are_bare_codes
from .._running import interruptible
from .columns import REFUSED, Column, Encoding, Flow, wrong_width


@dataclass(frozen=True)
class Fitted:
    """A model on the user's own columns."""

    model: _core.Model
    # The columns that nothing reads.
    ignored: list[str]
    # The texts that an imputer takes for missing.
    missing_texts: list[str]


def assemble(inner: _core.Model, flow: Flow, data: Container, names: list[str], classes: list[str]) -> Fitted:
    """Puts the model behind the columns, which are its inputs. `data` is the background."""
    inputs = inner.features()
    if len(inputs) != len(flow.columns):
        raise wrong_width(len(inputs), len(flow.columns))
    native = NativeCategories(inner, data)
    columns = [native.encoded(column, position) for position, column in enumerate(flow.unmixed(inner))]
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
    for source in sources:
        name_truth_values(features[source], data, source)
    model = interruptible(lambda: inner.behind_pipeline([features[source] for source in sources], pipeline))
    texts = {marker for column in columns for marker in column.markers if number_in(marker) is None}
    return Fitted(
        model.with_schema(json.dumps({"classes": classes})),
        [name for source, name in enumerate(names) if source not in features],
        sorted(texts - {""}),
    )


class NativeCategories:
    """The levels of the categories that a model reads itself."""

    def __init__(self, inner: _core.Model, data: Container) -> None:
        self._inner = inner
        self._inputs = inner.features()
        self._data = data

    def encoded(self, column: Column, position: int) -> Column:
        """`column` is the model's input at `position`. An encoder may have given it its codes already."""
        own = self._inputs[position]
        if own["kind"] != "category" or column.encoding is not None or not column.is_unscaled():
            return column
        levels = own["categories"]
        unknown = float(len(levels)) if own["accepts_unknown"] else REFUSED
        encoding = Encoding.by_position(levels, unknown)
        if are_bare_codes(levels) and self._data.kinds()[column.source] != "category":
            encoding = self._by_own_codes(column, position, unknown)
        if_missing = column.if_missing
        if if_missing is not REFUSED and not is_missing(if_missing):
            by_level = dict(zip(encoding.levels, encoding.values, strict=True))
            if_missing = by_level.get(text_of(if_missing), unknown)
        return replace(column, encoding=encoding, if_missing=if_missing)

    def _by_own_codes(self, column: Column, position: int, unknown: Any) -> Encoding:
        """The model does not say which codes exist, so the background does."""
        texts = {text_of(value) for value in [*self._data.values(column.source), column.if_missing]}
        codes = {code for code in map(number_in, texts - set(column.markers)) if code is not None}
        # A new level stands for any other code only if no split tells those apart.
        if not self._codes_in_splits.get(position, set()) <= codes:
            unknown = REFUSED
        values = np.array(sorted(codes or {0}), dtype=float)
        return Encoding(tuple(map(text_of, values)), values, unknown)

    @cached_property
    def _codes_in_splits(self) -> dict[int, set[float]]:
        codes: dict[int, set[float]] = {}
        whole = json.loads(self._inner.to_json())
        members = [whole, *(node["model"] for node in whole.get("nodes", []) if "model" in node)]
        for tree in (tree for member in members for tree in member.get("trees", [])):
            for position, threshold in zip(tree["feature"], tree["threshold"], strict=True):
                if isinstance(threshold, list):
                    codes.setdefault(position, set()).update(threshold)
        return codes


def name_truth_values(feature: Feature, data: Container, source: int) -> None:
    """A framework may have turned a column's False and True into numbers."""
    levels = feature.get("categories", [])
    names = {"0": "False", "1": "True"}
    has_numbers_only = names.keys() & levels and not set(names.values()) & set(levels)
    if has_numbers_only and any(isinstance(value, bool | np.bool_) for value in data.values(source)):
        feature["categories"] = [names.get(level, level) for level in levels]


def describe(feature: Feature, column: Column) -> None:
    """Adds what one column shows of its feature."""
    feature["accepts_missing"] = feature["accepts_missing"] and column.if_missing is not REFUSED
    markers = [number for number in map(number_in, column.markers) if number is not None]
    feature["missing_values"] = sorted({*feature.get("missing_values", []), *markers})
    if column.encoding is None:
        # A new level that is also read as a number would have a value that its code does not keep.
        takes_unknown = any(step.kind == "flag_missing" for step in column.steps)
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
        # Text reaches the model only through a flag for missing values.
        return number_in(text_of(value)) or 0.0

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
