"""The check on arrival: the model as explore has it, against the model itself."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _readers
from ._cells import number_in, text_of
from ._containers import Container, Numbers, is_instance, with_cells
from ._errors import Error, running_the_model, warn
from ._tables import listed

# As for --check-against: frameworks sum in float32, over thousands of terms.
ROUNDING_OF_A_CONFIDENCE = 1e-4


class Arrival:
    """`ours` has the confidences in the rows of `inputs` at `positions`. `cure` is for a difference.

    A regressor's values are the second column of `ours`.
    """

    def __init__(
        self,
        model: Any,
        inputs: Container,
        positions: list[int],
        ours: Numbers,
        cure: str,
        *,
        gives_value: bool = False,
        is_only_run: bool = False,
    ) -> None:
        self._gives_value = gives_value
        self._by_classes = not is_only_run and _readers.is_known_by_classes(model)
        self._model = model
        self._rows = inputs.take_rows(positions)
        self._positions = positions
        self._ours = ours
        self._cure = cure

    def check(self, options: Mapping[str, Any], missing: Sequence[str]) -> None:
        try:
            self._compare(self._rows)
        except Error:
            if not missing:
                raise
            self._compare(with_gaps(self._rows, missing))
            if not is_instance(self._model, "xgboost", "Booster"):  # That is told its marker with the data.
                warn(
                    f"`missing` makes {listed(missing)} a missing value, so answers are those of the model "
                    "when it is given NaN there. On the background as it stands, the model answers "
                    "otherwise. If it was trained so, leave out `missing`, and give the ranges in a `schema`."
                )
        else:
            has_own_rule = "threshold" in options or options.get("argmin") or self._gives_value
            if not has_own_rule and (difference := self._difference_of_classes(self._rows)):
                warn(
                    f"{difference}, and answers follow the confidence. If the model has a cut-off, give "
                    "that as `threshold`."
                )
        has_cut_off = "threshold" in options or options.get("cuts")
        if has_cut_off and _readers.has_only_margins(self._model):
            warn(
                "the model gives no probabilities, so `threshold` and `cuts` apply to the softmax of its "
                "scores. For a probability, wrap it in CalibratedClassifierCV."
            )
        if self._by_classes and hasattr(self._model, "predict_proba"):
            warn(
                "the model is read by its decision function, as its `predict` is. Confidences and "
                "`threshold` are not those of `predict_proba`. For calibrated ones, wrap it in "
                "CalibratedClassifierCV(ensemble=False)."
            )

    def _compare(self, rows: Container) -> None:
        if self._by_classes:
            if difference := self._difference_of_classes(rows):
                raise Error(f"{difference}, so answers would not be of your model. {self._cure}")
            return
        own = _readers.own_values if self._gives_value else _readers.own_confidences
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            # A scaler may work in place.
            theirs = own(self._model, rows.copy().data, "the background")
        ours = self._ours[:, 1:] if self._gives_value else self._ours
        if ours.shape != theirs.shape:
            raise Error(
                f"the model gives {theirs.shape[1]} confidences for a row, but was read as {ours.shape[1]} "
                f"classes. {self._cure}"
            )
        size = np.maximum(np.abs(theirs), np.abs(theirs).mean()) if self._gives_value and len(theirs) else 1
        differing = np.flatnonzero(~np.all(np.abs(ours - theirs) <= size * ROUNDING_OF_A_CONFIDENCE, axis=1))
        if len(differing) > 0:
            first = int(differing[0])
            outputs = "values" if self._gives_value else "confidences"
            raise Error(
                f"{self._place(first)}: the model's own {outputs} are {brief(theirs[first])}, but here "
                f"they come out as {brief(ours[first])}. They differ in {len(differing)} of {len(ours)} "
                f"rows, so answers would not be of your model. {self._cure}"
            )

    def _difference_of_classes(self, rows: Container) -> str:
        """Empty if there is none. A model's `predict` may have a cut-off of its own."""
        classes = [text_of(name) for name in getattr(self._model, "classes_", [])]
        if len(classes) != self._ours.shape[1] or not hasattr(self._model, "predict"):
            return ""
        with running_the_model("the background", "Mend its `predict`."), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            predicted = np.ravel(self._model.predict(rows.copy().data))
        theirs = np.array([text_of(name) for name in predicted])
        ours = np.array(classes)[self._ours.argmax(axis=1)]
        runner_up, best = np.sort(self._ours, axis=1)[:, -2:].T
        differing = np.flatnonzero((ours != theirs) & (best - runner_up > 2 * ROUNDING_OF_A_CONFIDENCE))
        if len(differing) == 0:
            return ""
        first = int(differing[0])
        return (
            f"{self._place(first)}: the model's `predict` gives {theirs[first]}, but its highest "
            f"confidence is in {ours[first]}. They differ in {len(differing)} of {len(ours)} rows"
        )

    def _place(self, row: int) -> str:
        index = self._rows.index()
        return f"the background, row {self._positions[row]}" + (
            "" if index is None else f" (index {index[row]})"
        )


def with_gaps(data: Container, missing: Sequence[str]) -> Container:
    """With NaN for each cell that the user has declared missing."""
    markers = {*missing, *(text_of(number) for number in map(number_in, missing) if number is not None)}
    columns = []
    for column, kind in enumerate(data.kinds()):
        values = data.values(column)
        gaps = {row: np.nan for row, value in enumerate(values) if text_of(value) in markers}
        columns.append(with_cells(values, kind, gaps))
    return data.with_data(data.refilled(columns))


def brief(confidences: Numbers) -> str:
    return listed([f"{confidence:.6g}" for confidence in confidences])
