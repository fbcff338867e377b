"""Each form of a table gives the answers of the plain one, and a bad one gives an Error."""

import copy
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
from applicants import NUMBERS, applicants, confidences, prepared, with_categories
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import explore


def with_gap(X, gap):
    return X.astype(object).where(X.notna(), gap)


FORMS = {
    "None": lambda X: with_gap(X, None),
    "NA": lambda X: with_gap(X, pd.NA),
    "NaT": lambda X: with_gap(X, pd.NaT),
    "nullable": lambda X: X.convert_dtypes(),
    "arrow": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
    "categories": with_categories,
    "reordered": lambda X: X[X.columns[::-1]].assign(note="a", when=pd.Timestamp("2020-01-01")),
    "decimals": lambda X: X.assign(income=[Decimal(str(value)) for value in X.income]),
    "polars": pl.from_pandas,
    "polars NaN": lambda X: pl.from_pandas(X, nan_to_null=False),
    "polars categories": lambda X: pl.from_pandas(with_categories(X)),
    "array": lambda X: X.to_numpy(),
    "masked": lambda X: np.ma.masked_array(with_gap(X, 0).to_numpy(), X.isna()),
    "structured": lambda X: X.to_records(index=False),
    "lists": lambda X: X.to_numpy().tolist(),
    "records": lambda X: X.to_dict("records"),
    "columns": lambda X: X.to_dict("list"),
}


@pytest.mark.parametrize("rows", [12, 40])
@pytest.mark.parametrize("form", FORMS)
def test_forms_of_a_table(form, rows, explainer, pipeline, X_test):
    X = X_test[:rows]
    assert X.isna().any().sum() == 2
    np.testing.assert_allclose(confidences(explainer, FORMS[form](X)), pipeline.predict_proba(X))
    assert explainer.predict(FORMS[form](X)).to_records() == explainer.predict(X).to_records()


def test_forms_of_one_instance(explainer, X_test):
    expected = explainer.predict(X_test[:1]).to_records()[0]
    del expected["row"]
    row = X_test.iloc[0]
    for instance in (row, row.to_dict(), row.tolist(), row.to_numpy(), tuple(row)):
        assert explainer.predict(instance).to_records() == [expected]
    assert explainer.predict(row).to_frame().index.tolist() == [row.name]


def test_results_keep_the_index(explainer, X_test):
    X = X_test.set_axis(pd.MultiIndex.from_product([["a", "a"], range(20)], names=["branch", "n"]))
    pd.testing.assert_index_equal(explainer.predict(X).to_frame().index, X.index)
    picked = explainer.predict(X_test, rows=[7, 2]).to_frame()
    assert picked.index.tolist() == ["A1-7", "A1-2"]
    assert picked["row"].tolist() == [7, 2]
    assert explainer.predict(X_test)[-1].to_frame().index.tolist() == ["A1-39"]
    assert explainer.predict(X_test[:0]).to_records() == []


def kinds(explainer):
    return [feature["kind"] for feature in explainer.inspect().to_records()[0]["features"]]


def test_kinds_come_from_the_types():
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "count": random.integers(0, 9, 20).astype("uint8"),
            "flag": random.random(20) < 0.5,
            "months": pd.Categorical(random.choice([12, 36, 100000], 20)),
            "amount": random.random(20).astype("float32"),
        }
    )
    model = RandomForestClassifier(3, random_state=0).fit(X, X.flag)
    explainer = explore.Explainer(model, X)
    assert kinds(explainer) == ["integer", "integer", "category", "number"]
    assert explainer.classes == ["False", "True"]
    np.testing.assert_allclose(confidences(explainer, X.astype(float)), model.predict_proba(X))
    assert kinds(explore.Explainer(model, X, continuous="count"))[0] == "number"
    counts = X[["count"]].to_numpy()
    assert kinds(explore.Explainer(LogisticRegression().fit(counts, X.flag), counts)) == ["integer"]


def test_a_polars_background():
    X, y = applicants()
    X = pl.from_pandas(X)
    model = prepared(LogisticRegression()).fit(X, y)
    explainer = explore.Explainer(model, X)
    assert kinds(explainer) == ["integer", "category", "number", "category", "number"]
    np.testing.assert_allclose(confidences(explainer, X), model.predict_proba(X))


@pytest.mark.parametrize("gap", [None, np.nan, "?"])
def test_an_imputer_of_text_sees_its_own_kind_of_gap(gap, training):
    X, y = with_gap(training[0][["job", "home"]], gap), training[1]
    for marker in {gap, np.nan}:
        imputer = SimpleImputer(missing_values=marker, strategy="constant", fill_value="fixed")
        model = make_pipeline(imputer, OneHotEncoder(), LogisticRegression()).fit(X, y)
        np.testing.assert_allclose(confidences(explore.Explainer(model, X), X), model.predict_proba(X))


@pytest.mark.parametrize("layout", [scipy.sparse.csr_matrix, scipy.sparse.csc_array, scipy.sparse.coo_array])
def test_sparse_layouts(layout):
    X = np.random.default_rng(0).poisson(0.5, (50, 4)) / 2
    model = LogisticRegression().fit(X, X[:, 0] > 0)
    np.testing.assert_allclose(
        confidences(explore.Explainer(model, layout(X)), layout(X)), model.predict_proba(X)
    )


@pytest.mark.filterwarnings("ignore:.*new categories")
@pytest.mark.parametrize("rows", [4, 40])
def test_text_is_never_taken_for_missing(rows, training, X_test):
    X = training[0].replace({"job": {"self": ""}})
    model = prepared(LogisticRegression()).fit(X, training[1])
    fresh = X_test[:rows].assign(job=["", np.nan, "N/A", "null"] * (rows // 4))
    np.testing.assert_allclose(confidences(explore.Explainer(model, X), fresh), model.predict_proba(fresh))


def test_the_background_is_neither_altered_nor_shared():
    X = np.random.default_rng(0).random((40, 2))
    before = X.copy()
    model = make_pipeline(StandardScaler(copy=False), LogisticRegression()).fit(X.copy(), X[:, 0] > 0.5)
    explainer = explore.Explainer(model, X)
    np.testing.assert_array_equal(X, before)
    X *= 100
    assert copy.deepcopy(explainer).nearest(before).to_records() == explainer.nearest(before).to_records()


def test_a_long_identifier_is_kept(pipeline, training, X_test):
    ids = 2**62 + np.arange(40)
    found = explore.Explainer(pipeline, training[0], id="key").predict(X_test.assign(key=ids))
    assert found.to_frame()["id"].tolist() == [str(key) for key in ids]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda X: X.drop(columns="age"), 'no column for "age"'),
        (lambda X: X.assign(age=["old"] * 40), 'row 0, column "age": "old" is not a number'),
        (lambda X: X.assign(income=[1.0] * 39 + [np.inf]), 'row 39, column "income".*not finite'),
        (lambda X: X.assign(age=[[1]] * 40), "not a number"),
        (lambda X: X.assign(age=pd.Timestamp("2020-01-01")), "not a number"),
        (lambda X: X.assign(age=1j), "not a number"),
        (lambda X: pd.concat([X, X.age], axis=1), "several columns"),
        (lambda X: X.to_numpy()[:, :3], "3 columns without names, but the model takes 5"),
        (lambda X: [[1, 2], [1]], "different lengths"),
        (lambda X: {"age": [1, 2], "job": ["a"]}, "different lengths"),
        (lambda X: np.zeros((2, 2, 2)), "3 axes"),
        (lambda X: X[[]], "no columns"),
        (lambda X: X.iloc[0].to_dict() | {"job": "\ud800"}, "not valid Unicode"),
        (lambda X: "applicants.csv", "read_csv"),
        (lambda X: pl.from_pandas(X).lazy(), "collect"),
        (lambda X: None, "NoneType"),
    ],
)
def test_bad_data(spoil, words, explainer, X_test):
    with pytest.raises(explore.Error, match=words):
        explainer.predict(spoil(X_test))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_change": 1}, "Did you mean `max_changes`"),
        ({"threshold": 0.2}, "Give it to Explainer"),
        ({"fix": "agee"}, 'no feature "agee"'),
        ({"max_changes": 1.5}, "whole number"),
        ({"threads": 10**6}, "0 to 1024"),
        ({"norm": "l3"}, "'l2', 'l1', 'linf'"),
        ({"within": {"age": 5}}, "two ends"),
        ({"within": ["age"]}, "two ends"),
        ({"target": "maybe"}, "maybe"),
        ({"time_limit": -1}, "`time_limit` is -1"),
        ({"time_limit": "long"}, "Give a number"),
        ({"rows": slice(0, 1, 0)}, "positions"),
        ({"features": []}, "at least one feature"),
        ({"time_limit": 10**400}, "plain numbers"),
        ({"rows": [40]}, "among the 40 rows"),
        ({"fix": "\ud800"}, "not valid Unicode"),
    ],
)
def test_bad_options(options, words, explainer, X_test):
    with pytest.raises(explore.Error, match=words):
        explainer.counterfactual(X_test, **options)


def test_bad_models(pipeline, training, tmp_path):
    X = training[0]
    (tmp_path / "broken.json").write_bytes(b'{"layers": "\xff')
    for arguments, options, words in [
        ((LogisticRegression(), X[NUMBERS]), {}, "not fitted"),
        ((LogisticRegression, X), {}, "is the class"),
        ((X, pipeline), {}, "type Pipeline"),
        ((42, X), {}, "type int"),
        ((pipeline,), {}, "needs reference data"),
        ((pipeline, X[:0]), {}, "no rows"),
        ((pipeline, X[NUMBERS]), {}, "no column 'job', 'home'"),
        ((pipeline, X.assign(age="old")), {}, "model itself fails"),
        ((pipeline, X), {"threshold": 2}, "threshold"),
        ((pipeline, X), {"fix": "age"}, "belongs to a question"),
        ((pipeline, X), {"schema": {"feature": []}}, "`schema`.*unknown key"),
        ((tmp_path / "absent.onnx",), {}, "absent.onnx: cannot open"),
        ((tmp_path / "broken.json",), {}, "not valid JSON"),
    ]:
        with pytest.raises(explore.Error, match=words):
            explore.Explainer(*arguments, **options)
    assert issubclass(explore.Error, ValueError)


def test_doubts_are_warnings_at_the_callers_line(explainer, X_test):
    with pytest.warns(explore.ExploreWarning, match='"student" is not among the categories') as caught:
        explainer.predict(X_test.assign(job="student"))
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(explore.ExploreWarning, match="`radius` has no effect on nearest"):
        explainer.nearest(X_test[:1], radius=0.2)
