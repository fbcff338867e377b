"""XGBoost's estimators and boosters, by way of its own JSON, which the library reads."""

from __future__ import annotations

import json
import math
from dataclasses import replace
from typing import Any

import xgboost

from .. import _core
from .._cells import text_of
from .._containers import PandasFrame, is_instance, is_sparse
from .columns import REFUSED, Column, Encoding, Flow, parse_own_file, softmax


def confidences(booster: Any, data: Any) -> Any:
    matrix = xgboost.DMatrix(data, enable_categorical=True)
    objective = json.loads(booster.save_config())["learner"]["objective"]["name"]
    gives_classes = objective in ("multi:softmax", "binary:hinge")
    given = booster.predict(matrix, output_margin=gives_classes, validate_features=False)
    return softmax(given) if gives_classes else given


def with_codes_of_the_frame(flow: Flow, columns: list[Column]) -> Flow:
    """Before version 3.1, XGBoost keeps no names of categories and reads their codes in the frame."""
    frame = PandasFrame(flow.sample)
    for c, kind in enumerate(frame.kinds()):
        if kind == "category":
            levels = tuple(map(text_of, frame.levels(c)))
            columns[c] = replace(columns[c], encoding=Encoding.by_position(levels, REFUSED))
    return replace(flow, columns=list(columns))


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
    text = booster.save_raw("json").decode()
    if '"enc":[{' not in text and is_instance(flow.sample, "pandas", "DataFrame"):
        flow = with_codes_of_the_frame(flow, flow.unmixed(model))
    return parse_own_file(model, text), flow
