"""A program written against models of text, as they were released. Add to it, but never edit what it has."""

import pickle

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import explore


def test_the_fewest_words():
    texts = ["win cash now", "see you now"]
    model = make_pipeline(CountVectorizer(), MultinomialNB()).fit(texts, [1, 0])
    explainer = explore.Explainer(model, texts, threshold=0.6, classes=["ham", "spam"])
    explainer = pickle.loads(pickle.dumps(explainer))
    assert (explainer.features, explainer.classes) == (["cash", "now", "see", "win", "you"], ["ham", "spam"])
    assert explainer.predict("Win cash!").to_records()[0]["label"] == "spam"

    found = explainer.counterfactual(
        ["Win cash now"], target="ham", fix=["now"], max_changes=2, time_limit=5, cell_limit=1000
    )
    (record,) = found.to_records()
    assert (record["status"], record["stopped_by"], record["lower_bound"]) == ("exact", None, 2)
    assert record["counterfactuals"][0].keys() >= {"point", "changes", "to_class", "to_label", "confidence"}
    assert record["counterfactuals"][0]["removed"] == ["win", "cash"]
    assert found.to_points() == list(found.to_frame()["point_1"]) == ["now"]
    assert "'win', 'cash'" in found[0].to_text()
