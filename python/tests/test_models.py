"""Every kind of fitted object against its own predictions."""

import pickle

import lightgbm
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
import xgboost
from applicants import NUMBERS, applicants, confidences, prepared, with_categories
from classifiers import CLASSIFIERS, FEW, LIGHT
from scipy.special import expit, softmax
from sklearn import ensemble, linear_model, preprocessing, svm
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import explore

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning", "ignore:Found unknown", "ignore:X does not have valid"
)

OF_TWO_CLASSES = {
    "exponential": lambda: ensemble.GradientBoostingClassifier(loss="exponential", **FEW),
    "huber": lambda: linear_model.SGDClassifier("modified_huber", alpha=0.1, random_state=0),
    "svc": lambda: svm.SVC(kernel="linear"),
    "tanh": lambda: MLPClassifier((3,), "tanh", max_iter=60, learning_rate_init=0.02, random_state=0),
    "sigmoid": lambda: MLPClassifier((3,), "logistic", max_iter=90, learning_rate_init=0.05, random_state=0),
    "gblinear": lambda: xgboost.XGBClassifier(booster="gblinear", n_estimators=8),
    "search": lambda: GridSearchCV(linear_model.LogisticRegression(), {"C": [0.1, 1]}, cv=2),
}


def own_confidences(model, X):
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    scores = model.decision_function(X)
    return softmax(scores, axis=1) if scores.ndim == 2 else np.c_[expit(-scores), expit(scores)]


def assert_is_the_model(model, X, fresh, tolerance=1e-6, **options):
    """On rows that it has not seen, and on counterfactuals, which lie a hair beyond a boundary."""
    explainer = explore.Explainer(model, X, **options)
    np.testing.assert_allclose(confidences(explainer, fresh), own_confidences(model, fresh), atol=tolerance)
    np.testing.assert_allclose(confidences(explainer, X), own_confidences(model, X), atol=tolerance)
    results = explainer.counterfactual(fresh[:5], cell_limit=3000)
    found = [each for record in results.to_records() for each in record["counterfactuals"]]
    assert found
    rows = results.to_points()
    assert type(rows) is type(fresh)
    assert [str(label) for label in model.predict(rows)] == [each["to_label"] for each in found]
    assert (
        pickle.loads(pickle.dumps(explainer)).predict(fresh).to_records()
        == explainer.predict(fresh).to_records()
    )
    return explainer


def fresh_rows(new_category=True):
    X = applicants(60, seed=2)[0]
    if new_category:
        X.iloc[10:14, X.columns.get_loc("job")] = "student"
    return X


ignore_new_categories = pytest.mark.filterwarnings("ignore:.*rule for new categories applies")


@ignore_new_categories
@pytest.mark.parametrize(
    ("name", "classes"),
    [(name, k) for name in CLASSIFIERS for k in (2, 3)] + [(n, 2) for n in OF_TWO_CLASSES],
)
def test_classifier_in_a_pipeline(name, classes):
    X, y = applicants(classes=classes)
    model = prepared((CLASSIFIERS | OF_TWO_CLASSES)[name]()).fit(X, y)
    assert assert_is_the_model(model, X, fresh_rows()).features == list(X.columns)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("scaler", ["Standard", "MinMax", "MaxAbs", "Robust"])
@pytest.mark.parametrize("name", ["xgboost", "lightgbm", "tree"])
def test_rows_on_a_threshold_behind_a_scaler(name, scaler, dtype):
    X, y = applicants(gaps=False)
    X = (X[NUMBERS] * [0.7, 1.1, 1.3]).to_numpy(dtype)
    model = make_pipeline(getattr(preprocessing, scaler + "Scaler")(), CLASSIFIERS[name]()).fit(X, y)
    assert_is_the_model(model, X, np.random.default_rng(0).permuted(X, axis=0))


ENCODERS = {
    "dropped": lambda: OneHotEncoder(drop="first", handle_unknown="ignore"),
    "rare": lambda: OneHotEncoder(min_frequency=0.12, handle_unknown="infrequent_if_exist", drop="if_binary"),
    "ordinal": lambda: OrdinalEncoder(
        handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=9
    ),
    "imputed": lambda: make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore"),
        StandardScaler(with_mean=False),
    ),
    "imputed later": lambda: make_pipeline(
        OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan),
        SimpleImputer(add_indicator=True),
    ),
}


@ignore_new_categories
@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize("name", ["logistic", "boosting"])
def test_encoders(name, encoder, training):
    model = prepared(CLASSIFIERS[name](), encoder=ENCODERS[encoder]()).fit(*training)
    assert_is_the_model(model, training[0], fresh_rows())


STEPS = {
    "indicator": lambda: [SimpleImputer(add_indicator=True), StandardScaler()],
    "pca": lambda: [SimpleImputer(), StandardScaler(), PCA(2, whiten=True), preprocessing.MinMaxScaler()],
    "union": lambda: [SimpleImputer(), make_union(TruncatedSVD(1), StandardScaler()), "passthrough"],
    "weights": lambda: [
        SimpleImputer(),
        make_union(StandardScaler()).set_params(transformer_weights={"standardscaler": -2}),
    ],
}


@pytest.mark.parametrize(
    ("name", "steps"), [("mlp", steps) for steps in STEPS] + [("forest", "indicator"), ("forest", "weights")]
)
def test_steps_on_numbers(name, steps, training):
    X, y = training
    model = make_pipeline(*STEPS[steps](), CLASSIFIERS[name]()).fit(X[NUMBERS], y)
    assert_is_the_model(model, X[NUMBERS], fresh_rows()[NUMBERS])


def test_columns_that_a_pipeline_drops_are_no_features(training):
    X, y = training
    X = X.assign(name=X.index)
    steps = make_column_transformer((SimpleImputer(), NUMBERS))
    model = make_pipeline(steps, SelectKBest(k=2), linear_model.LogisticRegression()).fit(X, y)
    explainer = explore.Explainer(model, X)
    assert explainer.features == [
        name for name, kept in zip(NUMBERS, model[1].get_support(), strict=True) if kept
    ]
    np.testing.assert_allclose(confidences(explainer, X), model.predict_proba(X))
    np.testing.assert_allclose(confidences(explainer, X.to_numpy()), model.predict_proba(X))
    assert "true_class" not in explainer.predict(X).to_frame()


NATIVE = {
    "histogram": lambda: ensemble.HistGradientBoostingClassifier(
        max_iter=8, min_samples_leaf=5, categorical_features="from_dtype"
    ),
    "xgboost": lambda: xgboost.XGBClassifier(enable_categorical=True, max_cat_to_onehot=1, **FEW),
    "lightgbm": lambda: lightgbm.LGBMClassifier(**LIGHT),
}


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("passed_through", [False, True])
@pytest.mark.parametrize("name", NATIVE)
def test_native_categories(name, passed_through, classes):
    X, y = applicants(classes=classes)
    X = with_categories(X)
    model = NATIVE[name]()
    if passed_through:
        steps = make_column_transformer((StandardScaler(), NUMBERS), remainder="passthrough")
        model = make_pipeline(steps.set_output(transform="pandas"), model)
    explainer = assert_is_the_model(model.fit(X, y), X, with_categories(fresh_rows(new_category=False)))
    features = explainer.inspect().to_records()[0]["features"]
    assert [feature["kind"] for feature in features] == [
        "integer",
        "category",
        "number",
        "category",
        "number",
    ]
    assert explainer.features == list(X.columns)


@pytest.mark.parametrize("levels", [["owner", "rent", "café"], [60, 1, 0]])
def test_a_booster_without_names_reads_the_codes_of_the_frame(levels, training):
    """As XGBoost before 3.1 trains on a frame."""
    X = with_categories(training[0])
    X["home"] = X["home"].cat.rename_categories(levels)
    codes = X.assign(job=X.job.cat.codes, home=X.home.cat.codes).replace(-1, np.nan).to_numpy()
    matrix = xgboost.DMatrix(
        codes, training[1], feature_names=list(X), feature_types=list("qcqcq"), enable_categorical=True
    )
    booster = xgboost.train({"objective": "binary:logistic", "max_depth": 3}, matrix, 2)
    ours = confidences(explore.Explainer(booster, X), X)
    np.testing.assert_allclose(ours[:, 1], booster.predict(matrix), atol=1e-6)


@ignore_new_categories
def test_codes_of_an_encoder_as_native_categories(training):
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
    histogram = ensemble.HistGradientBoostingClassifier(max_iter=8, categorical_features=[0, 1])
    assert_is_the_model(prepared(histogram, encoder=encoder).fit(*training), training[0], fresh_rows())
    light = prepared(lightgbm.LGBMClassifier(**LIGHT), encoder=encoder)
    light.fit(*training, lgbmclassifier__categorical_feature=[0, 1])
    assert_is_the_model(light, training[0], fresh_rows())


@pytest.mark.parametrize("name", ["forest", "extra trees", "histogram", "xgboost", "lightgbm"])
def test_missing_values_in_trees(name, training):
    X, y = training
    assert_is_the_model(CLASSIFIERS[name]().fit(X[NUMBERS], y), X[NUMBERS], fresh_rows()[NUMBERS])


@pytest.mark.parametrize("name", ["xgboost", "imputer"])
def test_a_number_that_stands_for_a_missing_value(name, training):
    X, y = training[0][NUMBERS].fillna(-999), training[1]
    model = xgboost.XGBClassifier(missing=-999, **FEW)
    if name == "imputer":
        model = make_pipeline(SimpleImputer(missing_values=-999), CLASSIFIERS["forest"]())
    explainer = explore.Explainer(model.fit(X, y), X)
    np.testing.assert_allclose(confidences(explainer, X), model.predict_proba(X), atol=1e-6)
    assert explainer.inspect().to_records()[0]["features"][1]["min"] == training[0].income.min()


@ignore_new_categories
@pytest.mark.parametrize("name", ["xgboost", "lightgbm", "forest", "logistic"])
def test_sparse_matrices(name, training):
    """XGBoost alone takes the zeros for missing."""
    model = prepared(CLASSIFIERS[name](), sparse_threshold=1).fit(*training)
    assert_is_the_model(model, training[0], fresh_rows())
    counts = scipy.sparse.csr_matrix(np.random.default_rng(0).poisson(0.8, (300, 6)).astype(float))
    y = (counts @ [1, -1, 2, 0, -2, 1] > 0.5).astype(int)
    model = make_pipeline(preprocessing.MaxAbsScaler(), CLASSIFIERS[name]()).fit(counts[:200], y[:200])
    assert_is_the_model(model, counts[:200], counts[200:], integer="auto")


def test_best_round(training):
    X, y = with_categories(training[0]), training[1]
    noise = np.random.default_rng(0).random(len(y)) < 0.3
    held_out = (X[300:], (y ^ noise)[300:])
    boosted = xgboost.XGBClassifier(enable_categorical=True, early_stopping_rounds=5)
    boosted.fit(X[:300], y[:300], eval_set=[held_out], verbose=False)
    light = lightgbm.train(
        {"objective": "binary", "verbose": -1},
        lightgbm.Dataset(X[:300], y[:300]),
        valid_sets=[lightgbm.Dataset(*held_out)],
        callbacks=[lightgbm.early_stopping(5, verbose=False)],
        keep_training_booster=True,
    )
    whole = boosted.get_booster()
    of_all_rounds = whole.predict(xgboost.DMatrix(X, enable_categorical=True))
    assert np.abs(of_all_rounds - boosted.predict_proba(X)[:, 1]).max() > 0.01
    assert light.best_iteration < light.num_trees()
    for model, own in [
        (boosted, boosted.predict_proba(X)[:, 1]),
        (whole, of_all_rounds),
        (light, light.predict(X)),
    ]:
        np.testing.assert_allclose(confidences(explore.Explainer(model, X), X)[:, 1], own, atol=1e-6)
    assert whole.attributes().keys() == {"best_iteration", "best_score"}


def test_a_booster_is_told_its_missing_value(training):
    X = training[0][NUMBERS].fillna(-1).to_numpy()
    matrix = xgboost.DMatrix(X, training[1], missing=-1)
    booster = xgboost.train({"objective": "binary:logistic"}, matrix, 5)
    ours = confidences(explore.Explainer(booster, X, missing=-1), X)
    np.testing.assert_allclose(ours[:, 1], booster.predict(matrix), atol=1e-6)


@pytest.mark.parametrize("levels", [[0, 1, 2, 3], [5, 10, 20, 30], [False, True]])
@pytest.mark.parametrize("name", ["xgboost", "lightgbm"])
def test_native_categories_as_plain_codes(name, levels):
    """A split may name codes that do not exist, and need not name those that do."""
    X = pd.DataFrame({"amount": np.linspace(0, 1, 200), "code": levels * (200 // len(levels))})
    y = X.code == levels[-1]
    if name == "lightgbm":
        model = lightgbm.LGBMClassifier(**LIGHT | {"n_estimators": 30}).fit(
            X, y, categorical_feature=["code"]
        )
    else:
        model = xgboost.XGBClassifier(enable_categorical=True, feature_types=["q", "c"])
        model.fit(X.to_numpy(float), y)
    explainer = explore.Explainer(model, X)
    assert explainer.counterfactual(X[:1]).to_points().code.tolist() == levels[-1:]
    shares = explainer.probabilities(X[:1], switch={"code": 0.6}).to_records()[0]["probabilities"]
    assert shares[1] == pytest.approx(0.6 / (len(levels) - 1))


def test_encoded_numbers_truth_values_and_dates_keep_their_types():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"term": random.choice([12, 36], 90), "owner": random.random(90) < 0.5})
    X["day"] = pd.to_datetime(random.choice(["2020-01-01", "2020-07-01"], 90))
    y = (X.term == 12) & X.owner & (X.day.dt.month == 1)
    for data in (X, X.drop(columns="day").convert_dtypes()):
        steps = make_column_transformer(*((OneHotEncoder(handle_unknown="ignore"), [name]) for name in data))
        model = make_pipeline(steps, DecisionTreeClassifier(class_weight="balanced")).fit(data, y)
        points = explore.Explainer(model, data).counterfactual(data).to_points()
        assert points.dtypes.equals(data.dtypes)
        assert (model.predict(points) != model.predict(data)).all()


def test_polars_nulls_in_a_native_category(training):
    X = pl.from_pandas(training[0]).cast({"job": pl.Categorical, "home": pl.Categorical})
    assert_is_the_model(NATIVE["histogram"]().fit(X, training[1]), X, X[:20])


def test_missing_warns_where_the_model_takes_the_marker_for_a_value(training):
    X, y = training[0][NUMBERS].fillna(-999), training[1]
    forest = CLASSIFIERS["forest"]().fit(X, y | (X.income == -999))
    for black_box in (False, True):
        with pytest.warns(explore.ExploreWarning, match="when it is given NaN"):
            explainer = explore.Explainer(forest, X, missing=-999, black_box=black_box)
        np.testing.assert_allclose(confidences(explainer, X), forest.predict_proba(training[0][NUMBERS]))
    imputed = make_pipeline(SimpleImputer(missing_values=-999), forest).fit(X, y)
    assert_is_the_model(imputed, X, X[X.income == -999], missing=-999)
