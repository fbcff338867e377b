"""Regressors of scikit-learn, XGBoost and LightGBM, and CatBoost's through ONNX."""

from functools import partial
from pathlib import Path
from typing import Any

import catboost
import lightgbm
import onnxmltools
import xgboost
from awkward_tables import KINDS, NUMERIC, Table
from boosting_recipes import SMALL_CATBOOST, Settings, saved_lightgbm, saved_xgboost, typed
from numpy.random import Generator
from onnxmltools.convert.common.data_types import FloatTensorType
from scikit_recipes import exportable, exported, preprocessor, seeded
from sklearn import ensemble, linear_model, neural_network, svm, tree
from sklearn.pipeline import make_pipeline
from subject import Recipe, Subject, onnx_thresholds, pick, regressor

SMALL: Settings = {"n_estimators": 5, "max_depth": 3, "learning_rate": 0.4, "n_jobs": 1}


def in_pipeline(estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    model = make_pipeline(preprocessor(table, random, imputes=True), seeded(estimator, random))
    subject = exported(model.fit(exportable(table.train), table.values), table, folder)
    return regressor(subject.file, lambda rows: model.predict(exportable(rows)), table, subject.thresholds)


def xgboost_file(settings: Settings, table: Table, folder: Path, random: Generator) -> Subject:
    model = xgboost.XGBRegressor(**SMALL | settings, enable_categorical=bool(table.categories))
    model.fit(typed(table, table.train), table.values / table.values.max())
    file, thresholds = saved_xgboost(model, folder)
    file = file.with_suffix(pick(random, ".json", ".ubj"))
    model.save_model(file)
    return regressor(file, lambda rows: model.predict(typed(table, rows)), table, thresholds)


def lightgbm_file(settings: Settings, table: Table, folder: Path, random: Generator) -> Subject:
    model = lightgbm.LGBMRegressor(**SMALL | settings, verbose=-1).fit(
        typed(table, table.train), table.values
    )
    dump, thresholds = saved_lightgbm(model.booster_.dump_model(), folder)
    model.booster_.save_model(folder / "model.txt")
    file = pick(random, dump, folder / "model.txt")
    return regressor(file, lambda rows: model.predict(typed(table, rows)), table, thresholds)


def through_onnx(estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    file = folder / "model.onnx"
    model = seeded(estimator, random).fit(table.train.to_numpy("float32"), table.values)
    if isinstance(model, catboost.CatBoostRegressor):
        model.save_model(str(file), format="onnx")
    else:
        is_xgboost = isinstance(model, xgboost.XGBRegressor)
        convert = onnxmltools.convert_xgboost if is_xgboost else onnxmltools.convert_lightgbm
        inputs = [("X", FloatTensorType([None, table.train.shape[1]]))]
        file.write_bytes(convert(model, initial_types=inputs).SerializeToString())
    return regressor(file, lambda rows: model.predict(rows.to_numpy("float32")), table, onnx_thresholds(file))


def squared_error(truth: Any, predicted: Any) -> tuple[Any, Any]:
    """As a custom objective: its gradient and its curvature."""
    return predicted - truth, 0 * truth + 1


FOREST = ensemble.RandomForestRegressor(5, max_depth=4)
SCIKIT = {
    "ridge": linear_model.Ridge(),
    "Poisson": linear_model.PoissonRegressor(alpha=0.01),
    "MLP": neural_network.MLPRegressor(hidden_layer_sizes=(5,), learning_rate_init=0.05, max_iter=25),
    "forest": FOREST,
    "boosting": ensemble.GradientBoostingRegressor(n_estimators=6, learning_rate=0.4),
    "histogram boosting": ensemble.HistGradientBoostingRegressor(max_iter=5, learning_rate=0.4),
    "bagging": ensemble.BaggingRegressor(tree.DecisionTreeRegressor(max_depth=3), 3),
    "voting": ensemble.VotingRegressor([("line", linear_model.Ridge()), ("forest", FOREST)]),
    "SVR": svm.SVR(),
    "linear SVR": svm.SVR(kernel="linear"),
}
XGBOOST: dict[str, Settings] = {
    name: {"objective": name}
    for name in (
        "reg:squarederror",
        "reg:absoluteerror",
        "reg:logistic",
        "reg:gamma",
        "reg:tweedie",
        "count:poisson",
        "survival:cox",
        "binary:logitraw",
    )
} | {"quantile": {"objective": "reg:quantileerror", "quantile_alpha": 0.8}}
LIGHTGBM: dict[str, Settings] = {
    name: {"objective": name} for name in ("regression", "huber", "quantile", "poisson", "gamma", "tweedie")
}
LIGHTGBM |= {"square root": {"reg_sqrt": True}, "custom": {"objective": squared_error}}
EXPORTED = {
    "XGBoost": xgboost.XGBRegressor(**SMALL),
    "XGBoost Poisson": xgboost.XGBRegressor(**SMALL, objective="count:poisson"),
    "LightGBM": lightgbm.LGBMRegressor(**SMALL, verbose=-1),
    "LightGBM Poisson": lightgbm.LGBMRegressor(**SMALL, verbose=-1, objective="poisson"),
    "CatBoost": catboost.CatBoostRegressor(**SMALL_CATBOOST),
    "CatBoost Poisson": catboost.CatBoostRegressor(**SMALL_CATBOOST, loss_function="Poisson"),
}
ALL = list(KINDS)
NUMBERS = list(NUMERIC)

RECIPES = [
    *(Recipe(f"regressor {name}", partial(in_pipeline, model), ALL, 2) for name, model in SCIKIT.items()),
    *(
        Recipe(f"regressor XGBoost {name}", partial(xgboost_file, given), ALL, 2)
        for name, given in XGBOOST.items()
    ),
    Recipe("regressor XGBoost linear", partial(xgboost_file, {"booster": "gblinear"}), NUMBERS, 2),
    *(
        Recipe(f"regressor LightGBM {name}", partial(lightgbm_file, given), ALL, 2)
        for name, given in LIGHTGBM.items()
    ),
    *(
        Recipe(f"regressor ONNX {name}", partial(through_onnx, model), NUMBERS, 2)
        for name, model in EXPORTED.items()
    ),
]
