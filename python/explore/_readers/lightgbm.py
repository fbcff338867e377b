"""LightGBM's estimators and boosters, by way of its own dump, which the library reads."""

from __future__ import annotations

import json
import re
from typing import Any

from .. import _core
from .._containers import PandasFrame, is_instance
from .columns import Flow, parse_own_file


def confidences(booster: Any, data: Any) -> Any:
    return booster.predict(data)


def read(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    flow.unmixed(model)
    dump = getattr(model, "booster_", model).dump_model()  # Up to the best round, as it predicts.
    if is_instance(flow.sample, "pandas", "DataFrame"):
        # The dump lists the levels of each category, but not whose they are.
        kinds = PandasFrame(flow.sample).kinds()
        columns = [
            name for name, kind in zip(dump["feature_names"], kinds, strict=False) if kind == "category"
        ]
        if len(columns) == len(dump["pandas_categorical"] or []):
            dump["category_columns"] = columns
    return parse_own_file(model, json.dumps(dump)), flow


def raw_score_per_score(model: Any) -> float:
    """Its raw score is a plain sum: neither averaged over a forest, nor scaled by its sigmoid's slope."""
    dump = model.booster_.dump_model()
    rounds = len(dump["tree_info"]) / dump["num_tree_per_iteration"] if dump["average_output"] else 1
    slope = re.search(r"sigmoid:(\S+)", dump.get("objective", ""))
    return rounds / (float(slope[1]) if slope else 1)
