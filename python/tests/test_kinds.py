"""Ensembles, kernels, scorecards and regressors against their own predictions."""

import pickle
import warnings

import catboost
import lightgbm
import numpy as np
import pandas as pd
import pytest
import torch
import xgboost
from applicants import NUMBERS, TEXTS, applicants, confidences, prepared
from classifiers import FEW, LIGHT
from sklearn import ensemble, linear_model, naive_bayes, preprocessing, svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, OneHotEncoder, OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import explore

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning", "ignore:X does not have valid"
)

CAT = {"iterations": 12, "depth": 3, "verbose": 0, "allow_writing_files": False, "thread_count": 1}
VARIED = ["income", "debt ratio"]


def logistic():
    return linear_model.LogisticRegression()


def forest():
    return ensemble.RandomForestClassifier(**FEW)


def mlp(kind=MLPClassifier, **options):
    return kind(hidden_layer_sizes=(5,), max_iter=80, learning_rate_init=0.03, random_state=0, **options)


def voting(*members, **options):
    return ensemble.VotingClassifier([(str(k), member) for k, member in enumerate(members)], **options)


def bagging(member, **options):
    return ensemble.BaggingClassifier(member, 3, random_state=0, **options)


def dense_one_hot():
    return OneHotEncoder(handle_unknown="ignore", sparse_output=False)


def scaled(model, *steps):
    return prepared(model, make_pipeline(*steps) if steps else None, dense_one_hot())


def bins(encode="onehot-dense"):
    return KBinsDiscretizer(5, encode=encode, strategy="uniform")


# Each with whether it is exact for two classes, and for three.
CLASSIFIERS = {
    "calibrated forest": (lambda: scaled(CalibratedClassifierCV(forest())), True, True),
    "isotonic boosting": (
        lambda: scaled(CalibratedClassifierCV(lightgbm.LGBMClassifier(**LIGHT), method="isotonic")),
        True,
        True,
    ),
    "calibrated pipeline": (
        lambda: CalibratedClassifierCV(scaled(xgboost.XGBClassifier(**FEW)), cv=3),
        True,
        True,
    ),
    "calibrated linear": (lambda: scaled(CalibratedClassifierCV(svm.LinearSVC())), False, False),
    "isotonic linear": (
        lambda: scaled(CalibratedClassifierCV(logistic(), method="isotonic", cv=2)),
        True,
        False,
    ),
    "one calibrated network": (
        lambda: scaled(CalibratedClassifierCV(mlp(), method="isotonic", ensemble=False)),
        True,
        False,
    ),
    "calibrated kernel": (lambda: scaled(CalibratedClassifierCV(svm.SVC(), ensemble=False)), False, False),
    "calibrated adaboost": (
        lambda: scaled(CalibratedClassifierCV(ensemble.AdaBoostClassifier(n_estimators=6), cv=2)),
        True,
        True,
    ),
    "calibrated bagging": (
        lambda: scaled(CalibratedClassifierCV(bagging(logistic(), max_features=0.8), ensemble=False)),
        True,
        False,
    ),
    "calibrated rest": (
        lambda: scaled(CalibratedClassifierCV(OneVsRestClassifier(logistic()), ensemble=False)),
        True,
        False,
    ),
    "calibrated lightgbm forest": (
        lambda: scaled(
            CalibratedClassifierCV(
                lightgbm.LGBMClassifier(boosting_type="rf", sigmoid=0.5, colsample_bytree=0.8, **LIGHT), cv=2
            )
        ),
        True,
        True,
    ),
    "tempered": (
        lambda: scaled(CalibratedClassifierCV(logistic(), method="temperature", ensemble=False)),
        True,
        False,
    ),
    "soft trees": (
        lambda: scaled(voting(forest(), ensemble.ExtraTreesClassifier(**FEW), voting="soft", weights=[2, 1])),
        True,
        True,
    ),
    "soft pipelines": (
        lambda: voting(scaled(logistic()), scaled(forest(), MinMaxScaler()), voting="soft"),
        False,
        False,
    ),
    "hard": (lambda: scaled(voting(logistic(), forest(), DecisionTreeClassifier(max_depth=3))), False, False),
    "bagging": (
        lambda: scaled(ensemble.BaggingClassifier(n_estimators=6, max_features=0.7, random_state=0)),
        True,
        True,
    ),
    "bagged linear": (
        lambda: scaled(bagging(logistic())),
        False,
        False,
    ),
    "adaboost": (lambda: scaled(ensemble.AdaBoostClassifier(n_estimators=12, random_state=0)), True, True),
    "rest linear": (lambda: scaled(OneVsRestClassifier(logistic())), True, True),
    "rest svc": (lambda: scaled(OneVsRestClassifier(svm.LinearSVC())), True, True),
    "rest forest": (lambda: scaled(OneVsRestClassifier(forest())), True, True),
    "gaussian": (lambda: scaled(naive_bayes.GaussianNB(var_smoothing=0.01)), False, False),
    "multinomial": (lambda: scaled(naive_bayes.MultinomialNB(), MinMaxScaler((0, 9), clip=True)), True, True),
    "complement": (lambda: scaled(naive_bayes.ComplementNB(), bins()), True, True),
    "bernoulli": (lambda: scaled(naive_bayes.BernoulliNB(binarize=0.2)), True, True),
    "categorical": (
        lambda: prepared(
            naive_bayes.CategoricalNB(), bins("ordinal"), OrdinalEncoder(encoded_missing_value=4)
        ),
        True,
        True,
    ),
    "rbf": (lambda: scaled(svm.SVC()), False, False),
    "poly": (lambda: scaled(make_pipeline(PCA(6), svm.NuSVC(kernel="poly", coef0=1))), False, False),
    "ties broken": (lambda: scaled(svm.SVC(kernel="linear", break_ties=True)), True, False),
    "sigmoid kernel": (lambda: scaled(svm.SVC(kernel="sigmoid", gamma=0.02)), False, False),
    "scorecard": (lambda: scaled(logistic(), bins()), True, True),
    "binned trees": (lambda: scaled(forest(), preprocessing.StandardScaler(), bins()), True, True),
    "binarized": (
        lambda: scaled(logistic(), preprocessing.StandardScaler(), preprocessing.Binarizer()),
        True,
        True,
    ),
    "clipped network": (lambda: scaled(mlp(), MinMaxScaler((-1, 2), clip=True)), True, True),
    "clipped trees": (lambda: scaled(forest(), MinMaxScaler(clip=True)), True, True),
    "target encoder": (lambda: prepared(logistic(), encoder=preprocessing.TargetEncoder()), True, True),
    "catboost": (lambda: scaled(catboost.CatBoostClassifier(**CAT)), True, True),
}

REGRESSORS = {
    "linear": lambda: linear_model.LinearRegression(),
    "poisson": lambda: linear_model.PoissonRegressor(alpha=0.01),
    "partial least squares": lambda: PLSRegression(),
    "tree": lambda: DecisionTreeRegressor(max_depth=5),
    "forest": lambda: ensemble.RandomForestRegressor(**FEW),
    "boosting": lambda: ensemble.GradientBoostingRegressor(loss="huber", learning_rate=0.4, **FEW),
    "histogram": lambda: ensemble.HistGradientBoostingRegressor(loss="gamma", max_iter=8, learning_rate=0.4),
    "network": lambda: TransformedTargetRegressor(
        mlp(MLPRegressor), transformer=preprocessing.StandardScaler()
    ),
    "logged": lambda: TransformedTargetRegressor(linear_model.Ridge(), func=np.log1p, inverse_func=np.expm1),
    "bagging": lambda: ensemble.BaggingRegressor(n_estimators=4, random_state=0),
    "xgboost": lambda: xgboost.XGBRegressor(objective="reg:tweedie", **FEW),
    "lightgbm": lambda: lightgbm.LGBMRegressor(objective="poisson", learning_rate=0.4, **LIGHT),
    "catboost": lambda: catboost.CatBoostRegressor(**CAT),
    "bounded svr": lambda: svm.SVR(C=100),
    "bounded voting": lambda: ensemble.VotingRegressor(
        [("a", linear_model.Ridge()), ("b", ensemble.RandomForestRegressor(**FEW))]
    ),
}


def samples_near(row, X, radius):
    """The row with its two varied numbers anywhere within a share of their ranges, and the distances."""
    low, high = X[VARIED].min(), X[VARIED].max()
    points = pd.concat([row] * 1500)
    shifts = np.random.default_rng(0).uniform(-radius, radius, (len(points), 2)) * (high - low).to_numpy()
    points[VARIED] = (points[VARIED] + shifts).clip(low, high, axis=1)
    return points, np.linalg.norm((points[VARIED] - row[VARIED].iloc[0]) / (high - low), axis=1)


def assert_holds_for(predict, explainer, X, is_exact, closes=True):
    """No sample of another class is nearer than the lower bound, and a counterfactual has another class."""
    for row in (X.dropna()[k : k + 1] for k in range(3)):
        nearest = explainer.nearest(row, features=VARIED, cell_limit=20000).to_records()[0]
        points, distances = samples_near(row, X, 0.6)
        own = predict(row)[0]
        bound = np.inf if nearest["status"] == "none" else nearest["lower_bound"]
        assert distances[predict(points) != own].min(initial=np.inf) >= bound
        if nearest["status"] == "none":
            continue
        assert nearest["status"] == ("exact" if is_exact else "bounded")
        assert not closes or nearest["distance"] < 1.01 * bound + 1e-6
        assert predict(explainer.counterfactual(row, features=VARIED, cell_limit=20000).to_points())[0] != own


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_classifier(name, classes):
    make, *exactness = CLASSIFIERS[name]
    X, y = applicants(classes=classes)
    model = make().fit(X, y)
    explainer = explore.Explainer(model, X)
    fresh = applicants(80, seed=2)[0]
    fresh["debt ratio"] = 1.4 * fresh["debt ratio"] - 0.2  # Beyond what a scaler clips.
    if hasattr(model, "predict_proba"):
        np.testing.assert_allclose(confidences(explainer, fresh), model.predict_proba(fresh), atol=1e-5)
    else:
        assert explainer.predict(fresh).to_frame()["class"].tolist() == model.predict(fresh).tolist()
    # Calibrated shares of several classes jump, and tie in whole regions. Bounds need not meet there.
    closes = classes == 2 or name not in ("one calibrated network", "calibrated kernel")
    assert_holds_for(lambda rows: np.ravel(model.predict(rows)), explainer, X, exactness[classes - 2], closes)
    np.testing.assert_allclose(
        confidences(pickle.loads(pickle.dumps(explainer)), fresh), confidences(explainer, fresh), atol=1e-12
    )


@pytest.mark.parametrize("name", REGRESSORS)
def test_regressor(name):
    X, bands = applicants(classes=20)
    model = scaled(REGRESSORS[name]()).fit(X, 60 + 5.0 * bands)
    explainer = explore.Explainer(model, X)
    fresh = applicants(40, seed=2)[0]
    np.testing.assert_allclose(explainer.predict(fresh).to_frame()["value"], model.predict(fresh), rtol=1e-5)
    with pytest.raises(explore.Error, match=r"regressor.*`cuts`"):
        explainer.nearest(fresh)

    is_exact = not name.startswith("bounded")
    row = X.dropna()[:1]
    found = explainer.range(row, features=VARIED, cell_limit=50000).to_records()[0]
    values = model.predict(samples_near(row, X, 0.1)[0])
    assert found["status"] == ("exact" if is_exact else "bounded")
    assert found["least_bound"] - 1e-3 <= values.min() and values.max() <= found["greatest_bound"] + 1e-3
    assert found["greatest_bound"] - found["least_bound"] < 1.01 * (found["greatest"] - found["least"]) + 1e-9

    cuts = [90.1, 120.1]
    banded = pickle.loads(pickle.dumps(explore.Explainer(model, X, cuts=cuts)))
    assert_holds_for(lambda rows: np.searchsorted(cuts, model.predict(rows)), banded, X, is_exact)


def test_a_threshold_applies_to_the_calibrated_probability(training):
    X, y = training
    model = scaled(CalibratedClassifierCV(forest(), method="isotonic")).fit(X, y)
    explainer = explore.Explainer(model, X, threshold=0.21)
    assert_holds_for(lambda rows: model.predict_proba(rows)[:, 1] > 0.21, explainer, X, is_exact=True)


@pytest.mark.parametrize("options", [{"one_hot_max_size": 9}, {"max_ctr_complexity": 1}, {}])
def test_catboost_with_its_own_categories(training, options):
    X = training[0].fillna({"job": "unknown"})
    model = catboost.CatBoostClassifier(cat_features=TEXTS, **CAT, **options).fit(X, training[1])
    explainer = explore.Explainer(model, X)
    fresh = applicants(60, seed=2)[0].fillna({"job": "student"})
    with pytest.warns(explore.ExploreWarning, match="student"):
        np.testing.assert_allclose(confidences(explainer, fresh), model.predict_proba(fresh), atol=1e-6)
    results = explainer.counterfactual(X[:20], fix=NUMBERS)
    points = results.to_points()
    assert len(points) > 0 and (model.predict(points) != model.predict(X.loc[points.index])).all()


@pytest.mark.parametrize("options", [{"one_hot_max_size": 9}, {}])
def test_catboost_needs_the_categories_of_its_training(training, options):
    X = training[0].fillna({"job": "unknown"})
    telling = X["job"].iloc[0]
    model = catboost.CatBoostClassifier(cat_features=TEXTS, **CAT, **options).fit(X, X["job"] == telling)
    others = np.flatnonzero(X["job"] != telling)
    with pytest.raises(explore.Error, match=r"category of .*job.*every category"):
        explore.Explainer(model, X.iloc[others])
    with warnings.catch_warnings(action="ignore"):
        explainer = explore.Explainer(model, X, background_rows=others)
    np.testing.assert_allclose(confidences(explainer, X), model.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("kind", ["bool", "category", "object", "mixed"])
@pytest.mark.parametrize("one_hot_max_size", [1, 3])
def test_catboost_with_truth_values(training, kind, one_hot_max_size):
    X = training[0][["income"]].assign(owner=np.arange(len(training[0])) % 2 == 0)
    y = X["owner"].to_numpy()
    X = X.astype({"owner": "object" if kind == "mixed" else kind})
    if kind == "mixed":
        X.iloc[1::4, 1] = "unknown"
    model = catboost.CatBoostClassifier(cat_features=["owner"], one_hot_max_size=one_hot_max_size, **CAT)
    explainer = explore.Explainer(model.fit(X, y.astype(int)), X)
    points = explainer.counterfactual(X[:4]).to_points()
    assert model.predict(points).tolist() == [0, 1, 0, 1]
    # A type of categories names its levels, whichever rows are given.
    for level in () if kind == "category" else (0, 1):
        with pytest.raises(explore.Error, match="every category"):
            explore.Explainer(model, X[level::4])


@pytest.mark.parametrize(
    "model",
    [
        xgboost.XGBRegressor(objective="binary:logistic", **FEW),
        lightgbm.LGBMRegressor(objective="cross_entropy", **LIGHT),
        xgboost.XGBRanker(**FEW),
        lightgbm.LGBMRanker(**LIGHT),
    ],
    ids=lambda model: type(model).__name__,
)
def test_estimators_that_predict_a_value_give_it(training, model):
    X, y = training[0][NUMBERS], training[1]
    model.fit(X, y, **({"group": [len(X)]} if "Ranker" in type(model).__name__ else {}))
    values = explore.Explainer(model, X).predict(X).to_frame()["value"]
    np.testing.assert_allclose(values, model.predict(X), atol=1e-5)


def test_xgboost_classifiers_without_probabilities(training):
    X, y = training[0][NUMBERS], training[1]
    raw = xgboost.XGBClassifier(objective="binary:logitraw", **FEW).fit(X, y)
    with pytest.warns(explore.ExploreWarning, match="raw score"):
        values = explore.Explainer(raw, X).predict(X).to_frame()["value"]
    np.testing.assert_allclose(values, raw.predict(X, output_margin=True), atol=1e-5)
    hinge = xgboost.XGBClassifier(objective="binary:hinge", **FEW).fit(X, y)
    with pytest.warns(explore.ExploreWarning, match="decision function"):
        assert (
            explore.Explainer(hinge, X).predict(X).to_frame()["class"].tolist() == hinge.predict(X).tolist()
        )


def test_a_threshold_on_margins_gets_a_warning(training):
    model = scaled(svm.SVC()).fit(*training)
    with pytest.warns(explore.ExploreWarning, match="no probabilities.*CalibratedClassifierCV"):
        explore.Explainer(model, training[0], threshold=0.8)


def test_refusals_give_a_cure_that_works(training):
    X, y = training[0][NUMBERS].fillna(0), training[1]
    regressor = ensemble.AdaBoostRegressor(n_estimators=3).fit(X, y)
    with pytest.raises(explore.Error, match=r"gradient boosting.*function from rows") as refusal:
        explore.Explainer(regressor, X)
    assert "black_box" not in str(refusal.value)
    in_band = explore.Explainer(lambda rows: regressor.predict(rows) > 0.5, X).predict(X).to_frame()["class"]
    assert in_band.tolist() == (regressor.predict(X) > 0.5).tolist()

    texts = np.where(y, "good fine day", "bad awful day").tolist()
    inside = CalibratedClassifierCV(make_pipeline(CountVectorizer(), svm.LinearSVC())).fit(texts, y)
    with pytest.raises(explore.Error, match="first step of the whole model"):
        explore.Explainer(inside, texts)
    with_text = catboost.CatBoostClassifier(text_features=["note"], **CAT).fit(X.assign(note=texts), y)
    with pytest.raises(explore.Error, match="text or embedding features"):
        explore.Explainer(with_text, X.assign(note=texts))


def test_boosters_give_values(training):
    X, y = training[0][NUMBERS], 10.0 * training[1]
    first = xgboost.train({"objective": "count:poisson"}, xgboost.DMatrix(X, y), 4)
    second = lightgbm.train({"verbose": -1}, lightgbm.Dataset(X, y), 4)
    for model, expected in [(first, first.predict(xgboost.DMatrix(X))), (second, second.predict(X))]:
        np.testing.assert_allclose(
            explore.Explainer(model, X).predict(X).to_frame()["value"], expected, rtol=1e-5
        )


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_an_svc_with_probabilities_is_read_by_its_decisions(training):
    model = scaled(svm.SVC(probability=True, random_state=0)).fit(*training)
    with pytest.warns(explore.ExploreWarning, match="decision function.*CalibratedClassifierCV"):
        explainer = explore.Explainer(model, training[0])
    assert explainer.predict(training[0]).to_frame()["class"].tolist() == model.predict(training[0]).tolist()


def test_cuts_say_that_a_modules_lone_output_is_a_value():
    module = torch.nn.Linear(2, 1)
    module.load_state_dict({"weight": torch.tensor([[3.0, 4.0]]), "bias": torch.tensor([100.0])})
    X = np.array([[-0.125, -0.125], [0.875, 0.875]])  # Each range is 1.
    found = explore.Explainer(module, X, cuts=105).nearest([0.0, 0.0]).to_records()[0]
    assert (found["value"], found["distance"]) == (100, pytest.approx(1))
    with_sigmoid = torch.nn.Sequential(module, torch.nn.Sigmoid())
    assert "value" not in explore.Explainer(with_sigmoid, X, cuts=0.5).predict(X).to_records()[0]
    assert "value" in explore.Explainer(module, X, regressor=True).predict(X).to_records()[0]
    with pytest.raises(explore.Error, match="is a classifier"):
        explore.Explainer(with_sigmoid, X, regressor=True)
