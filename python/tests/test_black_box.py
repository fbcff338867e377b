"""Models that are only run, against the same ones read exactly."""

import gc
import pickle
import weakref

import numpy as np
import pandas as pd
import polars as pl
import pytest
from applicants import applicants, confidences, prepared, with_categories
from scipy.special import expit
from sklearn.svm import SVC

import explore


@pytest.fixture(scope="module")
def boxed(pipeline, training):
    return explore.Explainer(pipeline, training[0], black_box=True)


def test_estimates_hold_the_exact_answers(boxed, explainer, X_test):
    rows = X_test[:3]
    for ours, exact in zip(
        *(e.probabilities(rows, radius=0.3).to_records() for e in (boxed, explainer)), strict=True
    ):
        assert (ours["status"], exact["status"]) == ("estimated", "exact")
        np.testing.assert_allclose(ours["probabilities"], exact["probabilities"], atol=ours["error"])
    for ours, exact in zip(*(e.shap(rows).to_records() for e in (boxed, explainer)), strict=True):
        np.testing.assert_allclose(ours["values"], exact["values"], atol=max(ours["errors"]) + 1e-9)


def test_counterfactuals_are_valid_and_never_proven(training, X_test):
    X, y = training
    model = prepared(SVC()).fit(X, y)
    explainer = explore.Explainer(model, X, black_box=True)
    found = explainer.counterfactual(X_test[:3], fix="age")
    records = found.to_records()
    points = found.to_points()
    assert (model.predict(points) != model.predict(X_test[:3])).all()
    assert points.age.tolist() == X_test.age[:3].tolist()
    assert not {record["status"] for record in records} & {"exact", "none"}
    assert explainer.lime(X_test[:1]).to_records()[0]["status"] == "estimated"
    assert "<pre>" in explainer.explain(X_test[:1], methods="none")._repr_html_()
    with pytest.raises(explore.Error, match="counterfactual"):
        explainer.nearest(X_test[:1])


@pytest.mark.parametrize("form", [lambda X: X, with_categories, pl.from_pandas, pd.DataFrame.convert_dtypes])
def test_a_function_gets_batches_like_the_background(form):
    X = form(applicants()[0])
    calls = []

    def model(rows):
        calls.append(len(rows))
        assert type(rows) is type(X) and list(rows.columns) == list(X.columns)
        assert list(rows.dtypes) == list(X.dtypes)
        return expit(np.asarray(rows["age"], dtype=float) - 40)

    explainer = explore.Explainer(model, X)
    np.testing.assert_allclose(confidences(explainer, X)[:, 1], model(X))
    assert len(calls) < 10
    record = explainer.counterfactual(X[:1]).to_records()[0]
    assert record["counterfactuals"][0]["point"] == [
        40 if X[:1]["age"].max() > 40 else 41,
        *record["instance"][1:],
    ]


def test_what_a_function_does_wrong_is_an_error():
    X = np.random.default_rng(0).random((20, 2))

    def fails_on_many(rows):
        return np.full(len(rows), 0.5) if len(rows) < 30 else 1 / 0

    with pytest.raises(explore.Error, match="ZeroDivisionError"):
        explore.Explainer(fails_on_many, X).probabilities(X, threads=2)
    for function, words in [
        (lambda rows: 5 * rows[:, 0] + 2, "from 0 to 1"),
        (lambda rows: "yes", "must return"),
    ]:
        with pytest.raises(explore.Error, match=words):
            explore.Explainer(function, X).predict(X)


def test_it_pickles_with_its_model(boxed, X_test):
    assert b"explore._" not in pickle.dumps(boxed)
    copy = pickle.loads(pickle.dumps(boxed))
    assert copy.lime(X_test[:1]).to_records() == boxed.lime(X_test[:1]).to_records()


@pytest.mark.parametrize("form", [lambda X: X, pl.from_pandas, pd.DataFrame.convert_dtypes, np.asarray])
def test_a_narrow_type_is_widened(form):
    X = form(pd.DataFrame({"age": np.arange(18, 70, dtype="int8")}))
    explainer = explore.Explainer(lambda rows: expit(np.asarray(rows, dtype=float) - 130), X)
    assert confidences(explainer, [130])[0, 1] == 0.5


def test_a_model_that_does_not_repeat_is_refused():
    random = np.random.default_rng(0)
    with pytest.raises(explore.Error, match="the same in every call"):
        explore.Explainer(lambda rows: random.random(len(rows)), random.random((20, 2)))


def test_an_identifier_that_the_model_is_given(training, X_test):
    X, fresh = training[0].reset_index(), X_test.reset_index()
    model = prepared(SVC()).fit(X, training[1])
    with pytest.warns(explore.ExploreWarning, match="applicant differs in every row.*`id`"):
        explore.Explainer(model, X, black_box=True)
    found = explore.Explainer(model, X, black_box=True, id="applicant").predict(fresh).to_frame()
    assert found["id"].tolist() == fresh.applicant.tolist()
    assert found["class"].tolist() == model.predict(fresh).tolist()


def test_a_function_lives_as_long_as_its_results():
    class Service:
        def __init__(self):
            self.explainer = explore.Explainer(self.score, np.array([[-1.5], [2.5]]))

        def score(self, rows):
            return expit(rows)

    service = Service()
    found, alive = service.explainer.counterfactual([1.0]), weakref.ref(service)
    del service
    gc.collect()
    assert "makes it 0" in found.to_text()
    del found
    gc.collect()
    assert alive() is None
