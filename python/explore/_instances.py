"""The rows that a question is about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._cells import text_of
from ._containers import Container
from ._options import positions
from ._subject import Subject
from ._tables import Table, container_of


@dataclass(frozen=True)
class Instances:
    container: Container
    table: Table
    # The rows' numbers in the data, unless they are all of it. A lone instance has none.
    numbers: Sequence[int | None]
    # The index as text, where no column is the id.
    ids: list[str]
    index: Any

    @staticmethod
    def of(subject: Subject, data: Any, request: Mapping[str, Any]) -> Instances:
        container, is_lone = container_of(data, "the data")
        numbers: Sequence[int | None] = [None] if is_lone else []
        index = container.index()
        if "rows" in request:
            picked = positions(request["rows"], len(container), "rows")
            container = container.take_rows(picked)
            numbers = picked
            index = picked if container.index() is None else container.index()
        table = subject.table(container, [name for name, _ in request.get("group", [])])
        ids = [] if "id" in subject.options else telling_labels(container.index())
        return Instances(container, table, numbers, ids, index)


def telling_labels(index: Any) -> list[str]:
    """The index as text, unless it only counts the rows."""
    labels = [] if index is None else [text_of(label) for label in list(index)]
    return [] if all(label == str(row) for row, label in enumerate(labels)) else labels
