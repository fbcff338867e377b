"""From whatever the user gives as data to the table that the library reads."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._cells import text_of
from ._containers import Array, Column, Container, PandasFrame, PolarsFrame, Records, is_instance, is_sparse
from ._containers import Numbers as Numbers
from ._errors import Error, type_name


@dataclass(frozen=True)
class Table:
    """Each column is an array of doubles with NaN for a missing value, or a list of texts with None."""

    names: list[str]
    columns: list[Column]

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def without(self, names: Collection[str]) -> "Table":
        kept = [c for c, name in enumerate(self.names) if name not in names]
        return Table([self.names[c] for c in kept], [self.columns[c] for c in kept])


def is_dask_frame(data: object) -> bool:
    return is_instance(data, "dask.dataframe", "DataFrame")


def container_of(data: Any, what: str) -> tuple[Container, bool]:
    """Also tells whether it was a lone instance, and no table. `what` names it in messages."""
    if is_instance(data, "pandas", "DataFrame"):
        return PandasFrame(data), False
    if is_instance(data, "polars", "DataFrame"):
        return PolarsFrame(data), False
    if is_instance(data, "pandas", "Series"):
        index = None if data.name is None else [data.name]
        names = [text_of(name) for name in data.index]
        return Records(data.to_numpy(dtype=object)[None, :], names, index), True
    if is_sparse(data):
        return Array(data.reshape(-1, data.shape[-1]).tocsr()), data.ndim == 1
    if isinstance(data, Mapping):
        is_lone = all(np.ndim(value) == 0 for value in data.values())
        array = array_of(
            [[v] if is_lone else list(np.ravel(np.array(v, object))) for v in data.values()], what
        )
        return Records(array.T, [text_of(name) for name in data]), is_lone
    if isinstance(data, list | tuple) and data and all(isinstance(row, Mapping) for row in data):
        keys = list(dict.fromkeys(key for row in data for key in row))
        rows = [[row.get(key) for key in keys] for row in data]
        return Records(array_of(rows, what), [text_of(key) for key in keys]), False
    if isinstance(data, np.ndarray) and data.dtype.names:
        return Records(array_of(data.reshape(-1).tolist(), what), list(data.dtype.names)), False
    if is_instance(data, "torch", "Tensor"):
        data = data.detach().cpu().numpy()
    if not isinstance(data, np.ndarray | list | tuple):
        raise Error(f"{what} has the type {type_name(data)}. {cure_for(data)}")
    array = array_of(data, what)
    return Array(np.atleast_2d(array)), array.ndim == 1


def array_of(data: Any, what: str) -> Any:
    if isinstance(data, np.ma.MaskedArray):
        data = data.tolist()  # With None for what is masked.
    array = np.asarray(data, dtype=None if isinstance(data, np.ndarray) else object)
    is_ragged = array.dtype == object and array.ndim == 1 and any(np.ndim(cell) for cell in array)
    if is_ragged:
        raise Error(f"{what} has rows or columns of different lengths. Give a value for every cell.")
    if array.ndim not in (1, 2):
        raise Error(
            f"{what} has {array.ndim} axes. Give a row for each instance, and a column for each feature."
        )
    return array


def cure_for(data: object) -> str:
    if is_dask_frame(data):
        return "Give rows that are in memory, such as frame.sample(frac=0.01).compute()."
    if hasattr(data, "__dask_graph__"):
        return "Of Dask's collections, give a data frame."
    if is_instance(data, "polars", "LazyFrame"):
        return "Give frame.collect()."
    if isinstance(data, str | os.PathLike):
        return "If it names a file, read that first, as with pandas.read_csv."
    return "Give a pandas or Polars data frame, an array or a sparse matrix."


def table_of(container: Container, what: str, *known_names: Sequence[str]) -> Table:
    """An array's columns get the first of `known_names` that has as many, or else x0, x1, ..."""
    columns = container.columns()
    names = container.names()
    if names is None:
        fitting = [list(known) for known in known_names if len(known) == len(columns)]
        if known_names and not fitting:
            wanted = known_names[0]
            raise Error(
                f"{what} has {len(columns)} columns without names, but the model takes {len(wanted)}: "
                f"{listed(wanted)}. Give a value for each, in that order."
            )
        names = fitting[0] if fitting else [f"x{c}" for c in range(len(columns))]
    if not columns:
        raise Error(f"{what} has no columns. Give one for each feature.")
    return Table(names, columns)


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
