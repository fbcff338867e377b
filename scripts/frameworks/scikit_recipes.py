"""scikit-learn's classifiers behind their usual preprocessing, exported by skl2onnx."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import skl2onnx
from awkward_tables import CATEGORICAL, KINDS, NUMERIC, Table
from numpy.random import Generator
from skl2onnx.common._registration import get_converter
from sklearn import discriminant_analysis, ensemble, linear_model, neural_network, preprocessing, svm, tree
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from subject import Recipe, Subject, from_estimator, onnx_thresholds, pick

# skl2onnx 1.20 otherwise fails on a pipeline that ends in LinearSVC.
get_converter("SklearnLinearSVC").get_allowed_options()["zipmap"] = [True, False]


def exportable(rows: pd.DataFrame) -> pd.DataFrame:
    """The types that skl2onnx takes in every step."""
    rows = rows.astype({name: "float32" for name in rows.select_dtypes(["number", "bool"])})
    return rows.astype({name: str for name in rows.select_dtypes("category")})


def preprocessor(table: Table, random: Generator, imputes: bool) -> Any:
    scalers = (preprocessing.StandardScaler, preprocessing.MinMaxScaler, preprocessing.RobustScaler)
    steps = [pick(random, preprocessing.MaxAbsScaler, *scalers)()]
    if imputes and table.train[table.numbers].isna().any(axis=None):
        steps.insert(0, SimpleImputer(strategy=pick(random, "mean", "median", "constant")))
    encoder = pick(
        random,
        preprocessing.OneHotEncoder(),
        preprocessing.OneHotEncoder(handle_unknown="ignore"),
        preprocessing.OneHotEncoder(drop=pick(random, "first", "if_binary")),
        preprocessing.OneHotEncoder(min_frequency=15, handle_unknown="infrequent_if_exist"),
        preprocessing.OrdinalEncoder(encoded_missing_value=-1),
        preprocessing.OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=-2, encoded_missing_value=-1
        ),
    )
    return make_column_transformer(
        (make_pipeline(*steps), table.numbers), (encoder, table.categories), sparse_threshold=0
    )


def exported(model: Any, table: Table, folder: Path, **settings: Any) -> Subject:
    file = folder / "model.onnx"
    file.write_bytes(skl2onnx.to_onnx(model, exportable(table.train)[:1], **settings).SerializeToString())
    return Subject(file, lambda rows: from_estimator(model, exportable(rows)), [], onnx_thresholds(file))


def exported_as_typed(model: Any, table: Table, folder: Path) -> Subject:
    file = folder / "model.onnx"
    file.write_bytes(skl2onnx.to_onnx(model, table.train[:1]).SerializeToString())
    return Subject(file, partial(from_estimator, model))


def seeded(estimator: Any, random: Generator) -> Any:
    estimator = clone(estimator)
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=int(random.integers(1000)))
    return estimator


def in_pipeline(estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    model = make_pipeline(preprocessor(table, random, imputes=True), seeded(estimator, random))
    names = pick(random, np.arange(4), np.array([-1, 1, 5, 20]), np.array(["bad", "fair", "good", "top"]))
    model.fit(exportable(table.train), names[table.labels])
    return exported(model, table, folder)


def on_array(estimator: Any, dtype: str, table: Table, folder: Path, random: Generator) -> Subject:
    model = seeded(estimator, random).fit(table.train.to_numpy(dtype), table.labels)
    file = folder / "model.onnx"
    file.write_bytes(skl2onnx.to_onnx(model, table.train.to_numpy(dtype)[:1]).SerializeToString())
    return Subject(file, lambda rows: from_estimator(model, rows.to_numpy(dtype)), [], onnx_thresholds(file))


def on_frame(estimator: Any, scaled: bool, table: Table, folder: Path, random: Generator) -> Subject:
    """The frame keeps its own types, and no ColumnTransformer picks its columns."""
    first = preprocessing.StandardScaler() if scaled else ColumnTransformer([], remainder="passthrough")
    model = make_pipeline(first, seeded(estimator, random)).fit(table.train, table.labels)
    return exported_as_typed(model, table, folder)


def with_encoded_numbers(estimator: Any, table: Table, folder: Path, random: Generator) -> Subject:
    encoder = pick(
        random, preprocessing.OneHotEncoder(), preprocessing.OrdinalEncoder(encoded_missing_value=-1)
    )
    columns = make_column_transformer(
        (encoder, table.numbers[1:]), remainder="passthrough", sparse_threshold=0
    )
    model = make_pipeline(columns, seeded(estimator, random)).fit(table.train, table.labels)
    return exported_as_typed(model, table, folder)


def with_native_categories(table: Table, folder: Path, random: Generator) -> Subject:
    """skl2onnx writes these splits as thresholds, so the file is not the model."""
    columns = make_column_transformer(
        (preprocessing.OrdinalEncoder(), table.categories), ("passthrough", table.numbers)
    )
    boosting = ensemble.HistGradientBoostingClassifier(max_iter=5, categorical_features=[0])
    model = make_pipeline(columns, seeded(boosting, random))
    return exported(model.fit(exportable(table.train), table.labels), table, folder)


def mlp(activation: str) -> Any:
    return neural_network.MLPClassifier((5,), activation, learning_rate_init=0.05, max_iter=25)


boosting = partial(ensemble.GradientBoostingClassifier, n_estimators=6, max_depth=2, learning_rate=0.4)
ANY_CLASSES = {
    "logistic": linear_model.LogisticRegression(),
    "logistic without intercept": linear_model.LogisticRegression(fit_intercept=False),
    "ridge": linear_model.RidgeClassifier(),
    "LinearSVC": svm.LinearSVC(),
    "discriminant": discriminant_analysis.LinearDiscriminantAnalysis(),
    "perceptron": linear_model.Perceptron(),
    "SGD hinge": linear_model.SGDClassifier(),
    "MLP relu": mlp("relu"),
    "MLP tanh": mlp("tanh"),
    "MLP logistic": mlp("logistic"),
    "tree": tree.DecisionTreeClassifier(max_depth=4),
    "forest": ensemble.RandomForestClassifier(6, max_depth=4),
    "extra trees": ensemble.ExtraTreesClassifier(6, max_depth=4, class_weight="balanced"),
    "boosting": boosting(),
    "boosting from zero": boosting(init="zero"),
    "histogram boosting": ensemble.HistGradientBoostingClassifier(max_iter=5, learning_rate=0.4),
}
TWO_CLASSES = {
    "liblinear": linear_model.LogisticRegression(solver="liblinear"),
    "SVC": svm.SVC(kernel="linear"),
    "SGD log loss": linear_model.SGDClassifier("log_loss", alpha=0.01),
    "SGD modified Huber": linear_model.SGDClassifier("modified_huber", alpha=0.1),
    "boosting exponential": boosting(loss="exponential"),
}
TAKE_GAPS = ("tree", "forest", "extra trees", "histogram boosting")
CODES = ["codes", "codes with gaps", "halves"]
FULL = [kind for kind in NUMERIC if "gaps" not in kind]

RECIPES = [
    *(Recipe(name, partial(in_pipeline, model), list(KINDS), 6) for name, model in ANY_CLASSES.items()),
    *(Recipe(name, partial(in_pipeline, model), list(KINDS), 4, (2,)) for name, model in TWO_CLASSES.items()),
    *(
        Recipe(f"{name} on {dtype}", partial(on_array, ANY_CLASSES[name], dtype), FULL, 1)
        for name in ("logistic", "MLP relu", "forest", "boosting")
        for dtype in ("float32", "float64")
    ),
    *(
        Recipe(f"{name} alone", partial(on_array, ANY_CLASSES[name], "float32"), ["gaps"], 1)
        for name in TAKE_GAPS
    ),
    *(
        Recipe(f"{name} on a {how} frame", partial(on_frame, ANY_CLASSES[name], how == "scaled"), FULL, 3)
        for name in ("logistic", "forest")
        for how in ("scaled", "bare")
    ),
    *(
        Recipe(f"{name} on encoded numbers", partial(with_encoded_numbers, ANY_CLASSES[name]), CODES, 3)
        for name in ("logistic", "MLP relu", "boosting")
    ),
    Recipe("logistic on every table", partial(in_pipeline, ANY_CLASSES["logistic"]), list(CATEGORICAL), 14),
    Recipe("histogram boosting with categories", with_native_categories, ["levels", "padded"], 2),
]
