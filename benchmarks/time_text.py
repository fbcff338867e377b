"""Times the fewest words on simulated texts, with a vocabulary of 20,000. It needs the Python package."""

import argparse
import statistics
import time
import warnings
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from timing import print_header, print_row, two_digits
from xgboost import XGBClassifier

import explore

VOCABULARY = 20_000
TRAINING_TEXTS = 3_000
ASKED_TEXTS = 20


def simulated(count: int, classes: int) -> tuple[list[str], Any]:
    """Texts of 50 to 250 words by Zipf's law. A class has its own rates for a tenth of the words."""
    rng = np.random.default_rng(0)
    words = np.array([f"w{k}" for k in range(2 * VOCABULARY)])
    tastes = rng.normal(size=(classes, len(words))) * (rng.random(len(words)) < 0.1)
    rates = np.exp(0.7 * tastes) / (np.arange(len(words)) + 20)
    cumulative = np.cumsum(rates / rates.sum(axis=1, keepdims=True), axis=1)
    labels = np.arange(count) % classes
    draws = [np.searchsorted(cumulative[label], rng.random(rng.integers(50, 251))) for label in labels]
    return [" ".join(words[draw]) for draw in draws], labels


def models() -> dict[str, tuple[int, Any, Any]]:
    """The classes, the vectorizer and the model."""
    counts, tfidf = CountVectorizer(max_features=VOCABULARY), TfidfVectorizer(max_features=VOCABULARY)
    bigrams = TfidfVectorizer(max_features=VOCABULARY, ngram_range=(1, 2))
    linear = LogisticRegression(max_iter=300)
    booster = XGBClassifier(n_estimators=100, n_jobs=1)
    forest = RandomForestClassifier(100, random_state=0)
    network = MLPClassifier((100,), max_iter=5, random_state=0)
    return {
        "Counts, logistic": (2, counts, linear),
        "TF-IDF, logistic": (2, tfidf, linear),
        "TF-IDF, logistic, 10 classes": (10, tfidf, linear),
        "Counts, XGBoost": (2, counts, booster),
        "TF-IDF, XGBoost": (2, tfidf, booster),
        "Counts, forest": (2, counts, forest),
        "TF-IDF, forest": (2, tfidf, forest),
        "Counts, network": (2, counts, network),
        "TF-IDF, network": (2, tfidf, network),
        "TF-IDF of bigrams, logistic": (2, bigrams, linear),
    }


def time_model(name: str) -> None:
    classes, vectorizer, model = models()[name]
    texts, labels = simulated(TRAINING_TEXTS + ASKED_TEXTS, classes)
    training = texts[:TRAINING_TEXTS]
    with warnings.catch_warnings(action="ignore"):
        pipeline = make_pipeline(vectorizer, model).fit(training, labels[:TRAINING_TEXTS])
    start = time.process_time()
    explainer = explore.Explainer(pipeline, training)
    reading = time.process_time() - start
    assert len(explainer.features) == VOCABULARY

    seconds, counts, gaps, proven = [], [], [], 0
    for text in texts[TRAINING_TEXTS:]:
        start = time.process_time()
        (record,) = explainer.counterfactual(text).to_records()
        seconds.append(time.process_time() - start)
        proven += record["status"] != "bounded"
        for found in record["counterfactuals"]:
            assert pipeline.predict([found["point"]])[0] == found["to_class"] != record["class"]
            counts.append(found["changes"])
            if record["status"] == "bounded":
                gaps.append(found["changes"] - record["lower_bound"])
    print_row(
        name,
        two_digits(reading),
        two_digits(1000 * statistics.median(seconds)),
        two_digits(1000 * max(seconds)),
        len(counts),
        f"{statistics.median(counts):g}, {max(counts)}",
        proven,
        f"{statistics.median(gaps):g}, {max(gaps)}" if gaps else "",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="", help="only the models whose names hold this")
    part = parser.parse_args().part
    print_header("Model", "Reading, s", "Median, ms", "Longest, ms", "Found", "Words", "Proven", "Gap")
    for name in models():
        if part in name:
            time_model(name)


if __name__ == "__main__":
    main()
