"""A Dask data frame, partition by partition. Ranges and seeds never depend on the partition."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import dask
import dask.dataframe

from ._audit import audit_part, summarised, with_files
from ._containers import PandasFrame
from ._errors import Error
from ._instances import Instances
from ._results import Origin, Results, frame_of
from ._tables import Table

if TYPE_CHECKING:
    from ._explainer import Explainer

# From an explainer and a partition to its frame of findings.
Answerer = Callable[["Explainer", Any], Any]


def answer_lazily(explainer: Explainer, command: str, frame: Any, request: dict[str, Any]) -> Any:
    request = for_a_partition(request, refused=("rows", "report", "svg"))
    example = explainer._example(command, any_row(explainer, frame), request)
    assert example is not None

    def answers(shared: Explainer, partition: Any) -> Any:
        return shared._answer(command, partition, request).to_frame()

    columns = Results(example, Origin(explainer._subject, command), None).to_frame()
    return map_partitions(explainer, command, frame, answers, columns)


def audit_on_dask(explainer: Explainer, frame: Any, request: dict[str, Any], compute: bool) -> Any:
    """The workers examine the rows. The summary, the proofs and the files are made here."""
    for key in ("output", "report"):
        if key in request and not compute:
            raise Error(f"`{key}` needs all the rows of the Dask data frame. Give compute=True.")
    if request.get("resume"):
        raise Error("`resume` does not apply to a Dask data frame, whose scheduler redoes lost partitions.")
    whole = with_files(request)
    part = for_a_partition(request, refused=("rows",))

    def rows(shared: Explainer, partition: Any) -> Any:
        instances = Instances.of(shared._subject, partition, part)
        found = audit_part(shared._subject, instances.table, part)
        return frame_of(found.columns(), instances.index, has_index_as_id=False)

    groups = [name for name, _ in request.get("group", [])]
    example = audit_part(explainer._subject, any_row(explainer, frame, groups), {**part, "cell_limit": 1})
    lazy = map_partitions(explainer, "audit", frame, rows, frame_of(example.columns(), None, False))
    return summarised(explainer._subject, lazy.compute(), whole) if compute else lazy


def for_a_partition(request: dict[str, Any], refused: Collection[str]) -> dict[str, Any]:
    for key in refused:
        if key in request:
            raise Error(f"`{key}` does not apply to a Dask data frame. Compute the rows that you want first.")
    return {"threads": 1, **request, "progress": False}  # Dask keeps the cores busy.


def map_partitions(explainer: Explainer, command: str, frame: Any, answers: Answerer, example: Any) -> Any:
    """`example` has the columns that `answers` gives."""
    empty = example.iloc[:0]
    empty.index = frame._meta.index

    # One task holds the explainer, so it reaches each worker once and not with each partition.
    shared = dask.delayed(explainer, traverse=False)
    answer = dask.delayed(partition_answerer(answers, empty), name=f"explore-{command}-{uuid4().hex}")
    rows_before = 0
    parts = []
    for number, partition in enumerate(frame.to_delayed()):
        parts.append(dask.delayed(numbered)(answer(shared, partition, number), rows_before))
        rows_before = dask.delayed(operator.add)(rows_before, dask.delayed(len)(partition))
    divisions = frame.divisions if frame.known_divisions else None
    # Dask would otherwise turn an index of objects into one of strings.
    with dask.config.set({"dataframe.convert-string": False}):
        return dask.dataframe.from_delayed(parts, meta=empty, divisions=divisions, verify_meta=False)


def any_row(explainer: Explainer, frame: Any, groups: Collection[str] = ()) -> Table:
    """A row with the frame's columns. One from the background spares computing anything."""
    subject = explainer._subject
    if (row := subject.example_row(subject.table(PandasFrame(frame._meta), groups).names)) is not None:
        return row
    first = frame.head(1, npartitions=-1)
    if first.empty:
        raise Error("the data has no rows. Give at least one.")
    return subject.table(PandasFrame(first), groups)


def partition_answerer(answers: Answerer, empty: Any) -> Callable[..., Any]:
    def answer(explainer: Explainer, partition: Any, number: int) -> Any:
        if len(partition) == 0:
            return empty
        try:
            return answers(explainer, partition)
        except Error as error:
            raise Error(f"partition {number} of {error}") from error.__cause__

    return answer


def numbered(answers: Any, rows_before: int) -> Any:
    """`row` counts through the whole frame. It is added last, so that no partition waits to begin."""
    return answers.assign(row=answers["row"] + rows_before)
