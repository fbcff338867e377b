"""From keywords to the plain values that the compiled library takes.

Only types and shapes are checked here. The library checks what a value means.
"""

import difflib
import json
import math
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._cells import text_of
from ._errors import Error, warn
from ._keywords import OF_SOME_COMMAND, OF_THE_DATA, OPTIONS_OF

# An array of more is taken for a column's values, as other libraries want them.
MOST_GROUPINGS = 20


class Unfit(Exception):
    """A value has the wrong form. The argument says what to give."""


def number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or math.isnan(value):
        raise Unfit("a number")
    return float(value)


def whole(least: int, most: int) -> Callable[[Any], int]:
    def convert(value: Any) -> int:
        if (
            isinstance(value, bool)
            or not isinstance(value, numbers.Integral)
            or not least <= int(value) <= most
        ):
            raise Unfit(f"a whole number from {least} to {most}")
        return int(value)

    return convert


def truth(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise Unfit("True or False")
    return bool(value)


def one_of(*words: str) -> Callable[[Any], str]:
    def convert(value: Any) -> str:
        if not isinstance(value, str) or value not in words:
            raise Unfit(f"one of {', '.join(map(repr, words))}")
        return value

    return convert


def items(value: Any) -> list[Any]:
    """A lone value is a list of one."""
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def texts(value: Any) -> list[str]:
    return [text_of(item) for item in items(value)]


def pair(value: Any, form: str) -> list[Any]:
    if len(both := items(value)) != 2:
        raise Unfit(form)
    return both


def entries(value: Any, form: str) -> list[tuple[Any, Any]]:
    """Of a dictionary or a series."""
    if not hasattr(value, "items"):
        raise Unfit(form)
    return list(value.items())


def share(value: Any) -> float:
    if not isinstance(value, str):
        return number(value)
    try:
        return float(value.removesuffix("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        raise Unfit('a share, such as 0.02 or "2%"') from None


def radius(value: Any) -> tuple[float, float]:
    down, up = pair(value, "a share, or a pair (down, up)") if np.ndim(value) else (value, value)
    return share(down), share(up)


def methods(value: Any) -> list[str]:
    method = one_of("counterfactual", "anchor", "shap", "lime", "none")
    return [name for name in map(method, items(value)) if name != "none"]


def image_shape(value: Any) -> list[int]:
    """None at all says that the features are no pixels."""
    sizes = items(value)
    if isinstance(value, str):
        sizes = (
            [] if value == "none" else [int(size) if size.isdecimal() else size for size in value.split("x")]
        )
    try:
        return [whole(1, 10**9)(size) for size in sizes]
    except Unfit:
        raise Unfit('the height and the width, such as (8, 8) or "32x32x3"') from None


def rules(value: Any) -> list[str]:
    given = items(value)
    if not all(isinstance(rule, str) for rule in given):
        raise Unfit('a rule as text, such as "debt <= 0.4*income + 10", or a list of them')
    return given


def path(value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or re.search("[\\0\\ud800-\\udc7f]", os.fsdecode(value)):
        raise Unfit("the path of a file")
    return os.fsdecode(value)


def output_file(value: Any) -> str:
    if path(value) in ("confidence", "score"):
        raise Unfit("the path of a CSV file, and for what SHAP explains, `shap_output`")
    return path(value)


def checked_path(given: Any) -> str:
    try:
        return os.path.expanduser(path(given))
    except Unfit as unfit:
        raise Error(f"{given!r:.80} is no path. Give {unfit}.") from None


def schema(value: Any) -> str:
    if isinstance(value, Mapping):
        try:
            return json.dumps(dict(value), default=lambda held: held.tolist())
        except (AttributeError, TypeError, ValueError):
            raise Unfit("texts, numbers and lists, as in a schema file") from None
    try:
        return Path(path(value)).read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise Unfit(f"a dictionary, or the path of a schema file in UTF-8 ({error})") from None


def positions(value: Any, rows: int, key: str) -> list[int]:
    """The rows that `rows` or `background_rows` picks."""
    try:
        if isinstance(value, slice):
            return list(range(rows)[value])
        return [whole(-rows, rows - 1)(position) % rows for position in items(value)]
    except (Unfit, TypeError, ValueError):
        raise Error(f"`{key}` must list positions among the {rows} rows, counted from 0.") from None


class OptionReader:
    """Converts keywords for a model with these features."""

    def __init__(self, features: Sequence[str]) -> None:
        self._features = features
        self._converters: dict[str, Callable[[Any], Any]] = {
            "features": self._some_names,
            **dict.fromkeys(("fix", "only_up", "only_down", "plot"), self._names),
            **dict.fromkeys(("integer", "continuous", "ignores"), self._names),
            **dict.fromkeys(("increasing", "decreasing"), self._name),
            **dict.fromkeys(("classes", "columns", "check_against", "missing"), texts),
            **dict.fromkeys(("label", "id", "target", "of_class", "always", "favourable"), text_of),
            **dict.fromkeys(("note", "title"), text_of),
            **dict.fromkeys(("threshold", "ball", "tolerance", "time_limit", "precision"), number),
            **dict.fromkeys(("least_confidence", "near_background"), number),
            **dict.fromkeys(("argmin", "work", "progress", "polytopes", "by_class", "resume"), truth),
            **dict.fromkeys(("trade_off", "show_regions", "regressor", "for_data", "or_more"), truth),
            **dict.fromkeys(("radius", "relative"), self._per_feature(radius)),
            **dict.fromkeys(("gaussian", "switch"), self._per_feature(share)),
            **dict.fromkeys(("report", "svg"), path),
            **dict.fromkeys(("rows", "background_rows"), lambda v: v if isinstance(v, slice) else items(v)),
            **dict.fromkeys(("weights", "step"), self._per_feature(number)),
            "margin": share,
            "image": image_shape,
            "view": one_of("slice", "plane", "tour", "cube", "curve", "image"),
            "along": self._directions,
            "views": whole(0, 10**6),
            "port": whole(0, 65535),
            "require": rules,
            "cuts": lambda value: [number(cut) for cut in items(value)],
            "box": self._box,
            "histogram": self._histograms,
            "within": self._limits,
            "levels": self._levels,
            "one_hot": self._groups,
            "schema": schema,
            "methods": methods,
            "norm": one_of("l2", "l1", "linf"),
            "units": one_of("range", "raw"),
            **dict.fromkeys(("output", "shap_output"), one_of("confidence", "score")),
            "group": self._groupings,
            "reasons": whole(1, 10**4),
            "engine": one_of("auto", "vertices", "simplex"),
            "max_changes": whole(0, 10**9),
            "count": whole(1, 10**4),
            "conditions": whole(1, 10**4),
            "samples": whole(2, 10**7),
            "seed": whole(0, 2**64 - 1),
            "cell_limit": whole(0, 2**64 - 1),
            "threads": whole(0, 1024),
        }

    def read(self, given: Mapping[str, Any], known: frozenset[str], caller: str) -> dict[str, Any]:
        """None stands for an option's default."""
        options = {}
        for key, value in given.items():
            key = "switch" if key == "switches" else key  # As the library's messages spell it.
            if key not in known:
                self._refuse(key, known, caller)
            elif value is not None:
                convert = output_file if (caller, key) == ("audit", "output") else self._converters[key]
                try:
                    options[key] = convert(value)
                except Unfit as unfit:
                    raise Error(f"`{key}` is {value!r:.80}. Give {unfit}.") from None
                except Error:
                    raise
                except (OverflowError, TypeError, ValueError) as error:
                    raise Error(
                        f"`{key}` is {value!r:.80} ({error}). Give plain numbers and texts."
                    ) from None
        return options

    @staticmethod
    def _refuse(key: str, known: frozenset[str], caller: str) -> None:
        if key in OF_SOME_COMMAND and caller in OPTIONS_OF:
            warn(f"`{key}` has no effect on {caller}.")
        elif key in OF_SOME_COMMAND:
            raise Error(
                f"`{key}` belongs to a question. Give it to a method of the Explainer, not to {caller}."
            )
        elif key in OF_THE_DATA:
            raise Error(f"`{key}` describes the model or the data. Give it to Explainer, not to {caller}.")
        else:
            near = difflib.get_close_matches(key, known, n=1)
            cure = f"Did you mean `{near[0]}`?" if near else f"Its options are {', '.join(sorted(known))}."
            raise Error(f"{caller} has no option `{key}`. {cure}")

    def _name(self, value: Any) -> str:
        """A number that is no feature's name is a position."""
        name = text_of(value)
        is_position = isinstance(value, numbers.Integral) and 0 <= int(value) < len(self._features)
        return (
            self._features[int(name)]
            if is_position and name.isdigit() and name not in self._features
            else name
        )

    def _names(self, value: Any) -> list[str]:
        return [self._name(item) for item in items(value)]

    def _some_names(self, value: Any) -> list[str]:
        if not (names := self._names(value)):  # To the library, none means all.
            raise Unfit("at least one feature, or None for all")
        return names

    def _directions(self, value: Any) -> list[list[tuple[str, float]]]:
        form = (
            'two directions, each a feature or weights by feature, such as [{"age": 1, "debt": -2}, "income"]'
        )
        if hasattr(value, "items"):
            raise Unfit(form)
        mixes = [{each: 1} if isinstance(each, str | int) else each for each in pair(value, form)]
        return [[(self._name(name), number(weight)) for name, weight in entries(mix, form)] for mix in mixes]

    def _groups(self, value: Any) -> list[list[str]]:
        groups = items(value)
        is_one_group = all(isinstance(group, str | int) for group in groups)
        return [self._names(group) for group in ([groups] if groups and is_one_group else groups)]

    def _groupings(self, value: Any) -> list[tuple[str, list[float]]]:
        if not isinstance(value, Mapping):
            if hasattr(value, "shape") and np.size(value) > MOST_GROUPINGS:
                raise Unfit("the names of columns of the data, and not their values")
            return [(name, []) for name in self._names(value)]
        return [
            (self._name(name), [] if cuts is None else [number(cut) for cut in items(cuts)])
            for name, cuts in value.items()
        ]

    def _per_feature(self, convert: Callable[[Any], Any]) -> Callable[[Any], list[tuple[str | None, Any]]]:
        def for_each(value: Any) -> list[tuple[str | None, Any]]:
            settings = value.items() if hasattr(value, "items") else [(..., value)]
            return [(None if key is ... else self._name(key), convert(each)) for key, each in settings]

        return for_each

    def _limits(self, value: Any) -> list[tuple[str, tuple[float, float]]]:
        form = 'the two ends by feature, such as {"age": (18, 65), "debt": (None, 500)}'
        limits = []
        for name, ends in entries(value, form):
            low, high = pair(ends, form)
            ends = (-math.inf if low is None else number(low), math.inf if high is None else number(high))
            limits.append((self._name(name), ends))
        return limits

    def _levels(self, value: Any) -> list[tuple[str, list[str]]]:
        form = 'the categories by feature, such as {"region": ["east", "west"]}'
        return [(self._name(name), texts(levels)) for name, levels in entries(value, form)]

    def _histograms(self, value: Any) -> list[tuple[str, list[float], list[float]]]:
        form = 'edges and weights by feature, such as {"age": ([-3, -1, 1, 3], [1, 8, 1])}'
        histograms = []
        for name, histogram in entries(value, form):
            edges, weights = ([number(entry) for entry in items(part)] for part in pair(histogram, form))
            if len(edges) != len(weights) + 1:
                raise Unfit(form)
            histograms.append((self._name(name), edges, weights))
        return histograms

    def _box(self, value: Any) -> list[list[str] | None]:
        form = 'the two ends or one value by feature, such as {"age": (30, 40), "job": "fixed"}'
        if hasattr(value, "items"):
            by_name = {self._name(name): span for name, span in value.items()}
            if unknown := [name for name in by_name if name not in self._features]:
                raise Unfit(f"features of the model, which has no {unknown[0]!r}")
            value = [by_name.get(name) for name in self._features]
        return [
            None if span is None else texts(pair(span, form) if np.ndim(span) else [span, span])
            for span in items(value)
        ]
