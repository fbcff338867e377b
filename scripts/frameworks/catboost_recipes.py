"""CatBoost's own JSON, with its categories."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import catboost
import pandas as pd
from awkward_tables import CATEGORICAL, KINDS, NUMERIC, Table
from boosting_recipes import CATBOOST, SMALL_CATBOOST, Settings
from numpy.random import Generator
from subject import Recipe, Subject, from_estimator, regressor


def as_text(table: Table, rows: pd.DataFrame) -> pd.DataFrame:
    """CatBoost takes no missing category, so its users make a text of it."""
    return rows.assign(
        **{name: rows[name].astype(object).fillna("nan").astype(str) for name in table.categories}
    )


def saved(model: Any, targets: Any, table: Table, folder: Path) -> tuple[Path, list[float]]:
    file = folder / "model.json"
    pool = catboost.Pool(as_text(table, table.train), targets, cat_features=table.categories)
    model.fit(pool).save_model(str(file), format="json", pool=pool)
    numbers = json.loads(file.read_text())["features_info"]["float_features"]
    return file, [border for feature in numbers for border in feature["borders"] or []][:40]


def classifier(settings: Settings, table: Table, folder: Path, _: Generator) -> Subject:
    model = catboost.CatBoostClassifier(**SMALL_CATBOOST | settings)
    file, borders = saved(model, table.labels, table, folder)
    return Subject(file, lambda rows: from_estimator(model, as_text(table, rows)), [], borders)


def of_values(loss: str, table: Table, folder: Path, _: Generator) -> Subject:
    model = catboost.CatBoostRegressor(**SMALL_CATBOOST, loss_function=loss)
    file, borders = saved(model, table.values, table, folder)
    return regressor(file, lambda rows: model.predict(as_text(table, rows)), table, borders)


SETTINGS: dict[str, Settings] = CATBOOST | {
    "depthwise": {"grow_policy": "Depthwise"},
    "lossguide": {"grow_policy": "Lossguide"},
    "one-hot": {"one_hot_max_size": 10},
}
# CatBoost combines features only from 200 trees on.
COMBINING: Settings = {"iterations": 200, "learning_rate": 0.03}
LOSSES = ["RMSE", "MAE", "Quantile:alpha=0.8", "Poisson", "Tweedie:variance_power=1.5"]
ALL = list(KINDS)

RECIPES = [
    Recipe("CatBoost JSON", partial(classifier, {}), ALL, len(ALL)),
    *(
        Recipe(f"CatBoost JSON {name}", partial(classifier, given), ALL, 3)
        for name, given in SETTINGS.items()
    ),
    Recipe(
        "CatBoost JSON cross-entropy",
        partial(classifier, {"loss_function": "CrossEntropy"}),
        list(NUMERIC),
        1,
        (2,),
    ),
    Recipe("CatBoost JSON combinations", partial(classifier, COMBINING), list(CATEGORICAL), 5),
    Recipe(
        "CatBoost JSON without combinations",
        partial(classifier, COMBINING | {"max_ctr_complexity": 1}),
        ["levels"],
        1,
    ),
    *(Recipe(f"regressor CatBoost {loss}", partial(of_values, loss), ALL, 2) for loss in LOSSES),
]
