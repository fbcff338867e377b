"""Results as text, tables, pictures and shap's object."""

import pickle
import re

import matplotlib
import numpy as np
import polars as pl
import pytest

import explore


def test_repr_is_short_and_to_text_is_whole(explainer, X_test):
    found = explainer.counterfactual(X_test)
    assert re.findall(r"^Row (\d+)", repr(found), re.MULTILINE) == ["0", "1", "2"]
    assert "first 3 of 40 rows" in repr(found)
    assert len(re.findall(r"^Row \d+", found.to_text(), re.MULTILINE)) == len(found) == 40
    assert "15 trees" in repr(explainer)


def test_column_types_do_not_depend_on_the_rows(explainer, X_test):
    usual = explainer.explain(X_test[:3]).to_frame()
    with pytest.warns(explore.ExploreWarning):
        nothing_found = explainer.explain(
            X_test[X_test.job.isna()][:1], fix=list(X_test.columns), features="job"
        )
    assert nothing_found.to_frame()["to_label"].isna().all()
    assert nothing_found.to_frame().dtypes.to_dict() == usual.dtypes.to_dict()


@pytest.mark.filterwarnings("ignore:.*new categories")
def test_users_text_stays_text_in_a_notebook(explainer, X_test):
    X = X_test[:2].assign(job="<script>").set_axis(["<b>", "<i>"])
    for page in (explainer.nearest(X)._repr_html_(), explainer.nearest(X[:1])._repr_html_()):
        assert "&lt;" in page
        assert not re.search("<(script|b|i)>", page)
    assert "<table" in explainer.nearest(X)._repr_html_()
    assert "data:image/svg+xml" in explainer.nearest(X[:1])._repr_html_()


def test_words_and_pictures_name_the_index(explainer, X_test, tmp_path):
    found = explainer.explain(X_test[5:7], methods="none")
    found.save(tmp_path / "report.html")
    assert "Row 1 (A1-6)" in found.to_text() and "A1-6" in (tmp_path / "report.html").read_text()
    assert "id" not in found.to_records()[0] and "id" not in found.to_frame()


def test_no_rows_have_the_same_columns(explainer, X_test):
    found = explainer.counterfactual(X_test[:2])
    for none in (explainer.counterfactual(X_test[:0]), found[:0]):
        assert none.to_frame().dtypes.equals(found.to_frame().dtypes)
        assert len(none.to_frame()) == len(none.to_points()) == 0


def test_points_are_rows_of_the_data(explainer, pipeline, X_test):
    X = X_test[:6].assign(note=list("abcdef"), branch=7)
    found = explainer.counterfactual(X, count=2)
    counts = [len(record["counterfactuals"]) for record in found.to_records()]
    points = found.to_points()
    assert points.dtypes.equals(X.dtypes) and max(counts) == 2
    assert points.note.equals(X.note.repeat(counts))
    assert (pipeline.predict(points) != pipeline.predict(X).repeat(counts)).all()
    for instance in (X.iloc[0], X.iloc[0].to_dict()):
        lone = explainer.explain(instance, methods="counterfactual").to_points()
        assert pipeline.predict(lone) != pipeline.predict(X[:1])
    with pytest.raises(explore.Error, match="no counterfactuals"):
        explainer.explain(X, methods="none").to_points()


@pytest.mark.parametrize("form", [lambda X: X, lambda X: pl.from_pandas(X).cast({"home": pl.Enum(["rent"])})])
def test_a_point_may_have_a_level_that_the_data_lacks(form, explainer, X_test):
    X = form(X_test.assign(home="rent").astype({"home": "category"}))
    assert set(explainer.counterfactual(X, features="home").to_points()["home"]) == {"owner"}


def test_a_written_model_lacks_the_threshold(pipeline, training, tmp_path):
    explainer = explore.Explainer(pipeline, training[0], threshold=0.9)
    with pytest.raises(explore.Error, match="named twice"):
        explainer.inspect(write_model=tmp_path / "model.json", write_schema=tmp_path / "model.json")
    with pytest.warns(explore.ExploreWarning, match="Give `threshold` again"):
        explainer.inspect(write_model=tmp_path / "model.json")


def test_saving(explainer, X_test, tmp_path):
    found = explainer.explain(X_test[:2], report=tmp_path / "direct.html", note="Simulated")
    found.save(tmp_path / "report.html", note="Simulated")
    page = (tmp_path / "report.html").read_text()
    assert page == (tmp_path / "direct.html").read_text()
    assert page.lower().startswith("<!doctype html") and "Simulated" in page
    found[1].save(tmp_path / "figure.svg", plot=["age", "debt ratio"])
    assert (tmp_path / "figure.svg").read_text() == found[1].figure(plot=["age", "debt ratio"]).svg

    for path, options, words in [
        ("report.html", {"plot": ["age", "job"]}, "is a category"),
        ("report.pdf", {}, "ends in .html or .svg"),
        ("absent/report.html", {}, "cannot write"),
    ]:
        with pytest.raises(explore.Error, match=words):
            found.save(tmp_path / path, **options)
    with pytest.raises(explore.Error, match="exists"):
        explainer.inspect(write_schema=tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text() == page
    with pytest.raises(TypeError, match="to_frame"):
        pickle.dumps(found)


def test_shap_plots(explainer, pipeline, training, X_test):
    matplotlib.use("agg")
    import shap

    explanation = explainer.shap(X_test, of_class="decline").to_shap()
    assert explanation.feature_names == list(X_test.columns)
    np.testing.assert_allclose(explanation.base_values, pipeline.predict_proba(training[0])[:, 1].mean())
    totals = explanation.base_values + explanation.values.sum(axis=1)
    np.testing.assert_allclose(totals, pipeline.predict_proba(X_test)[:, 1])
    axes = shap.plots.waterfall(explanation[0], show=False)
    assert f"{X_test.home.iloc[0]} = home" in [label.get_text() for label in axes.get_yticklabels()]
    shap.plots.beeswarm(explanation, show=False)
    shap.plots.bar(explanation, show=False)
    shap.plots.scatter(explanation[:, "age"], show=False)

    with pytest.warns(explore.ExploreWarning, match="mixes the classes"):
        explainer.explain(X_test[:10], methods="shap").to_shap()
    with pytest.raises(explore.Error, match="no SHAP values"):
        explainer.predict(X_test).to_shap()
