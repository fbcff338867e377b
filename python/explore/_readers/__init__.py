"""Reads fitted objects from their own arrays. A framework is imported only when its model is given."""

from __future__ import annotations

import json
import os
import sys
import warnings
from typing import Any

from .. import _core
from .._cells import text_of
from .._containers import Container
from .._errors import Error, running_the_model, type_name
from .._model_file import parse
from .._options import checked_path
from .._running import interruptible
from .._tables import listed
from .assembly import Fitted, assemble
from .columns import BLACK_BOX_CURE, Flow, in_place_of_a_black_box
from .frameworks import (
    as_the_options_say,
    final_step,
    framework_of,
    has_only_margins,
    is_known_by_classes,
    is_plain_function,
    is_regressor,
    own_confidences,
    own_values,
    read_model,
)

__all__ = [
    "as_the_options_say",
    "claimed_columns",
    "cure_for",
    "final_step",
    "has_only_margins",
    "in_place_of_a_black_box",
    "inputs_of",
    "is_known_by_classes",
    "is_plain_function",
    "own_confidences",
    "own_values",
    "read_file",
    "read_fitted",
]

# These go through each step, to show the type and the container that the next one gets.
SAMPLE_ROWS = 32


def read_file(path: Any) -> _core.Model:
    return interruptible(lambda: _core.Model.read(os.fsencode(checked_path(path))))


def cure_for(model: Any) -> str:
    """What is left to do if the model cannot be read."""
    if not is_regressor(final_step(model)):
        return BLACK_BOX_CURE
    return "For estimates, give a function from rows to 1 where the value is in a band, and 0 elsewhere."


def read_fitted(model: Any, inputs: Container, names: list[str]) -> Fitted:
    """`inputs` has just the columns that the model is given, and `names` their names."""
    # CatBoost keeps only hashes of its categories, and names those that it is shown.
    rows = len(inputs) if "catboost" in sys.modules else min(SAMPLE_ROWS, len(inputs))
    flow = Flow.of(inputs, inputs.take_rows(range(rows)).data)
    with running_the_model("the background", "Give data as it was trained on."), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The steps are also run on probes, which have no names.
        inner, flow = read_model(model, flow)
    if is_regressor(final_step(model)) and not inner.gives_value():
        inner = with_confidence_as_value(inner)
    classes = None if inner.gives_value() else getattr(final_step(model), "classes_", None)
    return assemble(
        inner, flow, inputs, names, [] if classes is None else [text_of(name) for name in classes]
    )


def with_confidence_as_value(model: _core.Model) -> _core.Model:
    """For a regressor that was trained with a classifier's loss, which is all that its booster records."""
    document = json.loads(model.to_json())
    document.pop("classes", None)
    return parse(json.dumps(document | {"version": 3, "link": "logit_value"}))


def claimed_columns(options: dict[str, Any]) -> list[str]:
    """Those that an option names for another use than as an input."""
    return [options[key] for key in ("label", "id") if key in options] + list(
        options.get("check_against", [])
    )


def inputs_of(model: Any, data: Container, options: dict[str, Any]) -> tuple[Container, list[str]]:
    """The columns that the model is given, in its order, and their names."""
    check_is_fitted(model)
    wanted = options.get("columns") or trained_names(model)
    names = data.names()
    if names is None:
        width = len(data.kinds())
        if wanted and len(wanted) != width:
            raise Error(
                f"the background has {width} columns without names, but the model takes {len(wanted)}: "
                f"{listed(wanted)}. Give those, in that order."
            )
        return data, wanted or [f"x{column}" for column in range(width)]

    # LightGBM writes an underscore for each space.
    place = {name.replace(" ", "_"): column for column, name in enumerate(names)}
    place |= {name: column for column, name in enumerate(names)}
    wanted = wanted or [name for name in names if name not in claimed_columns(options)]
    if lacking := [repr(name) for name in wanted if name not in place]:
        raise Error(
            f"the background has no column {listed(lacking)}. Its columns are {listed(names)}. "
            "Give the data as the model was trained on it."
        )
    if "" in wanted:
        raise Error("the model reads a column without a name. Name it, and train the model again.")
    picked = [place[name] for name in wanted]
    if len(set(picked)) < len(picked) or any(names.count(names[column]) > 1 for column in picked):
        raise Error("the background has two columns of one name. Keep one, or rename the other.")
    return data if picked == list(range(len(names))) else data.take_columns(picked), [
        names[c] for c in picked
    ]


def trained_names(model: Any) -> list[str]:
    """Empty where the model has none, or only those that a framework makes up for an array."""
    names = getattr(model, "feature_names_in_", getattr(model, "feature_names_", None))
    if names is None:
        names = (
            model.feature_name() if hasattr(model, "feature_name") else getattr(model, "feature_names", None)
        )
    texts = [] if names is None else [text_of(name) for name in names]
    is_made_up = any(texts == [f"{stem}{i}" for i in range(len(texts))] for stem in ("Column_", "f", ""))
    return [] if is_made_up else texts


def check_is_fitted(model: Any) -> None:
    if isinstance(model, type):
        raise Error(f"the model is the class {model.__name__}. Give an instance of it that is fitted.")
    final = final_step(model)
    if framework_of(final) is None and not callable(model) and not hasattr(model, "predict_proba"):
        raise Error(
            f"the model has the type {type_name(model)}. Give a fitted model, a function from rows to "
            "confidences, or the path of a model file, and then the data."
        )
    if type(final).__module__.startswith("catboost"):
        if not final.is_fitted():
            raise Error(f"the model's {type_name(final)} is not fitted. Call fit first.")
    elif hasattr(final, "__sklearn_tags__") or hasattr(final, "_estimator_type"):
        from .scikit import check_estimator

        check_estimator(final)
