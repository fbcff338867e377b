"""The kinds of table that users hold. No library is imported for a kind that was not given."""

import copy
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._cells import cell_of, is_missing, text_of

Numbers = NDArray[np.float64]
Column = Numbers | list[str | None]
Filling = Sequence[NDArray[Any] | None]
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
    return [cell_of(value) for value in (values if kind in "mM" else values.tolist())]


def fits(values: NDArray[Any], dtype: Any) -> bool:
    """Whether a NumPy type holds these values. One of integers holds no fraction, no NaN and no overflow."""
    if dtype.kind not in "iub":
        return True
    if values.dtype == object and any(map(is_missing, values)):
        return False
    numbers = values.astype(float)
    least, most = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    return bool(np.all((numbers == np.floor(numbers)) & (numbers >= least) & (numbers <= most)))


def with_cells(values: list[Any], kind: Kind, cells: Mapping[int, Any]) -> NDArray[Any] | None:
    """A column for `refilled`, with other values in some rows. None if there are no such rows."""
    if not cells:
        return None
    changed = [cells.get(row, value) for row, value in enumerate(values)]
    if kind in ("number", "integer"):
        return np.array([np.nan if is_missing(value) else value for value in changed], dtype=float)
    return np.array(changed, dtype=object)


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

    def with_data(self, data: Any) -> "Container":
        twin = copy.copy(self)
        twin.data = data
        return twin

    def copy(self) -> "Container":
        """It shares no memory with the user's table."""
        return self.with_data(copy.deepcopy(self.data))

    def levels(self, column: int) -> list[Any]:
        """Of a column whose kind is category, in the order of their codes."""
        return []

    @abstractmethod
    def take_rows(self, positions: Sequence[int]) -> "Container": ...

    @abstractmethod
    def take_columns(self, positions: Sequence[int]) -> "Container": ...

    @abstractmethod
    def refilled(self, columns: Filling) -> Any:
        """A table of the same kind, names and types with other values. None keeps a column.

        A type that cannot hold its values is widened.
        """


class PandasFrame(Container):
    def names(self) -> list[str]:
        return [text_of(name) for name in self.data.columns.tolist()]

    def index(self) -> Any:
        return self.data.index

    def columns(self) -> list[Column]:
        if len(self) <= FEW_ROWS:
            return [list(map(cell_of, cells)) for cells in self.data.to_numpy(dtype=object).T.tolist()]
        return [self._column(series) for _, series in self.data.items()]

    @staticmethod
    def _column(series: Any) -> Column:
        if isinstance(series.dtype, np.dtype) and series.dtype.kind in "fiuO":
            return column_of(series.to_numpy())
        if series.dtype.kind == "f":
            return column_of(series.to_numpy(dtype=float, na_value=np.nan))
        codes, levels = series.factorize()
        texts = np.array([*map(cell_of, levels), None], dtype=object)  # A missing value has the code -1.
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

    def refilled(self, columns: Filling) -> Any:
        import pandas as pd

        typed = {
            c: self.data.iloc[:, c].array if values is None else self._typed(values, dtype)
            for c, (values, dtype) in enumerate(zip(columns, self.data.dtypes, strict=True))
        }
        frame = pd.DataFrame(typed).set_axis(self.data.columns, axis=1)
        return frame.set_axis(self.data.index) if len(frame) == len(self) else frame

    @staticmethod
    def _typed(values: NDArray[Any], dtype: Any) -> Any:
        import pandas as pd

        series = pd.Series(values, dtype=values.dtype)
        if dtype.name == "category":
            new = [level for level in series.dropna().unique() if level not in dtype.categories]
            return series.astype(
                pd.CategoricalDtype([*dtype.categories, *new], dtype.ordered) if new else dtype
            )
        if isinstance(dtype, np.dtype):
            return series.astype(dtype) if fits(values, dtype) else series
        plain = getattr(dtype, "numpy_dtype", np.dtype(object))  # Of a type that also holds a missing value.
        return series.astype(dtype) if fits(series.dropna().to_numpy(), plain) else series


class PolarsFrame(Container):
    def names(self) -> list[str]:
        return list(self.data.columns)

    def columns(self) -> list[Column]:
        if 0 < len(self) <= FEW_ROWS:
            return [list(map(cell_of, cells)) for cells in zip(*self.data.rows(), strict=True)]
        return [
            column_of(series.to_numpy())
            if series.dtype.is_float() or (series.dtype.is_integer() and not series.has_nulls())
            else list(map(cell_of, series.to_list()))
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

    def refilled(self, columns: Filling) -> Any:
        import polars as pl

        typed = []
        for values, own in zip(columns, self.data.get_columns(), strict=True):
            if values is None:
                typed.append(own)
            elif values.dtype == object:
                cells = [None if is_missing(value) else value for value in values]
                dtype: Any = own.dtype
                if dtype == pl.Enum:
                    levels = [*dtype.categories, *(cell for cell in cells if cell is not None)]
                    dtype = pl.Enum(list(dict.fromkeys(levels)))
                typed.append(pl.Series(own.name, cells, dtype=dtype))
            else:
                series = pl.Series(own.name, values, nan_to_null=True)
                is_held = fits(values[~np.isnan(values)], own.clear().to_numpy().dtype)
                typed.append(series.cast(own.dtype) if is_held else series)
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

    def refilled(self, columns: Filling) -> Any:
        own = dense(self.data).T
        array = np.stack([own[c] if values is None else values for c, values in enumerate(columns)], axis=1)
        if self.data.dtype.kind not in "US" and fits(array.ravel(), self.data.dtype):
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
        index = None if self._index is None else [self._index[position] for position in positions]
        return Records(super().take_rows(positions).data, self._names, index)

    def take_columns(self, positions: Sequence[int]) -> Container:
        return Records(super().take_columns(positions).data, [self._names[p] for p in positions])

    def as_frame(self) -> Container:
        import pandas as pd

        return PandasFrame(pd.DataFrame(self.data, self._index, self._names).infer_objects())
