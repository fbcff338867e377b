"""Anchors for the data, counted again with pandas and the fitted model itself."""

import pandas as pd
import pytest

import explore

pytestmark = pytest.mark.filterwarnings("ignore::explore.ExploreWarning")


def meeting(X, conditions):
    kept = pd.Series(True, index=X.index)
    for condition in conditions:
        column = X[condition["feature"]]
        if "levels" in condition:
            holds = column.isin(condition["levels"])
        elif "not_levels" in condition:
            holds = ~column.isin(condition["not_levels"])
        else:
            lower, upper = condition["lower"], condition["upper"]
            holds = column.between(
                -float("inf") if lower is None else lower, float("inf") if upper is None else upper
            )
        kept &= holds.where(column.notna(), condition["missing"])
    return kept.to_numpy(bool)


def test_the_rule_covers_the_rows_that_it_counts(explainer, pipeline, training):
    X = training[0]
    labels = pipeline.predict(X)
    found = explainer.anchor(X[:12], for_data=True, conditions=3, precision=0.9)
    for position, record in enumerate(found.to_records()):
        covered = meeting(X, record["conditions"])
        assert covered[position]
        assert len(record["conditions"]) <= 3
        assert record["rows"] == covered.sum()
        assert record["precision"] == pytest.approx((labels[covered] == labels[position]).mean())
        assert record["least_precision"] <= record["precision"]
        assert record["precision"] >= 0.9
    frame = found.to_frame()
    assert frame["throughout"].dtype == "boolean"
    assert list(frame["rule"]) == ["; ".join(record["rule"]) for record in found.to_records()]


def test_explain_keeps_its_proven_box_beside_the_rule(explainer, X_test):
    plain = explainer.explain(X_test[:2], methods="anchor")
    both = explainer.explain(X_test[:2], methods="anchor", for_data=True)
    alone = explainer.anchor(X_test[:2], for_data=True).to_records()
    assert [each["anchor"] for each in both.to_records()] == [each["anchor"] for each in plain.to_records()]
    assert [each["data_anchor"]["rule"] for each in both.to_records()] == [each["rule"] for each in alone]
    assert both.to_frame().dtypes.equals(plain.to_frame().dtypes)
    assert "Anchor for the data" in both.figure().svg


def test_errors_name_the_keywords(explainer, X_test):
    with pytest.raises(explore.Error, match="for_data"):
        explainer.anchor(X_test[:1], conditions=2)
    with pytest.raises(explore.Error, match="conditions"):
        explainer.anchor(X_test[:1], for_data=True, conditions=0)
