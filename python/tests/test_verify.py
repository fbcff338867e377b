"""Whole-model questions, held against the frameworks' own predictions."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from applicants import NUMBERS, applicants, prepared, with_categories
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

import explore

FALLING = {"income": -1}


def witness_of(found, X):
    """With the types that the model was trained on."""
    return found.witness().astype(X.dtypes.to_dict())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        RandomForestClassifier(10, max_depth=4, random_state=0),
        MLPClassifier((5,), max_iter=300, random_state=0),
    ],
    ids=type,
)
def test_the_rows_that_a_category_decides(training, model):
    X, y = training
    fitted = prepared(model).fit(X, y)
    found = explore.Explainer(fitted, X).verify(ignores="home")
    (record,) = found.to_records()
    own = fitted.predict(X)
    flips = np.any([fitted.predict(X.assign(home=home)) != own for home in X.home.unique()], axis=0)
    assert record["failing_rows"] == np.flatnonzero(flips).tolist()
    assert (found.verdict, record["distance_from_data"]) == ("violated", 0)
    assert len(set(fitted.predict(witness_of(found, X)))) == 2
    assert found.to_frame()["rows"].tolist() == [flips.sum()]


@pytest.mark.parametrize(
    "model",
    [
        xgboost.XGBClassifier(n_estimators=40, monotone_constraints=FALLING),
        lightgbm.LGBMClassifier(n_estimators=40, monotone_constraints=[0, -1, 0], verbose=-1),
        HistGradientBoostingClassifier(max_iter=40, monotonic_cst=FALLING),
        CalibratedClassifierCV(xgboost.XGBClassifier(n_estimators=10, monotone_constraints=FALLING), cv=2),
    ],
    ids=type,
)
def test_a_constraint_is_proven_and_its_absence_is_seen(training, model):
    X, y = training[0][NUMBERS], training[1]
    explainer = explore.Explainer(model.fit(X, y), X)
    assert explainer.verify(decreasing="income", strict=True).verdict == "proven"
    found = explainer.verify(decreasing="age", cell_limit=20_000)
    before, after = model.predict_proba(witness_of(found, X))[:, 1]
    assert after > before
    with pytest.raises(explore.Error, match="Violated: raising age"):
        explainer.verify(decreasing="age", cell_limit=20_000, strict=True)


def test_a_counting_regressor_has_its_effect_in_counts():
    X = pd.DataFrame({"a": np.arange(200) % 10, "b": np.arange(200) // 10 % 4})
    model = xgboost.XGBRegressor(objective="count:poisson", n_estimators=8).fit(X, (X.a - 5) ** 2 + 3 * X.b)
    values = model.predict(X[:40]).reshape(4, 10)
    greatest_fall = (np.maximum.accumulate(values, axis=1) - values).max()
    (record,) = explore.Explainer(model, X).verify(increasing="a").to_records()
    assert record["effect"] == pytest.approx(greatest_fall, rel=1e-5)
    assert record["status"] == "exact"


def test_two_versions(tmp_path):
    X, y = applicants(gaps=False)
    X = with_categories(X)
    old, new = (xgboost.XGBClassifier(n_estimators=n, enable_categorical=True).fit(X, y) for n in (5, 7))
    explainer = explore.Explainer(old, X)
    new.save_model(tmp_path / "new.json")
    for other in (explore.Explainer(new, X), tmp_path / "new.json"):
        found = explainer.verify(same_as=other)
        (record,) = found.to_records()
        assert record["failing_rows"] == np.flatnonzero(old.predict(X) != new.predict(X)).tolist()
        assert old.predict(witness_of(found, X)) != new.predict(witness_of(found, X))
    assert explainer.verify(same_as=explainer).verdict == "proven"
    (lenient,) = explainer.verify(same_as=explore.Explainer(old, X, threshold=0.3)).to_records()
    assert lenient["finding"].startswith("Violated: the model and the other model can")


def test_what_does_not_fit_is_named(explainer, pipeline, training):
    with pytest.raises(explore.Error, match="`ignores`: the model has no feature"):
        explainer.verify(ignores="sex")
    with pytest.raises(explore.Error, match="`same_as` is no explainer"):
        explainer.verify(same_as=pipeline)
    with pytest.raises(explore.Error, match="black box"):
        explore.Explainer(pipeline, training[0], black_box=True).verify(always="approve")
