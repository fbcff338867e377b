"""Which reader takes a fitted object, and what the object itself predicts."""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

from .. import _core
from .._containers import Numbers, is_instance
from .._errors import Error, running_the_model
from .columns import Flow, softmax, unreadable

# By top-level package. The order matters, since XGBoost's classes also inherit scikit-learn's.
READERS = {
    "xgboost": "xgboost",
    "lightgbm": "lightgbm",
    "catboost": "catboost",
    "torch": "torch",
    "sklearn": "scikit",
}


class Reader(Protocol):
    """A module of this package."""

    def read(self, model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
        """The model, and the columns that are its inputs once its own conversions are added."""

    def confidences(self, model: Any, data: Any) -> Any:
        """The model's own, by its framework."""


def framework_of(model: Any) -> Reader | None:
    packages = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    for package, module in READERS.items():
        if package in packages:
            return importlib.import_module(f".{module}", __package__)
    return None


def is_plain_function(model: Any) -> bool:
    return callable(model) and framework_of(model) is None


def all_steps(model: Any) -> list[Any]:
    """Nested pipelines and searches, laid out flat."""
    if is_instance(model, "sklearn.pipeline", "Pipeline"):
        return [inner for _, step in model.steps for inner in all_steps(step)]
    if is_instance(model, "sklearn.frozen", "FrozenEstimator"):
        return all_steps(model.estimator)
    return all_steps(model.best_estimator_) if hasattr(model, "best_estimator_") else [model]


def steps_before(model: Any) -> list[Any]:
    return all_steps(model)[:-1]


def final_step(model: Any) -> Any:
    return all_steps(model)[-1]


def read_model(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    """A pipeline's final step, and the columns that its other steps make its inputs."""
    final = final_step(model)
    reader = framework_of(final)
    if reader is None:
        raise unreadable(final)
    for step in steps_before(model):
        from .steps import through

        flow = through(step, flow)
    return reader.read(final, flow)


def estimator_type(model: Any) -> object:
    """By scikit-learn's tags, whose form changed in 1.6."""
    if hasattr(model, "__sklearn_tags__") and not hasattr(model, "_estimator_type"):
        return model.__sklearn_tags__().estimator_type
    return getattr(model, "_estimator_type", None)


def is_regressor(model: Any) -> bool:
    return estimator_type(model) == "regressor"


def as_the_options_say(model: Any, data: Any, options: Mapping[str, Any]) -> Any:
    """A module does not say whether its lone output is a logit or a value. `regressor` and `cuts` do."""
    is_module = is_instance(model, "torch.nn", "Module")
    if is_module and (options.get("regressor") or options.get("cuts")):
        from .torch import Regressor, may_give_value

        with running_the_model("the background", "Give data as it was trained on."):
            if may_give_value(model, data):
                return Regressor(model)
    if options.get("regressor") and (is_module or estimator_type(final_step(model)) == "classifier"):
        raise Error("`regressor` is for a model with one raw output, and this is a classifier. Leave it out.")
    return model


def is_known_by_classes(model: Any) -> bool:
    """Whether its own confidences, if it has any, are not those that decide its class."""
    final = final_step(model)
    if is_instance(final, "sklearn.svm", "SVC") or is_instance(final, "sklearn.svm", "NuSVC"):
        return hasattr(final, "predict_proba") or len(final.classes_) > 2
    is_hinge = is_instance(final, "xgboost", "XGBClassifier") and final.objective == "binary:hinge"
    return is_hinge or getattr(final, "voting", None) == "hard"


def has_only_margins(model: Any) -> bool:
    return hasattr(model, "decision_function") and not hasattr(model, "predict_proba")


def own_values(model: Any, data: Any, place: str) -> Numbers:
    """A regressor's. A booster, a module or a classifier gives a raw score as it would a confidence."""
    reader = framework_of(model)
    with running_the_model(place, "Mend that, or give data as it was trained on."):
        if is_instance(final_step(model), "xgboost", "XGBClassifier"):
            given = model.predict_proba(data)[:, 1]
        elif reader is None or hasattr(model, "get_params"):
            given = model.predict(data)
        else:
            given = reader.confidences(model, data)
    return np.asarray(given, dtype=float).reshape(data.shape[0], -1)


def own_confidences(model: Any, data: Any, place: str) -> Numbers:
    """A row for each instance and a column for each class. One value stands for the second of two classes."""
    with running_the_model(place, "Mend that, or give data as it was trained on."):
        if hasattr(model, "predict_proba"):
            given = model.predict_proba(data)
        elif hasattr(model, "decision_function"):
            given = softmax(model.decision_function(data))
        elif reader := framework_of(model):
            given = reader.confidences(model, data)
        else:
            given = model(data)
    try:
        values = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        values = np.empty(())
    if values.ndim not in (1, 2) or len(values) != data.shape[0] or values.size == 0:
        raise Error(
            f"for {data.shape[0]} rows, the model returns {given!r:.60}. It must return a row of confidences "
            "for each, as predict_proba does, or of two classes the confidence in the second."
        )
    values = values.reshape(len(values), -1)
    return np.hstack([1 - values, values]) if values.shape[1] == 1 else values
