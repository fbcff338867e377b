"""The texts that a user gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._containers import is_instance
from .._errors import Error, type_name
from .._tables import is_dask_frame


@dataclass(frozen=True)
class TextRows:
    """It has as much of a Container as the check on arrival needs."""

    texts: list[str]
    # Each one's position in what was given, and None for a lone string.
    numbers: list[int | None]
    # The index of a pandas series.
    labels: Any = None

    @staticmethod
    def of(given: Any, place: str) -> TextRows:
        if isinstance(given, str):
            return TextRows([str(given)], [None])
        is_table = len(getattr(given, "shape", [0])) != 1 or isinstance(given, Mapping)
        if is_table or is_dask_frame(given) or isinstance(given, bytes) or not isinstance(given, Iterable):
            raise Error(
                f"{place} has the type {type_name(given)}, but the model takes text. Give a string, or a "
                "list or series of strings."
            )
        texts = list(given)
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise Error(
                    f"{place}, row {row}: {text!r:.60} is no text. Give a string, if only an empty one."
                )
        labels = given.index if is_instance(given, "pandas", "Series") else None
        return TextRows([str(text) for text in texts], list(range(len(texts))), labels)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def data(self) -> Any:
        return np.array(self.texts, dtype=object)

    def index(self) -> Any:
        return self.labels

    def copy(self) -> TextRows:
        return self

    def take_rows(self, positions: Sequence[int]) -> TextRows:
        return TextRows(
            [self.texts[row] for row in positions],
            [self.numbers[row] for row in positions],
            None if self.labels is None else self.labels[list(positions)],
        )
