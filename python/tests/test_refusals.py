"""What a fitted model is refused for, or warned of."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from applicants import NUMBERS, TEXTS, applicants, prepared
from classifiers import CLASSIFIERS, LIGHT
from sklearn import linear_model, preprocessing, svm
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import AdaBoostRegressor
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import explore

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning", "ignore:Found unknown", "ignore:X does not have valid"
)


def test_xgboost_warns_of_sparse_rows_after_a_dense_background():
    X = np.random.default_rng(0).poisson(0.8, (50, 2)) / 2
    explainer = explore.Explainer(CLASSIFIERS["xgboost"]().fit(X, X[:, 0] > 0), X)
    with pytest.warns(explore.ExploreWarning, match="data is sparse"):
        explainer.predict(scipy.sparse.csr_matrix(X))


def test_a_cut_off_of_the_models_own_gets_a_warning(training):
    model = prepared(FixedThresholdClassifier(linear_model.LogisticRegression(), threshold=0.1)).fit(
        *training
    )
    with pytest.warns(explore.ExploreWarning, match="`predict` gives 1.*`threshold`"):
        explore.Explainer(model, training[0], black_box=True)
    found = explore.Explainer(model, training[0], black_box=True, threshold=0.1).predict(training[0])
    assert found.to_frame()["class"].tolist() == model.predict(training[0]).tolist()


def test_dummies_get_a_warning_until_they_are_a_group(training):
    X = pd.get_dummies(applicants(gaps=False)[0].replace({"none": "fixed "}))
    model = CLASSIFIERS["forest"]().fit(X, training[1])
    with pytest.warns(explore.ExploreWarning, match="job_fixed to job_temporary and home_.*`one_hot`"):
        explore.Explainer(model, X).counterfactual(X[:1])
    groups = [list(X.filter(like=stem)) for stem in ("job", "home")]
    points = explore.Explainer(model, X, one_hot=groups).counterfactual(X[:20], fix=NUMBERS).to_points()
    assert len(points) > 0 and (points[groups[0]].sum(axis=1) == 1).all()


def test_a_difference_on_arrival_names_its_row(training):
    class Overruled(linear_model.LogisticRegression):
        def predict_proba(self, X):
            return np.where((X["age"] == 69).to_numpy()[:, None], [1.0, 0.0], super().predict_proba(X))

    X, y = applicants(gaps=False)
    first = int(np.argmax(X.age == 69))
    with pytest.raises(
        explore.Error, match=rf"row {first} \(index A0-{first}\).* are 1, 0, .*black_box=True"
    ):
        explore.Explainer(Overruled().fit(X[NUMBERS], y), X[NUMBERS])


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([KNeighborsClassifier()], "KNeighborsClassifier cannot be read.*black_box=True"),
        ([svm.SVC(kernel=lambda a, b: np.asarray(a) @ np.asarray(b).T / 1e4)], "SVC has a kernel of its own"),
        ([preprocessing.QuantileTransformer(n_quantiles=9), svm.LinearSVC()], "QuantileTransformer cannot"),
        ([preprocessing.FunctionTransformer(np.log1p), svm.LinearSVC()], "runs a function"),
        ([PCA(), DecisionTreeClassifier()], "DecisionTreeClassifier comes after a step that mixes"),
        ([KMeans(2)], "KMeans is no classifier or regressor"),
        ([AdaBoostRegressor(n_estimators=2)], "AdaBoostRegressor cannot be read"),
        ([lightgbm.LGBMClassifier(linear_tree=True, **LIGHT)], "linear_tree=False"),
    ],
)
def test_what_cannot_be_read_is_named(steps, words):
    X, y = applicants(gaps=False)
    with pytest.raises(explore.Error, match=words):
        explore.Explainer(make_pipeline(*steps).fit(X[NUMBERS], y), X[NUMBERS])


@pytest.mark.parametrize("black_box", [False, True])
def test_a_classifier_is_not_taken_for_a_regressor(black_box):
    X, y = applicants(gaps=False)
    model = DecisionTreeClassifier(max_depth=2).fit(X[NUMBERS], y)
    with pytest.raises(explore.Error, match="classifier"):
        explore.Explainer(model, X[NUMBERS], regressor=True, black_box=black_box)


def test_a_pipeline_refuses_what_its_steps_refuse():
    X, y = applicants(gaps=False)
    steps = make_column_transformer((OneHotEncoder(), TEXTS), remainder="passthrough")
    explainer = explore.Explainer(make_pipeline(steps, CLASSIFIERS["boosting"]()).fit(X, y), X)
    for change, words in [
        ({"job": "student"}, "not a category"),
        ({"job": None}, "missing"),
        ({"income": None}, "missing"),
    ]:
        with pytest.raises(explore.Error, match=words):
            explainer.predict(X.iloc[0].to_dict() | change)


def test_an_encoded_column_without_a_value_is_refused(training):
    X = training[0].assign(home=np.nan)
    with pytest.raises(explore.Error, match="empty in training"):
        explore.Explainer(prepared(CLASSIFIERS["logistic"]()).fit(X, training[1]), X)
