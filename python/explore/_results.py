"""Answers, in the forms that Python users want them. The library words and rounds every figure."""

from __future__ import annotations

import base64
import html
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NoReturn, Unpack

import numpy as np

from . import _core
from ._containers import Container
from ._errors import Error, warn
from ._keywords import OF_PICTURES, FilePath, PictureOptions
from ._model_file import Feature
from ._options import checked_path, positions
from ._points import changed_rows
from ._subject import Subject

if TYPE_CHECKING:
    import pandas as pd

# The rows that a repr and a notebook's table show. `predict` takes one line for a row, and the others many.
ROWS_IN_WORDS = 3
ROWS_IN_A_TABLE = 10
DRAWN_COMMANDS = ("explain", "nearest", "counterfactual", "anchor")


def save_text(given: FilePath, text: str) -> None:
    _core.save(os.fsencode(checked_path(given)), text)


def frame_of(given: _core.Columns, index: Any, has_index_as_id: bool) -> pd.DataFrame:
    import pandas as pd

    names, types, texts, numbers = given
    next_texts, next_numbers = iter(texts), iter(numbers.T)
    text_type = pd.StringDtype()
    columns: dict[str, Any] = {}
    for name, column_type in zip(names, types, strict=True):
        if column_type == _core.ColumnType.text:
            columns[name] = pd.array(next(next_texts), dtype=text_type)
            continue
        values = next(next_numbers)
        if column_type == _core.ColumnType.whole_number:
            values = pd.arrays.IntegerArray(np.nan_to_num(values).astype(np.int64), np.isnan(values))
        elif column_type == _core.ColumnType.truth:
            values = pd.arrays.BooleanArray(values == 1, np.isnan(values))
        columns[name] = values
    if has_index_as_id:
        del columns["id"]
    return pd.DataFrame(columns, index=index, copy=False)


@dataclass(frozen=True)
class Origin:
    """Where answers come from. The subject also keeps a black box alive."""

    subject: Subject
    command: str
    # Whether the answers have the index as their `id`. That is for words and pictures alone.
    has_index_as_id: bool = False
    # The rows that were asked about, where `to_points` may need them.
    data: Container | None = None
    # An answer of the same kind, which shows the columns where there is no row.
    example: _core.Answers | None = None


class Figure:
    """One decision on the model's own boundaries. A notebook shows it, and `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: FilePath) -> None:
        """Writes an SVG file, whole or not at all."""
        save_text(path, self.svg)

    def __repr__(self) -> str:
        return "<explore.Figure: show it in a notebook, or call save('figure.svg')>"

    def _repr_html_(self) -> str:
        # As an image, its styles and ids cannot meet those of the page or of another figure.
        encoded = base64.b64encode(self.svg.encode()).decode()
        return (
            f'<img src="data:image/svg+xml;base64,{encoded}" style="max-width: 100%" '
            'alt="The decision, drawn on the boundaries of the model">'
        )


class Results:
    """The answers to one question, one for each row of the data.

    `results[0]` and `results[2:5]` pick rows by position. `print(results)` gives the first few in words.
    """

    def __init__(self, answers: _core.Answers, origin: Origin, index: Any) -> None:
        self._answers = answers
        self._origin = origin
        self._index = index

    def __len__(self) -> int:
        return len(self._answers)

    def __getitem__(self, rows: int | slice | Sequence[int]) -> Results:
        if isinstance(rows, str):
            raise Error(f"results are picked by position. For a column, use to_frame()[{rows!r}].")
        picked = positions(rows, len(self), "results[...]")
        data, example = self._origin.data, self._origin.example
        origin = replace(
            self._origin,
            data=None if data is None else data.take_rows(picked),
            example=self._answers.take([0]) if len(self) > 0 and not picked else example,
        )
        return Results(self._answers.take(picked), origin, self._pandas_index()[picked])

    def __iter__(self) -> Iterator[Results]:
        return (self[position] for position in range(len(self)))

    def to_records(self) -> list[dict[str, Any]]:
        """For each row, the object that the program prints with `--json`."""
        records: list[dict[str, Any]] = json.loads(self._answers.json())
        if self._origin.has_index_as_id:
            for record in records:
                del record["id"]
        return records

    def to_frame(self) -> pd.DataFrame:
        """The columns that the program prints with `--csv`, on the data's index.

        A column's type does not depend on the rows: float64, Int64, boolean or string.
        """
        import pandas as pd

        if len(self) == 0:
            example = self._origin.example
            frame = pd.DataFrame() if example is None else Results(example, self._origin, None).to_frame()
            return frame.iloc[:0].set_axis(self._pandas_index())
        return frame_of(self._answers.columns(), self._pandas_index(), self._origin.has_index_as_id)

    def to_text(self) -> str:
        """All rows in words, as the program prints them. Every change and rule holds as printed."""
        return self._answers.text()

    def to_points(self) -> Any:
        """The counterfactuals of `counterfactual` or `explain`, as a table that the model itself takes.

        It has the data's kind, columns and types, and a row for each one found, under its instance's index.
        """
        records = self.to_records()
        has_points = all("counterfactuals" in each or "counterfactual" in each for each in records)
        if self._origin.data is None or not has_points:
            raise Error(
                f"these results of {self._origin.command} hold no counterfactuals. Call counterfactual."
            )
        return changed_rows(self._origin.subject, self._origin.data, records)

    def to_shap(self) -> Any:
        """The values of `shap` or `explain` as a `shap.Explanation`, for that package's plots."""
        records = self.to_records()
        found: list[Any] = [
            record if self._origin.command == "shap" else record.get("shap") for record in records
        ]
        if not found or not all(found):
            raise Error(
                f"these results of {self._origin.command} hold no SHAP values. Call shap on some rows."
            )
        if len({each.get("of_class") for each in found}) > 1:
            warn(
                "each row's values are for its own predicted class, so a plot of several rows mixes the "
                "classes. Give `of_class`."
            )
        import shap

        def as_number(feature: Feature, value: Any) -> Any:
            if not isinstance(value, str):
                return value
            return feature["categories"].index(value) if value in feature["categories"] else None

        instances = [record["instance"] for record in records]
        return shap.Explanation(
            values=np.array([each["values"] for each in found], dtype=float),
            base_values=np.array([each["base"] for each in found], dtype=float),
            data=np.array(
                [list(map(as_number, self._origin.subject.features, row)) for row in instances], dtype=float
            ),
            display_data=np.array([[np.nan if v is None else v for v in row] for row in instances], object),
            feature_names=records[0]["features"],
        )

    def figure(self, **options: Unpack[PictureOptions]) -> Figure:
        """Draws the first row. `view` is "slice", "plane", "tour", "cube", "curve" or "image".

        `plot` names the features on the axes, and `along` gives a plane's two directions.
        """
        return Figure(self._first().figure(self._picture_options(options, "figure")))

    def to_view(self, **options: Unpack[PictureOptions]) -> dict[str, Any]:
        """What `figure` draws, as lists of numbers in raw units for your own plots.

        Examples
        --------
        >>> import explore, pandas as pd
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
        >>> found = explore.Explainer(DecisionTreeClassifier().fit(X, [0, 0, 1, 1]), X).nearest(X[:1])
        >>> found.to_view(view="curve", plot="income")["stretches"]
        [{'class': 0, 'from': 20.0, 'to': 45.0}, {'class': 1, 'from': 46.0, 'to': 80.0}]
        """
        data: dict[str, Any] = json.loads(self._first().view(self._picture_options(options, "to_view")))
        return data

    def _first(self) -> _core.Answers:
        if len(self) == 0:
            raise Error("there is no row to draw. Give at least one.")
        return self._answers

    def save(self, path: FilePath, **options: Unpack[PictureOptions]) -> None:
        """Writes an interactive report of all rows (.html), or a figure of the first (.svg).

        The file is written whole or not at all.
        """
        ending = os.path.splitext(checked_path(path))[1].lower()
        if ending == ".svg":
            self._save_figure(path, options)
        elif ending in (".html", ".htm"):
            self._save_report(path, options)
        else:
            raise Error(f"{path}: give a name that ends in .html or .svg. For a table, use to_frame().")

    def _save_figure(self, path: FilePath, options: PictureOptions) -> None:
        if len(self) > 1:
            warn(f"a figure draws the first of the {len(self)} rows. Pick another with results[row].")
        self.figure(**options).save(path)

    def _save_report(self, path: FilePath, options: PictureOptions) -> None:
        save_text(path, self._answers.report(self._picture_options(options, "save")))

    def _picture_options(self, options: PictureOptions, caller: str) -> dict[str, Any]:
        return self._origin.subject.option_reader.read(options, OF_PICTURES, caller)

    def _pandas_index(self) -> Any:
        import pandas as pd

        if self._index is None:
            return pd.RangeIndex(len(self))
        return self._index if isinstance(self._index, pd.Index) else pd.Index(self._index)

    def __repr__(self) -> str:
        shown = min(len(self), ROWS_IN_A_TABLE if self._origin.command == "predict" else ROWS_IN_WORDS)
        text = self._answers.take(range(shown)).text().strip("\n") or "No rows."
        if shown == len(self):
            return text
        return f"{text}\n\nThese are the first {shown} of {len(self)} rows. See to_frame() and to_text()."

    def _repr_html_(self) -> str:
        if len(self) > 1:
            return self._html_table()
        words = f"<pre>{html.escape(repr(self))}</pre>"
        if self._origin.command not in DRAWN_COMMANDS:
            return words
        try:
            view: Any = "image" if self._origin.subject.options.get("image") else "slice"
            return words + self.figure(view=view)._repr_html_()
        except Error:  # Some models have no slice to draw, and figure() says why.
            return words

    def _html_table(self) -> str:
        frame = self[:ROWS_IN_A_TABLE].to_frame().dropna(axis=1, how="all")
        is_known = frame.columns.str.match(r"instance:|(row|class|true_class|ranges_from)$")
        frame = frame.loc[:, ~is_known]
        first = [name for name in ("id", "label", "status") if name in frame]
        frame = frame[[*first, *frame.columns.drop(first)]]
        table = frame.astype(object).where(frame.notna(), "").to_html(max_cols=40, border=0)
        return (
            f'<div style="overflow-x: auto">{table}</div>'
            f"<p>{len(frame)} of {len(self)} rows, with rounded numbers. <code>to_frame()</code> has them "
            "all, and <code>results[0]</code> gives one in words.</p>"
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("results hold the model and cannot be pickled. Keep to_frame() or to_records().")


class Summary:
    """What `inspect` or `evaluate` found."""

    def __init__(self, text: str, records: Sequence[tuple[str, dict[str, Any]]]) -> None:
        self._text = text
        self._records = records

    def to_records(self) -> list[dict[str, Any]]:
        """The objects that the program prints with `--json`."""
        return [json.loads(text) for text, _ in self._records]

    def to_frame(self) -> pd.DataFrame:
        """The table that the program prints with `--csv`."""
        import pandas as pd

        return pd.DataFrame([columns for _, columns in self._records])

    def to_text(self) -> str:
        """The findings in words, as the program prints them."""
        return self._text

    def __repr__(self) -> str:
        return self._text.strip("\n")
