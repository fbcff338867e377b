"""A model that is only run. The library hands it numbers, and it gets rows like those of the background."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._cells import is_missing, number_in, text_of
from .._containers import Container, Numbers
from .._errors import Error
from .._model_file import Feature
from .frameworks import own_confidences


class BlackBox:
    """The function that the library calls. It pickles if the model does."""

    def __init__(self, model: Any, inputs: Container, names: list[str], missing: list[str]) -> None:
        self.model = model
        self.features: list[Feature] = []
        # An empty table that keeps the names and the types.
        self.template = inputs.take_rows([])
        # By column of categories: their own objects, and last that for a missing value.
        self.levels: dict[int, Any] = {}
        for column, (name, kind) in enumerate(zip(names, inputs.kinds(), strict=True)):
            feature: Feature = {"name": name, "accepts_missing": True}
            if kind == "integer":
                feature["kind"] = "integer"
            elif kind != "number":
                feature |= self._read_levels(column, inputs.values(column), kind == "category", missing)
            self.features.append(feature)
        count = own_confidences(model, inputs.take_rows([0]).data, "the background").shape[1]
        own = getattr(model, "classes_", [])
        self.classes = [text_of(name) for name in (own if len(own) == count else range(count))]

    def _read_levels(self, column: int, values: list[Any], is_category: bool, missing: list[str]) -> Feature:
        by_text = {text_of(value): value for value in values if not is_missing(value)}
        texts = sorted(by_text.keys() - set(missing))
        holds_numbers = all(not isinstance(by_text[t], str) and number_in(t) is not None for t in texts)
        if holds_numbers and not (is_category and texts):
            return {}
        gap = next((value for value in values if is_missing(value)), None)
        self.levels[column] = np.array([*(by_text[text] for text in texts), gap], dtype=object)
        return {"kind": "category", "categories": texts}

    def __call__(self, points: Numbers) -> Numbers:
        columns = list(points.T)
        for column, levels in self.levels.items():
            columns[column] = levels[np.nan_to_num(columns[column], nan=-1).astype(int)]
        confidences = own_confidences(self.model, self.template.refilled(columns), "points near the data")
        if confidences.shape[1] != len(self.classes):
            raise Error(
                f"the model returned {confidences.shape[1]} confidences for a row, but at first "
                f"{len(self.classes)}. It must always return one for each class."
            )
        return np.asfortranarray(confidences)
