"""A Dask data frame, partition by partition. Ranges and seeds never depend on the partition."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import dask
import dask.dataframe

from ._containers import PandasFrame
from ._errors import Error
from ._results import Origin, Results
from ._tables import Table

if TYPE_CHECKING:
    from ._explainer import Explainer


def answer_lazily(explainer: Explainer, command: str, frame: Any, request: dict[str, Any]) -> Any:
    for key in ("rows", "report", "svg"):
        if key in request:
            raise Error(f"`{key}` does not apply to a Dask data frame. Compute the rows that you want first.")
    request = {"threads": 1, **request, "progress": False}  # Dask keeps the cores busy.
    example = explainer._example(command, any_row(explainer, frame), request)
    assert example is not None
    empty = Results(example, Origin(explainer._subject, command), None).to_frame().iloc[:0]
    empty.index = frame._meta.index

    # One task holds the explainer, so it reaches each worker once and not with each partition.
    shared = dask.delayed(explainer, traverse=False)
    answer = dask.delayed(
        partition_answerer(command, request, empty), name=f"explore-{command}-{uuid4().hex}"
    )
    rows_before = 0
    parts = []
    for number, partition in enumerate(frame.to_delayed()):
        parts.append(dask.delayed(numbered)(answer(shared, partition, number), rows_before))
        rows_before = dask.delayed(operator.add)(rows_before, dask.delayed(len)(partition))
    divisions = frame.divisions if frame.known_divisions else None
    # Dask would otherwise turn an index of objects into one of strings.
    with dask.config.set({"dataframe.convert-string": False}):
        return dask.dataframe.from_delayed(parts, meta=empty, divisions=divisions, verify_meta=False)


def any_row(explainer: Explainer, frame: Any) -> Table:
    """A row with the frame's columns. One from the background spares computing anything."""
    subject = explainer._subject
    if (row := subject.example_row(subject.table(PandasFrame(frame._meta)).names)) is not None:
        return row
    first = frame.head(1, npartitions=-1)
    if first.empty:
        raise Error("the data has no rows. Give at least one.")
    return subject.table(PandasFrame(first))


def partition_answerer(command: str, request: dict[str, Any], empty: Any) -> Callable[..., Any]:
    def answer(explainer: Explainer, partition: Any, number: int) -> Any:
        if len(partition) == 0:
            return empty
        try:
            return explainer._answer(command, partition, request).to_frame()
        except Error as error:
            raise Error(f"partition {number} of {error}") from error.__cause__

    return answer


def numbered(answers: Any, rows_before: int) -> Any:
    """`row` counts through the whole frame. It is added last, so that no partition waits to begin."""
    return answers.assign(row=answers["row"] + rows_before)
