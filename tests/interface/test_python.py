"""A program written against the Python package, as it was released. Add to it, but never edit what it has."""

import math
import pickle
from pathlib import Path

import pandas as pd
import pytest

import explore

DATA = Path(__file__).parents[1] / "data"
X = pd.DataFrame({"income": [30.0, 90.0, None], "job": ["fixed", "none", "temporary"]}, index=["a", "b", "c"])


def test_every_method(tmp_path):
    explainer = explore.Explainer(model=DATA / "version2.json", background=X, black_box=False, threshold=0.5)
    assert (explainer.features, explainer.classes) == (["income", "job"], ["approve", "decline"])
    for method in (
        explainer.explain,
        explainer.predict,
        explainer.probabilities,
        explainer.nearest,
        explainer.boundaries,
        explainer.interactions,
        explainer.counterfactual,
        explainer.anchor,
        explainer.shap,
        explainer.lime,
        explainer.regions,
    ):
        found = method(data=X[:2], threads=1, time_limit=0, cell_limit=10**6, progress=False)
        assert isinstance(found, explore.Results)
        assert found.to_frame().index.tolist() == ["a", "b"]
        assert [record["label"] for record in found.to_records()] == ["decline", "decline"]
        assert len(found) == len(list(found)) == 2
        assert "decline" in found[0].to_text()
    with pytest.warns(explore.ExploreWarning):  # The file lacks the threshold.
        summary = explainer.inspect(
            write_schema=tmp_path / "schema.json", write_model=tmp_path / "model.json"
        )
    assert isinstance(summary, explore.Summary)
    assert summary.to_records()[0]["kind"] == summary.to_frame()["kind"][0] == "trees"
    assert "explore" in explainer.evaluate(X[:1], samples=50).to_text().lower()
    assert explainer.counterfactual(X[:1]).to_points().index.tolist() == ["a"]
    with pytest.raises(explore.Error):
        explainer.nearest(X, fix="age")
    assert issubclass(explore.ExploreWarning, UserWarning)


def test_pictures(tmp_path):
    found = explore.Explainer(DATA / "../../examples/models/fetal.json").nearest([135, 0, 58, 53, 1])
    figure = found.figure(plot=[0, 2], note="A note", show_regions=False)
    assert isinstance(figure, explore.Figure)
    figure.save(tmp_path / "figure.svg")
    assert (tmp_path / "figure.svg").read_text() == figure.svg
    found.save(tmp_path / "report.html", title="A title")
    assert "A title" in (tmp_path / "report.html").read_text()


def test_a_stored_explainer_opens():
    explainer = pickle.loads((DATA / "explainer1.pickle").read_bytes())
    record = explainer.shap(X[:1], of_class="decline").to_records()[0]
    assert record["output"] == 0.875
    assert record["base"] == pytest.approx((0.875 + 0.625 + 0.125) / 3)


def test_a_stored_black_box_opens():
    """Its model is numpy.tanh, on one column."""
    explainer = pickle.loads((DATA / "black_box1.pickle").read_bytes())
    assert explainer.predict([0.5]).to_records()[0]["confidence"][1] == pytest.approx(math.tanh(0.5))


def test_a_regressor():
    explainer = explore.Explainer(DATA / "version3.json", regressor=True, cuts=[10])
    record = explainer.range([1, 2], relative=0.01).to_records()[0]
    assert record["class"] == 1
    assert record["least_bound"] <= record["least"] < record["value"] < record["greatest"]
    assert record["greatest"] <= record["greatest_bound"]
