"""Answers about texts, as records, a frame, words and a notebook's view."""

from __future__ import annotations

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn

from .._errors import Error
from .._options import positions
from .._results import ROWS_IN_A_TABLE
from .rows import TextRows
from .vocabulary import Token, between

if TYPE_CHECKING:
    import pandas as pd

ADVICE = {
    "time": "Time ran out. For an exact answer, raise `time_limit` (0 is no limit).",
    "cells": "The budget ran out. For an exact answer, raise `cell_limit` (0 is no limit).",
    "outlook": "A proof looks out of reach. To try all the same, give `time_limit`.",
    "arithmetic": "The rest is lost in rounding, since two scores nearly tie.",
}
# The columns of a counterfactual that was found, with their types. Their names end in _1, as for a table.
FOUND_COLUMNS = {
    "to_label": "string",
    "confidence": "float64",
    "changes": "Int64",
    "removed": "string",
    "point": "string",
}


@dataclass(frozen=True)
class TextAnswer:
    """What the library found for one text. With a counterfactual, also its words and what they leave."""

    found: dict[str, Any]
    removed: list[str] = field(default_factory=list)
    cuts: list[Token] = field(default_factory=list)
    shortened: str | None = None


def words(count: int) -> str:
    return f"{count} word{'' if count == 1 else 's'}"


def marked(text: str, cuts: list[Token]) -> str:
    """As HTML, in which the user's text stays text."""
    first, *later = map(html.escape, between(text, cuts))
    marks = [f"<mark><del>{html.escape(text[cut.start : cut.end])}</del></mark>" for cut in cuts]
    return first + "".join(mark + piece for mark, piece in zip(marks, later, strict=True))


class TextResults:
    """The answers to one question, one for each text. A notebook shows the removed words marked.

    `results[0]` and `results[2:5]` pick texts by position. `print(results)` gives the first few in words.
    """

    def __init__(
        self,
        command: str,
        request: Mapping[str, Any],
        classes: list[str],
        rows: TextRows,
        answers: list[TextAnswer],
    ) -> None:
        self._command = command
        self._request = request
        self._classes = classes
        self._rows = rows
        self._answers = answers

    def __len__(self) -> int:
        return len(self._answers)

    def __getitem__(self, rows: int | slice | Sequence[int]) -> TextResults:
        if isinstance(rows, str):
            raise Error(f"results are picked by position. For a column, use to_frame()[{rows!r}].")
        picked = positions(rows, len(self), "results[...]")
        answers = [self._answers[row] for row in picked]
        return TextResults(self._command, self._request, self._classes, self._rows.take_rows(picked), answers)

    def __iter__(self) -> Iterator[TextResults]:
        return (self[position] for position in range(len(self)))

    def to_records(self) -> list[dict[str, Any]]:
        """One for each text. A counterfactual has the words `removed`, and as its `point` the rest."""
        return [self._record(row) for row in range(len(self))]

    def to_frame(self) -> pd.DataFrame:
        """A row for each text, on the data's index. A column's type does not depend on the rows."""
        import pandas as pd

        records = self.to_records()
        columns: dict[str, Any] = {}

        def add(dtypes: Mapping[str, str], entries: Sequence[Mapping[str, Any]], name: str = "{}") -> None:
            for key, dtype in dtypes.items():
                columns[name.format(key)] = pd.Series([entry.get(key) for entry in entries], dtype=dtype)

        add({"row": "Int64", "instance": "string", "class": "Int64", "label": "string"}, records)
        if self._command == "predict":
            shares = [dict(zip(self._classes, record["confidence"], strict=True)) for record in records]
            add(dict.fromkeys(self._classes, "float64"), shares, "confidence:{}")
        else:
            found = [record["counterfactuals"] for record in records]
            firsts = [{**one[0], "removed": " ".join(one[0]["removed"])} if one else {} for one in found]
            add(FOUND_COLUMNS, firsts, "{}_1")
            add({"lower_bound": "Int64", "status": "string", "stopped_by": "string"}, records)
            work = [record["work"] or {} for record in records]
            add({"cells": "Int64", "seconds": "float64"}, work, "work_{}")
        labels = self._rows.labels
        return pd.DataFrame(columns).set_axis(
            [n or 0 for n in self._rows.numbers] if labels is None else labels
        )

    def to_text(self) -> str:
        """All texts' answers in words."""
        return "".join(f"{self._in_words(row)}\n" for row in range(len(self)))

    def to_points(self) -> Any:
        """The shortened texts that were found, for the pipeline itself: a list, or for a series a series."""
        if self._command != "counterfactual":
            raise Error(f"these results of {self._command} hold no counterfactuals. Call counterfactual.")
        found = [row for row, answer in enumerate(self._answers) if answer.shortened is not None]
        texts = [self._answers[row].shortened for row in found]
        if self._rows.labels is None:
            return texts
        import pandas as pd

        return pd.Series(texts, index=self._rows.labels[found], dtype=object)

    def figure(self, *_: Any, **__: Any) -> NoReturn:
        """A text has no figure, report or SHAP values."""
        raise Error("figures, reports and SHAP values are not for text. A notebook shows the words marked.")

    save = to_shap = figure

    def __repr__(self) -> str:
        return self[:ROWS_IN_A_TABLE].to_text().strip("\n") + self._note_on_the_rest() or "No rows."

    def _repr_html_(self) -> str:
        blocks = [
            f"<p>{html.escape(self._in_words(row))}</p>"
            '<blockquote style="white-space: pre-wrap">'
            f"{marked(self._rows.texts[row], answer.cuts)}</blockquote>"
            for row, answer in enumerate(self._answers[:ROWS_IN_A_TABLE])
        ]
        # A notebook would set what lies between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}{self._note_on_the_rest()}</div>'

    def _note_on_the_rest(self) -> str:
        if len(self) <= ROWS_IN_A_TABLE:
            return ""
        return f"\n\nThese are the first {ROWS_IN_A_TABLE} of {len(self)} rows. See to_frame() and to_text()."

    def _record(self, row: int) -> dict[str, Any]:
        answer, number = self._answers[row], self._rows.numbers[row]
        found = answer.found
        record: dict[str, Any] = {} if number is None else {"row": number}
        record |= {
            "instance": self._rows.texts[row],
            "class": found["class"],
            "label": self._classes[found["class"]],
            "confidence": list(found["confidence"]),
        }
        if self._command == "predict":
            return record
        counterfactuals = []
        if reached := found.get("reached"):
            counterfactuals.append(
                {
                    "point": answer.shortened,
                    "removed": list(answer.removed),
                    "changes": len(answer.removed),
                    "to_class": reached["class"],
                    "to_label": self._classes[reached["class"]],
                    "confidence": reached["confidence"][reached["class"]],
                }
            )
        # The work differs from run to run, so it is left out unless the clock has decided anyway.
        shows_work = self._request.get("work") or found.get("stopped_by") == "time"
        return record | {
            "counterfactuals": counterfactuals,
            "lower_bound": None if found["status"] == "none" else found["lower_bound"],
            "status": found["status"],
            "stopped_by": found.get("stopped_by"),
            "work": {"cells": found["cells"], "seconds": found["seconds"]} if shows_work else None,
        }

    def _in_words(self, row: int) -> str:
        record = self._record(row)
        name = f"Row {record['row']}" if "row" in record else "The text"
        if self._rows.labels is not None and self._rows.labels[row] != record["row"]:
            name += f" ({self._rows.labels[row]})"
        own = f"{name} is {record['label']}, at a confidence of {record['confidence'][record['class']]:.1%}."
        return own if self._command == "predict" else f"{own} {self._counterfactual_in_words(record)}"

    def _counterfactual_in_words(self, record: dict[str, Any]) -> str:
        target = self._request.get("target")
        goal = "another class" if target is None else self._classes[target]
        limits = " (the fixed ones aside)" if self._request.get("fix") else ""
        if record["status"] == "none":
            most = self._request.get("max_changes")
            allowed = "words" if most is None else f"at most {words(most)}"
            return f"No removal of {allowed} leads to {goal}{limits}. That is proven."
        if record["status"] == "exact":
            trust = f"It is proven that no fewer words will do{limits}."
        else:
            advice = ADVICE.get(record["stopped_by"], "The work was cancelled.")
            trust = (
                f"It is proven only that it takes at least {words(record['lower_bound'])}{limits}. {advice}"
            )
        if not record["counterfactuals"]:
            return f"No removal that leads to {goal} was found. {trust}"
        found = record["counterfactuals"][0]
        if found["changes"] == 0:
            return "That is the target already."
        return (
            f"Removing {words(found['changes'])} makes it {found['to_label']}, at {found['confidence']:.1%}: "
            f"{', '.join(map(repr, found['removed']))}. {trust}"
        )
