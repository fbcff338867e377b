"""A model that is only run. The library hands it numbers, and it gets rows like those of the background."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._cells import is_missing, number_in, text_of
from .._containers import Container, Numbers
from .._errors import Error, warn
from .._model_file import Feature
from .._tables import container_of
from .frameworks import is_regressor, own_confidences

# In fewer rows, a category may differ in each by chance.
MANY_ROWS = 30


@dataclass
class BlackBox:
    """The function that the library calls. A pickle holds these fields by name."""

    model: Any
    features: list[Feature]
    classes: list[str]
    # A table without rows, which keeps the background's kind, names and types.
    template: Any
    # By column of categories: their own objects, and last that for a missing value.
    levels: dict[int, Any]
    # The position and a value of the column that `id` names, if the model is given it. It is no feature.
    identifier: tuple[int, Any] | None = None

    def __call__(self, points: Numbers) -> Numbers:
        columns = list(points.T)
        if self.identifier is not None:
            columns.insert(self.identifier[0], np.full(len(points), self.identifier[1], dtype=object))
        for column, levels in self.levels.items():
            columns[column] = levels[np.nan_to_num(columns[column], nan=-1).astype(int)]
        rows = container_of(self.template, "the background")[0].refilled(columns)
        confidences = own_confidences(self.model, rows, "points near the data")
        if confidences.shape[1] != len(self.classes):
            raise Error(
                f"the model returned {confidences.shape[1]} confidences for a row, but at first "
                f"{len(self.classes)}. It must always return one for each class."
            )
        return np.asfortranarray(confidences)


def read_black_box(model: Any, inputs: Container, names: list[str], options: dict[str, Any]) -> BlackBox:
    missing = options.get("missing", [])
    if is_regressor(model) or options.get("regressor"):
        raise Error(
            "a black box must be a classifier. Give a function from rows to the confidence in a band."
        )
    count = own_confidences(model, inputs.take_rows([0]).data, "the background").shape[1]
    own = getattr(model, "classes_", [])
    classes = [text_of(name) for name in (own if len(own) == count else range(count))]
    box = BlackBox(model, [], classes, inputs.take_rows([]).data, {})
    for column, (name, kind) in enumerate(zip(names, inputs.kinds(), strict=True)):
        if name == options.get("id"):
            box.identifier = (column, inputs.take_rows([0]).values(column)[0])
            continue
        feature: Feature = {"name": name, "accepts_missing": True}
        if kind == "integer":
            feature["kind"] = "integer"
        elif kind != "number" and (levels := levels_of(inputs.values(column), kind == "category", missing)):
            feature |= {"kind": "category", "categories": [text_of(level) for level in levels[:-1]]}
            box.levels[column] = np.array(levels, dtype=object)
            if len(levels) > len(inputs) >= MANY_ROWS:
                warn(
                    f"{name} differs in every row of the background, and a black box takes no other values "
                    "of a category. If it only identifies the rows, name it with `id`."
                )
        box.features.append(feature)
    return box


def levels_of(values: list[Any], is_category: bool, missing: list[str]) -> list[Any]:
    """With the missing value last. Empty for a column of objects that are all numbers."""
    by_text = {text_of(value): value for value in values if not is_missing(value)}
    texts = sorted(by_text.keys() - set(missing))
    holds_numbers = all(not isinstance(by_text[t], str) and number_in(t) is not None for t in texts)
    if holds_numbers and not (is_category and texts):
        return []
    return [*(by_text[text] for text in texts), next((value for value in values if is_missing(value)), None)]
