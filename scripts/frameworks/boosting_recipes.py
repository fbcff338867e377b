"""XGBoost, LightGBM and CatBoost, as classifiers: in the first two's own files, and through ONNX."""

import json
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import catboost
import lightgbm
import numpy as np
import onnxmltools
import pandas as pd
import scipy.sparse
import skl2onnx
import xgboost
from awkward_tables import KINDS, NUMERIC, SENTINEL, Table
from numpy.random import Generator
from onnxmltools.convert.common.data_types import FloatTensorType
from onnxmltools.convert.lightgbm.operator_converters.LightGbm import convert_lightgbm
from onnxmltools.convert.xgboost.operator_converters.XGBoost import convert_xgboost
from scikit_recipes import exportable, exported, preprocessor
from skl2onnx.common.shape_calculator import calculate_linear_classifier_output_shapes
from sklearn.pipeline import make_pipeline
from subject import Recipe, Subject, from_estimator, onnx_thresholds, pick

Settings = dict[str, Any]

SMALL_CATBOOST: Settings = {
    "iterations": 5,
    "depth": 3,
    "learning_rate": 0.4,
    "verbose": False,
    "thread_count": 1,
    "allow_writing_files": False,
}


def typed(table: Table, rows: pd.DataFrame) -> pd.DataFrame:
    """With pandas' category type, and the levels of training."""
    return rows.astype({name: table.train[name].astype("category").dtype for name in table.categories})


def new_xgboost(settings: Settings) -> Any:
    defaults = {"n_estimators": 5, "max_depth": 3, "learning_rate": 0.4, "n_jobs": 1}
    return xgboost.XGBClassifier(**defaults | settings)


def new_lightgbm(settings: Settings, classes: int) -> Any:
    defaults = {"n_estimators": 5, "num_leaves": 6, "learning_rate": 0.4, "n_jobs": 1, "verbose": -1}
    small_groups = {"min_data_per_group": 5, "cat_smooth": 1}
    count = {"num_class": classes} if settings.get("objective", "").startswith("multi") else {}
    return lightgbm.LGBMClassifier(**defaults | small_groups | count | settings)


def saved_xgboost(model: Any, folder: Path) -> tuple[Path, list[float]]:
    file = folder / "model.json"
    model.save_model(file)
    lists = re.findall(r'"split_conditions":(\[.*?\])', file.read_text())
    return file, [value for text in lists for value in json.loads(text)]


def xgboost_json(settings: Settings, table: Table, folder: Path, _: Generator) -> Subject:
    model = new_xgboost(settings | {"enable_categorical": bool(table.categories)})
    train = typed(table, table.train)
    # Labels that are partly wrong make it stop early.
    held_out = (train[:80], np.concatenate([table.labels[:50], table.labels[100:130]]))
    model.fit(train, table.labels, eval_set=[held_out], verbose=False)
    file, thresholds = saved_xgboost(model, folder)
    options = [f"--missing={settings['missing']}"] if "missing" in settings else []
    return Subject(file, lambda rows: from_estimator(model, typed(table, rows)), options, thresholds)


def xgboost_binary(table: Table, folder: Path, random: Generator) -> Subject:
    subject = xgboost_json({}, table, folder, random)
    xgboost.Booster(model_file=subject.file).save_model(folder / "model.ubj")
    return replace(subject, file=folder / "model.ubj")


def xgboost_unnamed(table: Table, folder: Path, random: Generator) -> Subject:
    """As versions before 3.1 save it, without the names of categories. A schema gives them."""
    subject = xgboost_json({}, table, folder, random)
    saved = json.loads(subject.file.read_text())
    del saved["learner"]["gradient_booster"]["model"]["cats"]
    subject.file.write_text(json.dumps(saved))
    train = typed(table, table.train)
    features = [
        {"name": name, "categories": train[name].cat.categories.tolist()} for name in table.categories
    ]
    schema = folder / "schema.json"
    schema.write_text(json.dumps({"features": features}))
    return replace(subject, options=[f"--schema={schema}"])


def xgboost_codes(table: Table, folder: Path, _: Generator) -> Subject:
    model = new_xgboost({"feature_types": ["q", "c"], "enable_categorical": True})
    file, thresholds = saved_xgboost(model.fit(table.train.to_numpy(float), table.labels), folder)
    return Subject(file, lambda rows: from_estimator(model, rows.to_numpy(float)), [], thresholds)


def xgboost_sparse(table: Table, folder: Path, _: Generator) -> Subject:
    def sparse(rows: pd.DataFrame) -> Any:
        return scipy.sparse.csr_matrix(rows.to_numpy("float32"))

    model = new_xgboost({}).fit(sparse(table.train), table.labels)
    file, thresholds = saved_xgboost(model, folder)
    return Subject(file, lambda rows: from_estimator(model, sparse(rows)), ["--missing=0"], thresholds)


def saved_lightgbm(dump: Settings, folder: Path) -> tuple[Path, list[float]]:
    file = folder / "model.json"
    file.write_text(json.dumps(dump))
    return file, [float(text) for text in re.findall(r'"threshold": ([-\d][^,]*)', file.read_text())]


def lightgbm_json(
    settings: Settings, table: Table, folder: Path, _: Generator, cured: bool = False
) -> Subject:
    train = typed(table, table.train)
    model = new_lightgbm(settings, table.classes).fit(train, table.labels)
    dump = model.booster_.dump_model()
    if cured:
        dump["category_columns"] = list(train.select_dtypes("category"))
    file, thresholds = saved_lightgbm(dump, folder)
    return Subject(file, lambda rows: from_estimator(model, typed(table, rows)), [], thresholds)


def lightgbm_text(settings: Settings, table: Table, folder: Path, random: Generator) -> Subject:
    model = new_lightgbm(settings, table.classes).fit(typed(table, table.train), table.labels)
    thresholds = saved_lightgbm(model.booster_.dump_model(), folder)[1]
    file = folder / "model.txt"
    file.write_text(model.booster_.model_to_string(), encoding="utf-8", newline=pick(random, "\n", "\r\n"))
    return Subject(file, lambda rows: from_estimator(model, typed(table, rows)), [], thresholds)


def lightgbm_codes(table: Table, folder: Path, _: Generator) -> Subject:
    model = new_lightgbm({}, table.classes)
    model.fit(table.train.to_numpy(float), table.labels, categorical_feature=[1])
    file, thresholds = saved_lightgbm(model.booster_.dump_model(), folder)
    return Subject(file, lambda rows: from_estimator(model, rows.to_numpy(float)), [], thresholds)


def through_onnx(library: str, settings: Settings, table: Table, folder: Path, _: Generator) -> Subject:
    file = folder / "model.onnx"
    train = table.train.to_numpy("float32")
    inputs = [("X", FloatTensorType([None, train.shape[1]]))]
    if library == "XGBoost":
        model = new_xgboost(settings).fit(train, table.labels)
        file.write_bytes(onnxmltools.convert_xgboost(model, initial_types=inputs).SerializeToString())
    elif library == "LightGBM":
        model = new_lightgbm(settings, table.classes).fit(train, table.labels)
        file.write_bytes(onnxmltools.convert_lightgbm(model, initial_types=inputs).SerializeToString())
    else:
        model = catboost.CatBoostClassifier(**SMALL_CATBOOST | settings)
        model.fit(train, table.labels).save_model(str(file), format="onnx")
    return Subject(
        file, lambda rows: from_estimator(model, rows.to_numpy("float32")), [], onnx_thresholds(file)
    )


def in_pipeline(
    library: str, settings: Settings, table: Table, folder: Path, random: Generator, sparse: bool = False
) -> Subject:
    booster = new_xgboost(settings) if library == "XGBoost" else new_lightgbm(settings, table.classes)
    skl2onnx.update_registered_converter(
        type(booster),
        library,
        calculate_linear_classifier_output_shapes,
        convert_xgboost if library == "XGBoost" else convert_lightgbm,
        options={"nocl": [True, False], "zipmap": [True, False, "columns"]},
    )
    columns = preprocessor(table, random, imputes=False).set_params(sparse_threshold=1 if sparse else 0)
    model = make_pipeline(columns, booster)
    model.fit(exportable(table.train), table.labels)
    return exported(model, table, folder, target_opset={"": 17, "ai.onnx.ml": 3})


XGBOOST: dict[str, Settings] = {
    "dart": {"booster": "dart", "rate_drop": 0.3},
    "forest": {"num_parallel_tree": 3, "subsample": 0.7},
    "monotone": {"monotone_constraints": "(1,-1)", "max_depth": 6},
    "partitions": {"max_cat_to_onehot": 1},
    "pruned": {"gamma": 4, "tree_method": "approx"},
    "base score": {"base_score": 0.2},
    "early stopping": {"n_estimators": 30, "early_stopping_rounds": 2},
}
LIGHTGBM: dict[str, Settings] = {
    "dart": {"boosting_type": "dart"},
    "forest": {"boosting_type": "rf", "subsample": 0.7, "subsample_freq": 1},
    "one against the rest": {"objective": "multiclassova"},
    "sigmoid": {"sigmoid": 0.6},
    "zero as missing": {"zero_as_missing": True},
    "without missing": {"use_missing": False},
    "partitions": {"max_cat_to_onehot": 1},
}
CATBOOST: dict[str, Settings] = {
    "default": {},
    "missing as highest": {"nan_mode": "Max"},
    "softmax": {"loss_function": "MultiClass"},
    "one against the rest": {"loss_function": "MultiClassOneVsAll"},
}
ALL = list(KINDS)
NUMBERS = list(NUMERIC)
ORDERED = [kind for kind in KINDS if kind.startswith("ordered")]

RECIPES = [
    Recipe("XGBoost", partial(xgboost_json, {}), ALL, len(ALL)),
    *(Recipe(f"XGBoost {name}", partial(xgboost_json, given), ALL, 4) for name, given in XGBOOST.items()),
    Recipe("XGBoost UBJSON", xgboost_binary, ALL, 8),
    Recipe("XGBoost monotone with gaps", partial(xgboost_json, XGBOOST["monotone"]), ["gaps"], 1),
    Recipe("XGBoost exact", partial(xgboost_json, {"tree_method": "exact"}), NUMBERS, 4),
    Recipe("XGBoost linear", partial(xgboost_json, {"booster": "gblinear"}), NUMBERS, 4),
    Recipe("XGBoost hinge", partial(xgboost_json, {"objective": "binary:hinge"}), NUMBERS, 2, (2,)),
    Recipe("XGBoost softmax", partial(xgboost_json, {"objective": "multi:softmax"}), NUMBERS, 2, (3,)),
    Recipe("XGBoost missing=-999", partial(xgboost_json, {"missing": SENTINEL}), ["sentinel"], 1),
    Recipe("XGBoost missing=0", partial(xgboost_json, {"missing": 0}), ["sparse", "whole", "signs"], 3),
    Recipe("XGBoost sparse", xgboost_sparse, ["sparse", "flags", "signs"], 3),
    Recipe("XGBoost without names", xgboost_unnamed, ["levels", "rare", "ordered", "numbered"], 4),
    Recipe("XGBoost codes", xgboost_codes, ["rare code"], 1),
    Recipe("XGBoost ONNX", partial(through_onnx, "XGBoost", {}), NUMBERS, len(NUMBERS)),
    Recipe(
        "XGBoost ONNX hinge",
        partial(through_onnx, "XGBoost", {"objective": "binary:hinge"}),
        NUMBERS,
        3,
        (2,),
    ),
    Recipe("XGBoost pipeline", partial(in_pipeline, "XGBoost", {}), ALL, 8),
    Recipe("XGBoost pipeline of stumps", partial(in_pipeline, "XGBoost", {"max_depth": 1}), ["gaps"], 1),
    Recipe(
        "XGBoost sparse pipeline", partial(in_pipeline, "XGBoost", {}, sparse=True), ["levels", "digits"], 2
    ),
    Recipe("LightGBM", partial(lightgbm_json, {}), ALL, len(ALL)),
    *(Recipe(f"LightGBM {name}", partial(lightgbm_json, given), ALL, 4) for name, given in LIGHTGBM.items()),
    Recipe("LightGBM text", partial(lightgbm_text, {}), ALL, len(ALL)),
    *(
        Recipe(f"LightGBM text {name}", partial(lightgbm_text, given), ALL, 1)
        for name, given in LIGHTGBM.items()
    ),
    Recipe("LightGBM zeros", partial(lightgbm_json, LIGHTGBM["zero as missing"]), ["sparse", "signs"], 2),
    Recipe("LightGBM named columns", partial(lightgbm_json, {}, cured=True), [*ORDERED, "unused"], 4),
    Recipe("LightGBM codes", lightgbm_codes, ["rare code", "whole"], 2),
    Recipe("LightGBM ONNX", partial(through_onnx, "LightGBM", {}), NUMBERS, len(NUMBERS)),
    *(
        Recipe(f"LightGBM ONNX {name}", partial(through_onnx, "LightGBM", given), NUMBERS, 1)
        for name, given in LIGHTGBM.items()
    ),
    Recipe("LightGBM pipeline", partial(in_pipeline, "LightGBM", {}), ALL, 8),
    *(
        Recipe(f"CatBoost {name}", partial(through_onnx, "CatBoost", given), NUMBERS, 5)
        for name, given in CATBOOST.items()
    ),
    Recipe(
        "CatBoost bias", partial(through_onnx, "CatBoost", {"boost_from_average": True}), NUMBERS, 2, (2,)
    ),
]
