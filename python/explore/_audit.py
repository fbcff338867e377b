"""The audit of a whole table."""

from __future__ import annotations

import hashlib
import html
import json
import os
import re
from contextlib import closing
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from . import _core
from ._containers import PandasFrame
from ._errors import warn
from ._instances import Instances, telling_labels
from ._options import checked_path
from ._progress import ProgressBar
from ._readers.black_box import BlackBox
from ._results import frame_of
from ._running import interruptible, raising_warnings
from ._subject import Subject
from ._tables import Table, table_of

if TYPE_CHECKING:
    import pandas as pd


class Audit:
    """What `audit` found. `print` gives the summary in words, and `to_frame()` the rows."""

    def __init__(self, found: _core.Audited, index: Any, has_index_as_id: bool) -> None:
        self._found = found
        self._index = index
        self._has_index_as_id = has_index_as_id

    def __len__(self) -> int:
        return len(self._found)

    @property
    def summary(self) -> dict[str, Any]:
        """The object that the program prints with `--json`."""
        summary: dict[str, Any] = json.loads(self._found.json())
        return summary

    def to_records(self) -> list[dict[str, Any]]:
        """The summary, as the one object that the program prints with `--json`."""
        return [self.summary]

    def to_frame(self) -> pd.DataFrame:
        """A line for each row, with the columns of the program's `--output`, on the data's index."""
        return frame_of(self._found.columns(), self._index, self._has_index_as_id)

    def to_text(self) -> str:
        """The summary in words, as the program prints it."""
        return self._found.text()

    def __repr__(self) -> str:
        return self.to_text().strip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("an audit holds the model and cannot be pickled. Keep to_frame() and summary.")


def audit_in_memory(subject: Subject, data: Any, request: dict[str, Any]) -> Audit:
    rows = Instances.of(subject, data, request)
    request = with_sources(with_files(request), subject, rows.table, "a table")
    progress = ProgressBar("audit", len(rows.table), request.get("progress"))
    with raising_warnings(), closing(progress):
        found = subject.study.audit(request, False, rows.table, rows.numbers, rows.ids, progress)
    return Audit(found, rows.index, bool(rows.ids))


def audit_part(subject: Subject, table: Table, request: dict[str, Any]) -> _core.Audited:
    with raising_warnings():
        return subject.study.audit(with_shap_output(request), True, table, [], [], None)


def summarised(subject: Subject, rows: pd.DataFrame, request: dict[str, Any]) -> Audit:
    """From the frames of the parts. `request` has been through with_files."""
    ids = [] if "id" in rows else telling_labels(rows.index)
    table = table_of(PandasFrame(rows.assign(id=ids) if ids else rows), "the audited rows")
    is_given = re.compile(r"(instance|group):|(id|true_class)$").match
    given = table.without([name for name in table.names if not is_given(name)])
    request = with_sources(request, subject, given, "the ids, values, groups and labels in a Dask data frame")
    with raising_warnings():
        found = subject.study.summarise(request, table)
    return Audit(found, rows.index, bool(ids))


def with_shap_output(request: dict[str, Any]) -> dict[str, Any]:
    """To the library, `output` is what SHAP explains."""
    return {**request, "output": request.get("shap_output", "confidence")}


def with_files(request: dict[str, Any]) -> dict[str, Any]:
    look = [key for key in ("note", "plot", "title") if key in request]
    if look and "report" not in request:
        warn(f"`{look[0]}` has no effect without `report`.")
    keys = [key for key in ("output", "report") if key in request]
    return with_shap_output(request) | {
        f"{key}_file": os.fsencode(checked_path(request[key])) for key in keys
    }


def with_sources(request: dict[str, Any], subject: Subject, data: Table, data_name: str) -> dict[str, Any]:
    """What the page records, and a resumed audit compares. A table's hash is that of its names and cells."""
    if "output_file" not in request and "report_file" not in request:
        return request
    sources = [model_source(subject), ("data", f"{data_name} of {len(data):,} rows", sha256_of(data))]
    if (background := subject.background) is not None:
        sources.append(("background", f"a table of {len(background):,} rows", sha256_of(background)))
    if "schema" in subject.options:
        sources.append(("schema", "as given", hashlib.sha256(subject.options["schema"].encode()).hexdigest()))
    title = f"Audit of {subject.model_name}"
    _ = subject.study  # A pickle's copy has no warnings until it is made.
    settings = [(key, str(request[key])) for key in ("rows", "engine") if key in request]
    record = {"sources": sources, "settings": settings, "warnings": subject.first_warnings}
    return {"title": title, **request, **record}


def model_source(subject: Subject) -> tuple[str, str, str]:
    if subject.file_sha256:
        return "model", subject.model_name, subject.file_sha256
    if isinstance(subject.source, BlackBox):
        return "model", f"{subject.model_name}, as a black box", ""
    text = interruptible(subject.model.to_json)
    return "model", f"{subject.model_name}, as explore read it", hashlib.sha256(text.encode()).hexdigest()


def sha256_of(table: Table) -> str:
    digest = hashlib.sha256(json.dumps(table.names).encode())
    for column in table.columns:
        is_text = isinstance(column, list)
        digest.update(json.dumps(column).encode() if is_text else np.asarray(column, "<f8").tobytes())
    return digest.hexdigest()
