"""The fewest words, against brute force with the pipeline itself."""

import os
import pickle
import signal
import threading

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from reviews import WORDS, classes_of, fewest_by_brute_force, reviews
from sklearn.calibration import CalibratedClassifierCV
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer as Counts
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.feature_extraction.text import TfidfVectorizer as Tfidf
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import SVC, LinearSVC
from xgboost import XGBClassifier

import explore

pytestmark = [
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
    pytest.mark.filterwarnings("ignore:X does not have valid feature names"),
]


def network(*layers, activation="relu"):
    return MLPClassifier(layers, activation=activation, solver="lbfgs", max_iter=25, random_state=0)


def forest():
    return RandomForestClassifier(9, min_samples_leaf=2, random_state=0)


PIPELINES = {
    "counts": lambda: [Counts(), LogisticRegression()],
    "presence": lambda: [Counts(binary=True, stop_words="english"), LinearSVC(random_state=0)],
    "l2": lambda: [Tfidf(), LogisticRegression(C=10)],
    "l2, rising offset": lambda: [Tfidf(use_idf=False), LogisticRegression(class_weight={0: 1.3})],
    "l2, falling offset": lambda: [Tfidf(binary=True), LogisticRegression(class_weight={1: 1.3})],
    "l1": lambda: [Tfidf(norm="l1", sublinear_tf=True), LogisticRegression(C=30)],
    "no norm": lambda: [Counts(), TfidfTransformer(norm=None, sublinear_tf=True), MultinomialNB()],
    "bernoulli": lambda: [Tfidf(), BernoulliNB()],
    "selected": lambda: [Tfidf(), SelectKBest(chi2, k=15), MaxAbsScaler(), LogisticRegression()],
    "mixed": lambda: [Tfidf(), TruncatedSVD(6, random_state=0), LogisticRegression()],
    "forest": lambda: [Counts(), forest()],
    "forest, l2": lambda: [Tfidf(), forest()],
    "boosting, l1": lambda: [Tfidf(norm="l1"), GradientBoostingClassifier(n_estimators=10, random_state=0)],
    "xgboost": lambda: [Counts(), XGBClassifier(n_estimators=15, max_depth=4)],
    "xgboost, l2": lambda: [Tfidf(), XGBClassifier(n_estimators=15, max_depth=4)],
    "lightgbm": lambda: [Tfidf(), LGBMClassifier(n_estimators=15, min_child_samples=5, n_jobs=1, verbose=-1)],
    "network": lambda: [Counts(), network(12)],
    "deep network, l2": lambda: [Tfidf(), network(10, 6)],
    "tanh, l1": lambda: [Tfidf(norm="l1"), network(8, activation="tanh")],
    "calibrated": lambda: [Tfidf(), CalibratedClassifierCV(LinearSVC(random_state=0), cv=2)],
    "bigrams": lambda: [Tfidf(ngram_range=(1, 2), min_df=2, stop_words=["the"]), LogisticRegression(C=10)],
    "trigrams": lambda: [Counts(ngram_range=(2, 3), min_df=2), forest()],
}


def fitted(steps, classes=2):
    texts, labels = reviews(300, classes)
    return make_pipeline(*steps).fit(texts, labels), texts


def check_against_brute_force(pipeline, explainer, texts, threshold=None, **options):
    found = explainer.counterfactual(texts, **options)
    for text, record in zip(texts, found.to_records(), strict=True):
        fewest = fewest_by_brute_force(pipeline, text, threshold=threshold, **options)
        assert record["status"] == ("none" if fewest is None else "exact"), text
        assert record["lower_bound"] == fewest, text
        for each in record["counterfactuals"]:
            assert each["changes"] == len(each["removed"]) == fewest
            assert each["point"].split() == [word for word in text.split() if word not in each["removed"]]
            assert not set(each["removed"]) & set(options.get("fix", ()))
    reached = [each["to_class"] for record in found.to_records() for each in record["counterfactuals"]]
    assert list(classes_of(pipeline, found.to_points(), threshold)) == reached


@pytest.mark.parametrize("name", PIPELINES)
def test_the_fewest_words(name):
    for classes in (2, 3):
        pipeline, background = fitted(PIPELINES[name](), classes)
        explainer = explore.Explainer(pipeline, background)
        texts = [*reviews(6, classes, seed=1)[0], "", "unheard"]
        check_against_brute_force(pipeline, explainer, texts)
        check_against_brute_force(pipeline, explainer, texts[:4], target=classes - 1, fix=WORDS[:4])


@pytest.mark.parametrize("name", ["forest", "forest, l2", "deep network, l2"])
def test_where_the_greedy_descent_is_not_enough(name):
    """On a few of these texts only the branch and bound finds the fewest, so a false bound would show."""
    pipeline, background = fitted(PIPELINES[name](), 4)
    explainer = explore.Explainer(pipeline, background)
    check_against_brute_force(pipeline, explainer, reviews(60, 4, seed=9)[0], target=1)


@pytest.mark.parametrize(
    "steps",
    [
        *(PIPELINES[name]() for name in ("l2", "forest", "xgboost", "network")),
        [Tfidf(), CalibratedClassifierCV(LinearSVC(random_state=0), ensemble=False)],
        [Tfidf(), SGDClassifier(loss="modified_huber", alpha=0.01, random_state=0)],
    ],
)
def test_a_threshold(steps):
    pipeline, background = fitted(steps)
    explainer = explore.Explainer(pipeline, background, threshold=0.73)
    check_against_brute_force(pipeline, explainer, reviews(12, seed=2)[0], threshold=0.73)


@pytest.mark.parametrize("name", ["l2", "forest", "network", "bigrams"])
def test_the_bounds_hold_wherever_the_budget_ends(name):
    pipeline, background = fitted(PIPELINES[name]())
    explainer = explore.Explainer(pipeline, background)
    texts = reviews(8, seed=3)[0]
    fewest = [fewest_by_brute_force(pipeline, text) or np.inf for text in texts]
    stops = set()
    for cells in (1, 10, 30, 60, 100, 200, 400):
        for least, record in zip(
            fewest, explainer.counterfactual(texts, cell_limit=cells).to_records(), strict=True
        ):
            stops.add((record["status"], record["stopped_by"]))
            assert (record["lower_bound"] or np.inf) <= least
            for each in record["counterfactuals"]:
                assert pipeline.predict([each["point"]])[0] == each["to_class"] != record["class"]
    assert stops - {("none", None)} == {("exact", None), ("bounded", "cells")}


def test_max_changes():
    pipeline, background = fitted(PIPELINES["network"]())
    texts = reviews(16, seed=4)[0]
    found = explore.Explainer(pipeline, background).counterfactual(texts, max_changes=1).to_frame()
    expected = ["exact" if fewest_by_brute_force(pipeline, text) == 1 else "none" for text in texts]
    assert list(found["status"]) == expected and len(set(expected)) == 2


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"lowercase": False},
        {"strip_accents": "unicode"},
        {"strip_accents": "ascii", "stop_words": ["was"]},
        {"token_pattern": r"\S+"},
        {"token_pattern": r"\b(\w+)\b[!,]?", "ngram_range": (1, 2)},
    ],
)
def test_words_are_found_as_the_vectorizer_finds_them(options):
    liked = ["İyi Café, the CAFÉ was ﬁne!", "cafe\u0301 ΟΔΟΣ was ﬁne-ish", "Straße: good…good 好吃"]
    disliked = ["Awful, naïve ½ soup", "the soup WAS awful!", "x NAÏVE\tsoup\n", "", "was"]
    pipeline = make_pipeline(Counts(**options), LogisticRegression(C=10))
    pipeline.fit(liked + disliked, [1] * len(liked) + [0] * len(disliked))
    words_of = Counts(**{**options, "ngram_range": (1, 1)}).build_analyzer()
    found = explore.Explainer(pipeline, liked + disliked).counterfactual(liked)
    for text, record in zip(liked, found.to_records(), strict=True):
        (each,) = record["counterfactuals"]
        assert words_of(each["point"]) == [word for word in words_of(text) if word not in each["removed"]]
    assert list(pipeline.predict(found.to_points())) == [0] * len(liked)


@pytest.fixture(scope="module")
def by_hand():
    """The lead is 3 for each "great", 2 for "tasty" and -2 for "slow", less 0.5."""
    pipeline = make_pipeline(Counts(), LogisticRegression()).fit(["great tasty", "slow"], ["yes", "no"])
    pipeline[-1].coef_, pipeline[-1].intercept_ = np.array([[3.0, -2, 2]]), np.array([-0.5])
    return explore.Explainer(pipeline, ["great tasty", "slow"], classes=["<bad>", "good"])


def test_the_forms_of_an_answer(by_hand):
    texts = pd.Series(["Great <b>food</b>, tasty & GREAT but slow", "slow"], index=["<i>", "b"])
    found = by_hand.counterfactual(texts)
    assert found.to_points().to_dict() == {"<i>": "<b>food</b>, tasty & but slow"}
    frame = found.to_frame()
    assert list(frame.index) == ["<i>", "b"] and list(frame["status"]) == ["exact", "none"]
    assert (frame["removed_1"].iloc[0], frame["to_label_1"].iloc[0]) == ("great", "<bad>")
    assert frame["confidence_1"].iloc[0] == pytest.approx(1 / (1 + np.exp(-0.5)))
    assert found[:0].to_frame().dtypes.equals(frame.dtypes)
    assert "Removing 1 word makes it <bad>, at 62.2%: 'great'." in str(found[0])
    assert "No removal of words leads to another class." in found[1].to_text()
    page = found._repr_html_()
    assert "<mark><del>Great</del></mark> &lt;b&gt;food&lt;/b&gt;, tasty &amp; <mark><del>GREAT</del>" in page
    assert not any(tag in page for tag in ("<b>", "<i>", "<bad>"))
    assert by_hand.predict("tasty").to_frame()["confidence:good"][0] == pytest.approx(1 / (1 + np.exp(-1.5)))
    assert by_hand.counterfactual("great, tasty", fix="GREAT").to_records()[0]["status"] == "none"
    assert by_hand.counterfactual(list(texts), rows=[1], target="<bad>").to_points() == ["slow"]


@pytest.mark.parametrize("name", ["selected", "xgboost, l2", "bigrams"])
def test_a_pickle_gives_the_same_answers(name):
    pipeline, background = fitted(PIPELINES[name]())
    explainer = explore.Explainer(pipeline, background, threshold=0.4)
    stored = pickle.dumps(explainer)
    assert b"sklearn" not in stored
    again = pickle.loads(stored).counterfactual(background[:10])
    assert again.to_records() == explainer.counterfactual(background[:10]).to_records()


def test_a_hopeless_proof_is_dropped_or_interrupted():
    """It takes ten words of 300, and bigrams leave nothing but to try all smaller sets."""
    words = [f"word{k}" for k in range(300)]
    text = " ".join(words)
    pipeline = make_pipeline(Counts(ngram_range=(1, 2)), LogisticRegression()).fit([text, "other"], [1, 0])
    pipeline[-1].coef_ = np.isin(pipeline[0].get_feature_names_out(), words[:10])[None].astype(float)
    pipeline[-1].intercept_ = np.array([-0.5])
    explainer = explore.Explainer(pipeline, [text])
    record = explainer.counterfactual(text).to_records()[0]
    assert (record["status"], record["stopped_by"]) == ("bounded", "outlook")
    assert record["counterfactuals"][0]["removed"] == words[:10] and 1 < record["lower_bound"] < 10
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        explainer.counterfactual(text, time_limit=0)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([Counts(analyzer="char"), LogisticRegression()], "its own `analyzer`"),
        ([Counts(preprocessor=str.upper), LogisticRegression()], "its own `preprocessor`"),
        ([HashingVectorizer(n_features=64), LogisticRegression()], "Use a CountVectorizer"),
        ([Tfidf(dtype=np.float32), forest()], "float32"),
        ([Tfidf(), SVC()], "has a kernel"),
        ([Tfidf(), Ridge()], "is a regressor"),
        ([Tfidf(), KNeighborsClassifier()], "cannot be read. Use another for text"),
    ],
)
def test_a_pipeline_that_is_not_read_says_why(steps, message):
    with pytest.raises(explore.Error, match=message):
        explore.Explainer(*fitted(steps))


def test_the_check_on_arrival_notices_another_reading():
    pipeline, background = fitted(PIPELINES["counts"]())
    pipeline[0].build_analyzer = lambda: lambda text: text.split()[1:]
    with pytest.raises(explore.Error, match=r"the background, row \d+: the model's own confidences"):
        explore.Explainer(pipeline, background)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda explainer: explainer.shap("slow"), "`shap` is not for text"),
        (lambda explainer: explainer.inspect(), "`inspect` is not for text"),
        (lambda explainer: explainer.counterfactual("slow", count=2), "`count` is not for text"),
        (lambda explainer: explainer.counterfactual("slow", target="fair"), "no class"),
        (lambda explainer: explainer.counterfactual("slow", time_limit=-1), "the time limit is -1"),
        (lambda explainer: explainer.predict(["slow", None]), "row 1: None is no text"),
        (lambda explainer: explainer.predict(pd.DataFrame({"text": ["slow"]})), "the model takes text"),
        (lambda explainer: explainer.predict("slow").figure(), "not for text"),
    ],
)
def test_a_question_that_does_not_fit_says_why(by_hand, ask, message):
    with pytest.raises(explore.Error, match=message):
        ask(by_hand)
