"""A model with its reference data, read once and held as plain values."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from . import _core, _readers
from ._arrival import Arrival
from ._cells import number_in, text_of
from ._containers import Container, is_sparse
from ._errors import Error, warn
from ._keywords import OF_THE_DATA
from ._model_file import Feature, are_bare_codes, parse
from ._options import OptionReader, checked_path, positions
from ._readers.black_box import BlackBox, read_black_box
from ._running import interruptible
from ._tables import Table, container_of, table_of

# A black box may be slow, so it is checked on no more.
ROWS_OF_A_BLACK_BOX = 500


@dataclass
class Subject:
    """All that an answer depends on. A pickle holds it as plain values, and the model as its file."""

    source: _core.Model | str | BlackBox
    options: dict[str, Any]
    background: Table | None = None
    # The columns of an array that is given without names.
    array_columns: list[str] = field(default_factory=list)
    # The columns that the fitted model is given and never reads.
    ignored: list[str] = field(default_factory=list)
    # For XGBoost, to which the zeros of a sparse matrix are missing: whether the background was one.
    is_sparse: bool | None = None
    # For an audit's record: the model's file or type, and that file's hash.
    model_name: str = "the model"
    file_sha256: str = ""

    @cached_property
    def model(self) -> _core.Model:
        if isinstance(self.source, BlackBox):
            raise Error("a black box has no model file. To keep it, pickle the explainer.")
        return parse(self.source) if isinstance(self.source, str) else self.source

    @cached_property
    def study(self) -> _core.Study:
        """Made on first use, so that a scheduler which only passes a pickle on does no work."""
        study, self.first_warnings = interruptible(lambda: (self._new_study(), _core.take_warnings()))
        return study

    def _new_study(self) -> _core.Study:
        if isinstance(self.source, BlackBox) and self.background is not None:
            box = self.source
            return _core.Study.of_black_box(box, box.features, box.classes, self.options, self.background)
        return _core.Study(self.model, self.options, self.background)

    def opened(self) -> Subject:
        """Makes the study now, and raises its warnings. A pickle's copies do not raise them again."""
        if self.study.is_regressor():
            self.options["regressor"] = True  # A pickle's model file may not say so.
        if shape := self.study.image():
            self.options["image"] = shape  # Nor that.
        for message in self.first_warnings:
            warn(message)
        return self

    @cached_property
    def features(self) -> list[Feature]:
        return self.study.features()

    @cached_property
    def names(self) -> list[str]:
        return [feature["name"] for feature in self.features]

    @cached_property
    def option_reader(self) -> OptionReader:
        return OptionReader(self.names)

    def whole_table(self, container: Container) -> Table:
        inputs = self.options.get("columns") or self.names
        return table_of(container, "the data", self.array_columns or inputs, inputs)

    def table(self, container: Container, groups: Collection[str] = ()) -> Table:
        """Without the columns that the model never reads, unless they are an audit's groups."""
        if self.is_sparse is not None and is_sparse(container.data) != self.is_sparse:
            warn(
                "XGBoost takes the zeros of a sparse matrix for missing. The data is "
                f"{'dense' if self.is_sparse else 'sparse'}, but is explained as the background was, which "
                "is not. Give both in the form that the model was trained on."
            )
        table = self.whole_table(container)
        return table.without(set(self.ignored) - set(groups)) if self.ignored else table

    def example_row(self, names: list[str]) -> Table | None:
        """A row with these columns, from the background."""
        if self.background is None or not set(self.names) <= set(names) & set(self.background.names):
            return None
        known = dict(zip(self.background.names, self.background.columns, strict=True))
        return Table(names, [known[name][:1] if name in known else [None] for name in names])

    def state(self) -> dict[str, Any]:
        """It names no class of this package, so that any may move."""
        table = self.background
        model = interruptible(self.source.to_json) if isinstance(self.source, _core.Model) else self.source
        return {
            "version": 1,
            "model": dict(vars(model)) if isinstance(model, BlackBox) else model,
            "options": self.options,
            "background": None if table is None else (table.names, table.columns),
            "array_columns": self.array_columns,
            "ignored": self.ignored,
            "is_sparse": self.is_sparse,
            "model_name": self.model_name,
            "file_sha256": self.file_sha256,
        }

    @staticmethod
    def from_state(state: dict[str, Any]) -> Subject:
        if state["version"] != 1:
            raise Error(f"the pickle has version {state['version']}. Use a later release of explore.")
        table = None if state["background"] is None else Table(*state["background"])
        source = state["model"] if isinstance(state["model"], str) else BlackBox(**state["model"])
        subject = Subject(
            source, state["options"], table, state["array_columns"], state["ignored"], state["is_sparse"]
        )
        subject.model_name = state.get("model_name", subject.model_name)
        subject.file_sha256 = state.get("file_sha256", "")
        return subject


def read_subject(model: Any, background: Any, black_box: bool, keywords: Mapping[str, Any]) -> Subject:
    subject = subject_of(model, background, black_box, keywords)
    if not isinstance(model, str | os.PathLike):
        subject.model_name = getattr(model, "__name__", type(model).__name__)
        return subject
    path = checked_path(model)
    subject.model_name = os.fsencode(os.path.basename(path)).decode(errors="replace")
    if os.path.isfile(path):
        with open(path, "rb") as file:
            subject.file_sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return subject


def subject_of(model: Any, background: Any, black_box: bool, keywords: Mapping[str, Any]) -> Subject:
    options = OptionReader([]).read(keywords, OF_THE_DATA, "Explainer")
    picked = options.pop("background_rows", None)
    is_file = isinstance(model, str | os.PathLike)
    if is_file and black_box:
        raise Error("`black_box` is for a fitted model or a function. Leave it out for a model file.")
    if background is None:
        if not is_file:
            raise Error("a fitted model needs reference data. Give the training data as `background`.")
        return Subject(_readers.read_file(model), options).opened()

    given, _ = container_of(background, "the background")
    rows = (
        given.copy() if picked is None else given.take_rows(positions(picked, len(given), "background_rows"))
    )
    if len(rows) == 0:
        raise Error("the background has no rows. Give the training data, or a sample of it.")
    if is_file:
        return file_subject(_readers.read_file(model), rows, options).opened()

    inputs, names = _readers.inputs_of(model, given, options)
    options.pop("columns", None)
    table = table_of(rows, "the background", names)
    missing = options.get("missing", [])
    if black_box or _readers.is_plain_function(model):
        subject = Subject(read_black_box(model, inputs, names, options), options, table, names).opened()
        checked = given.take_rows(range(min(ROWS_OF_A_BLACK_BOX, len(given))))
    else:
        model = _readers.as_the_options_say(model, inputs.data, options)
        with _readers.in_place_of_a_black_box(_readers.cure_for(model)):
            fitted = _readers.read_fitted(model, inputs, names)
        options["missing"] = missing + fitted.missing_texts
        ignored = [name for name in fitted.ignored if name not in _readers.claimed_columns(options)]
        typed = with_column_types(fitted.model, inputs, names, options)
        is_xgboost = type(_readers.final_step(model)).__module__.startswith("xgboost")
        sparse = is_sparse(given.data) if is_xgboost else None
        subject = Subject(typed, options, table.without(ignored), names, ignored, sparse).opened()
        checked = given
    if checked is not given or picked is not None:
        table = table_of(checked, "the background", names)
    check_on_arrival(subject, model, inputs, table.without(subject.ignored), missing)
    return subject


def file_subject(model: _core.Model, rows: Container, options: dict[str, Any]) -> Subject:
    if rows.names() is None and "columns" not in options:
        own_names = Subject(model, options).names
        table = table_of(rows, "the background", own_names)
    else:
        table = table_of(rows, "the background")
    return Subject(with_column_types(model, rows, table.names, options), options, table, table.names)


def with_column_types(
    model: _core.Model, data: Container, names: list[str], options: dict[str, Any]
) -> _core.Model:
    """The model with the kinds that the columns' types give. A schema or an option still overrides them."""
    inputs = _core.input_columns(model, options, Table(names, [[] for _ in names]))
    kinds = data.kinds()
    place = {name: column for column, name in enumerate(names)}
    entries: list[Feature] = []
    for feature, name in zip(model.features(), inputs, strict=True):
        entry: Feature = {"name": feature["name"]}
        kind = kinds[place[name]]
        if kind == "integer" and feature["kind"] == "number":
            entry["kind"] = "integer"
        if kind == "category":
            levels = [text_of(level) for level in data.levels(place[name])]
            if takes_levels(feature, levels):
                entry["categories"] = levels
        entries.append(entry)
    return model.with_schema(json.dumps({"features": entries}))


def takes_levels(feature: Feature, levels: Sequence[str]) -> bool:
    """A number that the model reads takes levels that are numbers, and bare codes take names."""
    are_numbers = [number_in(level) is not None and level not in ("True", "False") for level in levels]
    if feature["kind"] != "category":
        return bool(levels) and all(are_numbers)
    codes = feature["categories"]
    return are_bare_codes(codes) and not any(are_numbers) and len(levels) >= len(codes)


def check_on_arrival(
    subject: Subject, model: Any, inputs: Container, table: Table, missing: list[str]
) -> None:
    """On every row of the table that the model can take. The table has the first rows of `inputs`."""
    instances = subject.study.instances(table)
    usable = np.flatnonzero(~np.isinf(instances).any(axis=1)).tolist()
    points = np.asfortranarray(instances[usable])
    if isinstance(subject.source, BlackBox):
        ours = subject.source(points)
        cure = "Its answer for a row must be the same in every call, whatever the other rows."
    else:
        ours, cure = subject.study.confidences(subject.model, points), _readers.cure_for(model)
    is_only_run = isinstance(subject.source, BlackBox)
    gives_value = not is_only_run and subject.model.gives_value()
    arrival = Arrival(model, inputs, usable, ours, cure, gives_value=gives_value, is_only_run=is_only_run)
    arrival.check(subject.options, missing)
