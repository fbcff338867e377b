"""CatBoost's models, by way of its own JSON, which the library reads."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path
from typing import Any

import catboost
import numpy as np

from .. import _core
from .._cells import text_of
from .._tables import container_of
from .columns import Flow, parse_own_file, unreadable


def confidences(model: Any, data: Any) -> Any:
    return model.predict(data, prediction_type="Probability")


def name_of(level: object) -> str:
    """As CatBoost hashes it."""
    return text_of(int(level) if isinstance(level, bool | np.bool_) else level)


def read(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    """The model keeps only hashes of its categories. The flow's sample, which has every row, names them."""
    flow.unmixed(model)
    if model.get_text_feature_indices() or model.get_embedding_feature_indices():
        raise unreadable(model, "has text or embedding features", "Train it on numbers and categories.")
    categories = model.get_cat_feature_indices()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        pool = catboost.Pool(flow.sample, cat_features=categories) if categories else None
        model.save_model(str(path), format="json", pool=pool)
        saved = json.loads(path.read_text(encoding="utf-8"))
    rows = container_of(flow.sample, "the background")[0]
    for feature in saved["features_info"].get("categorical_features", []):
        feature["categories"] = sorted(set(map(name_of, rows.values(feature["flat_feature_index"]))))
    return parse_own_file(model, json.dumps(saved)), flow
