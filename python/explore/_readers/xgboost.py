"""XGBoost's estimators and boosters, by way of its own JSON, which the library reads."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from typing import Any

import xgboost

from .. import _core
from .._containers import is_sparse
from .._errors import Error, type_name
from .columns import BLACK_BOX_CURE, Flow, softmax


def confidences(booster: Any, data: Any) -> Any:
    matrix = xgboost.DMatrix(data, enable_categorical=True)
    objective = json.loads(booster.save_config())["learner"]["objective"]["name"]
    gives_classes = objective in ("multi:softmax", "binary:hinge")
    given = booster.predict(matrix, output_margin=gives_classes, validate_features=False)
    return softmax(given) if gives_classes else given


def read(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    flow.unmixed(model)
    is_estimator = hasattr(model, "get_booster")
    booster = (model.get_booster() if is_estimator else model).copy()
    missing = model.missing if is_estimator and model.missing is not None else math.nan
    if is_sparse(flow.sample):
        # The zeros that a sparse matrix leaves out go where a missing value does, but they stay values.
        missing = 0
        flow = replace(flow, keeps_markers=False)
    if not is_estimator:
        booster.set_attr(best_iteration=None)  # A booster predicts with all its rounds.
    # The library finds the missing value where XGBoost 1.7 saves it, and then heeds the best round too.
    booster.set_attr(scikit_learn=json.dumps({} if math.isnan(missing) else {"missing": float(missing)}))
    try:
        return _core.Model.parse(booster.save_raw("json").decode()), flow
    except Error as error:
        raise Error(f"the model's {type_name(model)}: {error} {BLACK_BOX_CURE}") from None
