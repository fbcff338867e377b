"""The kinds of table that users hold. No library is imported for a kind that was not given."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._cells import text_of

Numbers = NDArray[np.float64]
Column = Numbers | list[str]
Kind = Literal["number", "integer", "category", "text"]

# Up to here it is quicker to take all cells at once than to ask a data frame for each column.
FEW_ROWS = 16


def is_instance(value: object, module: str, name: str) -> bool:
    """An object of a class can exist only once its module is imported."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


def dense(values: Any) -> NDArray[Any]:
    return np.asarray(values.toarray() if is_sparse(values) else values)


def column_of(values: NDArray[Any]) -> Column:
    """Numbers stay numbers if a double holds them, as it does not a long identifier."""
    kind = values.dtype.kind
    if kind == "f" or (kind in "iu" and np.all(np.abs(values.astype(float)) < 2**53)):
        return values.astype(float, copy=False)
    return [text_of(value) for value in (values if kind in "mM" else values.tolist())]


def fits(values: NDArray[Any], kind: Kind) -> bool:
    """Whether a column's own type holds these values. A type of integers holds no fraction and no NaN."""
    return kind != "integer" or bool(np.all(values == np.floor(values)))


class Container(ABC):
    """A table as the user gave it, in `data`."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def __len__(self) -> int:
        return int(self.data.shape[0])

    @abstractmethod
    def names(self) -> list[str] | None:
        """None if the columns have none."""

    def index(self) -> Any:
        return None

    @abstractmethod
    def columns(self) -> list[Column]: ...

    @abstractmethod
    def kinds(self) -> list[Kind]:
        """What each column's type says."""

    @abstractmethod
    def values(self, column: int) -> list[Any]:
        """The column's own objects."""

    def levels(self, column: int) -> list[Any]:
        """Of a column whose kind is category, in the order of their codes."""
        return []

    @abstractmethod
    def take_rows(self, positions: Sequence[int]) -> "Container": ...

    @abstractmethod
    def take_columns(self, positions: Sequence[int]) -> "Container": ...

    @abstractmethod
    def refilled(self, columns: Sequence[NDArray[Any]]) -> Any:
        """A table of the same kind, names and types with other rows."""


class PandasFrame(Container):
    def names(self) -> list[str]:
        return [text_of(name) for name in self.data.columns.tolist()]

    def index(self) -> Any:
        return self.data.index

    def columns(self) -> list[Column]:
        if len(self) <= FEW_ROWS:
            return [list(map(text_of, cells)) for cells in self.data.to_numpy(dtype=object).T.tolist()]
        return [self._column(series) for _, series in self.data.items()]

    @staticmethod
    def _column(series: Any) -> Column:
        if isinstance(series.dtype, np.dtype) and series.dtype.kind in "fiuO":
            return column_of(series.to_numpy())
        if series.dtype.kind == "f":
            return column_of(series.to_numpy(dtype=float, na_value=np.nan))
        codes, levels = series.factorize()
        texts = np.array([*map(text_of, levels), ""], dtype=object)  # A missing value has the code -1.
        return list(texts[codes])

    def kinds(self) -> list[Kind]:
        by_letter: dict[str, Kind] = {"f": "number", "i": "integer", "u": "integer", "b": "integer"}
        return [
            "category" if dtype.name == "category" else by_letter.get(dtype.kind, "text")
            for dtype in self.data.dtypes
        ]

    def values(self, column: int) -> list[Any]:
        return list(self.data.iloc[:, column].tolist())

    def levels(self, column: int) -> list[Any]:
        return list(self.data.dtypes.iloc[column].categories)

    def take_rows(self, positions: Sequence[int]) -> Container:
        return PandasFrame(self.data.take(positions))

    def take_columns(self, positions: Sequence[int]) -> Container:
        return PandasFrame(self.data.take(positions, axis=1))

    def refilled(self, columns: Sequence[NDArray[Any]]) -> Any:
        import pandas as pd

        typed = {
            position: pd.Series(values, dtype=values.dtype).astype(dtype) if fits(values, kind) else values
            for position, (values, dtype, kind) in enumerate(
                zip(columns, self.data.dtypes, self.kinds(), strict=True)
            )
        }
        return pd.DataFrame(typed).set_axis(self.data.columns, axis=1)


class PolarsFrame(Container):
    def names(self) -> list[str]:
        return list(self.data.columns)

    def columns(self) -> list[Column]:
        if 0 < len(self) <= FEW_ROWS:
            return [list(map(text_of, cells)) for cells in zip(*self.data.rows(), strict=True)]
        return [
            column_of(series.to_numpy())
            if series.dtype.is_float() or (series.dtype.is_integer() and not series.has_nulls())
            else list(map(text_of, series.to_list()))
            for series in self.data.get_columns()
        ]

    def kinds(self) -> list[Kind]:
        import polars as pl

        def kind_of(dtype: Any) -> Kind:
            if dtype.is_integer() or dtype == pl.Boolean:
                return "integer"
            if dtype == pl.Enum:
                return "category"
            return "number" if dtype.is_numeric() else "text"

        return [kind_of(dtype) for dtype in self.data.dtypes]

    def values(self, column: int) -> list[Any]:
        return list(self.data.to_series(column).to_list())

    def levels(self, column: int) -> list[Any]:
        return list(self.data.dtypes[column].categories)

    def take_rows(self, positions: Sequence[int]) -> Container:
        return PolarsFrame(self.data[list(positions), :])

    def take_columns(self, positions: Sequence[int]) -> Container:
        return PolarsFrame(self.data[:, list(positions)])

    def refilled(self, columns: Sequence[NDArray[Any]]) -> Any:
        import polars as pl

        typed = []
        for values, (name, dtype), kind in zip(columns, self.data.schema.items(), self.kinds(), strict=True):
            if values.dtype == object:
                typed.append(pl.Series(name, values.tolist(), dtype=dtype))
            else:
                series = pl.Series(name, values, nan_to_null=True)
                typed.append(series.cast(dtype) if fits(values[~np.isnan(values)], kind) else series)
        return pl.DataFrame(typed)


class Array(Container):
    """A NumPy array of two axes, or a sparse matrix in rows."""

    def names(self) -> None:
        return None

    def columns(self) -> list[Column]:
        array = dense(self.data)
        if array.dtype.kind == "f":
            return list(array.astype(float, copy=False).T)
        return [column_of(values) for values in array.T]

    def kinds(self) -> list[Kind]:
        letter = self.data.dtype.kind
        kind: Kind = "number" if letter == "f" else "integer" if letter in "iub" else "text"
        return [kind] * int(self.data.shape[1])

    def values(self, column: int) -> list[Any]:
        return list(dense(self.data[:, [column]])[:, 0].tolist())

    def take_rows(self, positions: Sequence[int]) -> Container:
        return Array(self.data[list(positions), :])

    def take_columns(self, positions: Sequence[int]) -> Container:
        return Array(self.data[:, list(positions)])

    def refilled(self, columns: Sequence[NDArray[Any]]) -> Any:
        array = np.stack(columns, axis=1)
        if fits(array, self.kinds()[0]):
            array = array.astype(self.data.dtype)
        return type(self.data)(array) if is_sparse(self.data) else array


class Records(Array):
    """An array of objects whose columns have names: dictionaries, a series, or a structured array."""

    def __init__(self, data: Any, names: list[str], index: Any = None) -> None:
        super().__init__(data)
        self._names = names
        self._index = index

    def names(self) -> Any:
        return self._names

    def index(self) -> Any:
        return self._index

    def take_rows(self, positions: Sequence[int]) -> Container:
        return Records(super().take_rows(positions).data, self._names)

    def take_columns(self, positions: Sequence[int]) -> Container:
        return Records(super().take_columns(positions).data, [self._names[p] for p in positions])
