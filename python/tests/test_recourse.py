"""Advice that holds, replayed on the fitted model itself."""

import numpy as np
import pandas as pd
import pytest
from applicants import NUMBERS
from sklearn.linear_model import LogisticRegression

import explore


@pytest.fixture(scope="module")
def complete(X_test):
    return X_test.dropna()[:6]


@pytest.mark.parametrize("options", [{"or_more": True}, {"margin": "2%"}, {"or_more": True, "margin": 0.02}])
def test_the_pipeline_has_the_new_class_throughout_each_box(explainer, pipeline, complete, options):
    random = np.random.default_rng(0)
    records = explainer.counterfactual(complete, max_changes=2, time_limit=0, **options).to_records()
    assert {record["status"] for record in records} <= {"exact", "none"}
    found = [each for record in records for each in record["counterfactuals"]]
    assert found
    for each in found:
        ends = zip(complete.columns, each["lower"], each["upper"], strict=True)
        inside = pd.DataFrame(
            {name: random.uniform(low, high, 200) if name in NUMBERS else low for name, low, high in ends}
        )
        assert set(pipeline.predict(inside.round({"age": 0}))) == {each["to_label"]}


def test_steps_levels_and_rules_are_kept(explainer, pipeline, complete):
    rows = complete[complete.job != "none"]
    found = explainer.counterfactual(
        rows,
        step={"income": 5, "age": 2},
        levels={"job": ["fixed", "temporary", "self"]},
        require="debt ratio <= income / 50",
        time_limit=0,
    )
    points = found.to_points()
    assert points.index.tolist() == rows.index.tolist()
    assert (pipeline.predict(points) != pipeline.predict(rows)).all()
    for name, size in (("income", 5), ("age", 2)):
        steps = (points[name] - rows[name]) / size
        np.testing.assert_allclose(steps, steps.round(), atol=1e-9)
    assert (points.job != "none").all()
    assert (points["debt ratio"] <= points.income / 50 + 1e-12).all()


def test_a_schema_holds_the_same_options_and_the_advice_is_a_sentence():
    X = pd.DataFrame({"income": [0.5, 20.5, 80.5, 99.5], "debt": [50.5, 10.5, 50.5, 10.5]})
    model = LogisticRegression().fit(X, ["no", "no", "yes", "yes"])
    model.coef_, model.intercept_ = np.array([[1.0, 0.0]]), np.array([-45.0])
    asked = explore.Explainer(model, X).counterfactual(X[1:2], step={"income": 10}, or_more=True)
    schema = {"features": [{"name": "income", "step": 10}], "or_more": True}
    stated = explore.Explainer(model, X, schema=schema).counterfactual(X[1:2])
    assert stated.to_records() == asked.to_records()
    row = asked.to_frame().iloc[0]
    assert "an income of 50.5 or more (up to 99.5)" in row["advice_1"]
    assert (row["holds_further_1"], row["lower_1:income"], row["upper_1:income"]) == (True, 50.5, 99.5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"require": "wage >= 3"}, "wage"),
        ({"require": ["income <= -1"]}, "cannot be met"),
        ({"require": 3}, "a rule as text"),
        ({"levels": {"job": "pilot"}}, "pilot"),
        ({"step": {"job": 1}}, "category"),
        ({"margin": 2}, "`margin`"),
    ],
)
def test_a_fault_is_named(explainer, complete, options, words):
    with pytest.raises(explore.Error, match=words):
        explainer.counterfactual(complete, **options)
