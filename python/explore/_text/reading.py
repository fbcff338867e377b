"""From a fitted pipeline to its vocabulary, and to a model with a feature for each term."""

from __future__ import annotations

import copy
import math
import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from .. import _core
from .._containers import is_instance
from .._errors import Error, running_the_model, type_name
from .._readers import SAMPLE_ROWS, check_is_fitted, in_place_of_a_black_box
from .._readers.columns import Column, Flow
from .._readers.frameworks import all_steps, read_model
from .._running import interruptible
from .vocabulary import Vocabulary

TEXT_MODULE = "sklearn.feature_extraction.text"


def working_steps(model: Any) -> list[Any]:
    return [step for step in all_steps(model) if step is not None and not isinstance(step, str)]


def takes_text(model: Any) -> bool:
    vectorizers = ("CountVectorizer", "HashingVectorizer")
    return any(
        is_instance(step, TEXT_MODULE, kind) for step in working_steps(model)[:1] for kind in vectorizers
    )


def read_pipeline(pipeline: Any, texts: list[str]) -> tuple[Vocabulary, _core.Model]:
    check_is_fitted(pipeline)
    vectorizer, *steps = working_steps(pipeline)
    vocabulary = read_vectorizer(vectorizer)
    with running_the_model("the background", "Give texts as it was trained on."), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The steps are also run on probes.
        sample = vectorizer.transform(texts[:SAMPLE_ROWS])
        if is_instance(vectorizer, TEXT_MODULE, "TfidfVectorizer"):
            vocabulary = weighted(vocabulary, vectorizer)
        elif is_instance(steps[0], TEXT_MODULE, "TfidfTransformer"):
            vocabulary = weighted(vocabulary, steps[0])
            sample = steps.pop(0).transform(sample)
        check_final_step(steps[-1], vocabulary, sample)
        if len(steps) == 1 and is_instance(steps[0], "sklearn.naive_bayes", "BernoulliNB"):
            vocabulary, steps[0] = without_binarizing(vocabulary, steps[0])
        with in_place_of_a_black_box("Use another for text."):
            return vocabulary, model_on_terms(steps, sample)


def read_vectorizer(vectorizer: Any) -> Vocabulary:
    name = type_name(vectorizer)
    if type(vectorizer).__module__ != TEXT_MODULE or name == "HashingVectorizer":
        raise Error(f"the model's {name} cannot be read. Use a CountVectorizer or a TfidfVectorizer itself.")
    plain_options = {"input": "content", "analyzer": "word", "tokenizer": None, "preprocessor": None}
    if callable(vectorizer.strip_accents):
        plain_options["strip_accents"] = None
    for option, plain in plain_options.items():
        if getattr(vectorizer, option) != plain:
            raise Error(
                f"the model's {name} has its own `{option}`, so what removing a word does is not known. "
                "Leave it out, and prepare the texts beforehand or give a `token_pattern`."
            )
    if not hasattr(vectorizer, "vocabulary_"):
        raise Error(f"the model's {name} is not fitted. Call fit first.")
    terms = [str(term) for term in sorted(vectorizer.vocabulary_, key=vectorizer.vocabulary_.get)]
    shortest, longest = vectorizer.ngram_range
    pattern = vectorizer.token_pattern
    return Vocabulary(
        terms=terms,
        weights=[1.0] * len(terms),
        counting="presence" if vectorizer.binary else "occurrences",
        norm="none",
        lowercase=bool(vectorizer.lowercase),
        strip_accents=vectorizer.strip_accents or None,
        token_pattern=pattern,
        stop_words=frozenset(map(str, vectorizer.get_stop_words() or ())),
        ngram_range=(int(shortest), int(longest)),
    )


def weighted(vocabulary: Vocabulary, tfidf: Any) -> Vocabulary:
    if tfidf.norm not in (None, "l1", "l2"):
        raise Error(f'the model\'s {type_name(tfidf)} has the norm {tfidf.norm!r}. Use "l1", "l2" or None.')
    takes_logarithm = tfidf.sublinear_tf and vocabulary.counting == "occurrences"
    return replace(
        vocabulary,
        weights=np.asarray(tfidf.idf_, dtype=float).tolist() if tfidf.use_idf else vocabulary.weights,
        counting="logarithm" if takes_logarithm else vocabulary.counting,
        norm=tfidf.norm or "none",
    )


def check_final_step(model: Any, vocabulary: Vocabulary, sample: Any) -> None:
    if hasattr(model, "support_vectors_") and model.kernel != "linear":
        raise Error(
            f"the model's {type_name(model)} has a kernel, which is not read for text. Use a linear model, "
            "trees or a network."
        )
    is_continuous = any(hasattr(model, name) for name in ("coef_", "coefs_", "feature_log_prob_"))
    are_whole = (
        vocabulary.norm == "none" and vocabulary.counting != "logarithm" and set(vocabulary.weights) == {1}
    )
    if sample.dtype == np.float32 and not are_whole and not is_continuous:
        raise Error(
            f"the model's {type_name(model)} gets TF-IDF that is computed in float32, whose rounding may "
            "decide a split. Train it with the vectorizer's dtype=numpy.float64."
        )


def without_binarizing(vocabulary: Vocabulary, bayes: Any) -> tuple[Vocabulary, Any]:
    """Whatever the weights, a term is above 0 just where it is present."""
    if bayes.binarize != 0:
        return vocabulary, bayes
    linear = copy.copy(bayes)
    linear.binarize = None
    return replace(
        vocabulary, weights=[1.0] * len(vocabulary.terms), counting="presence", norm="none"
    ), linear


def model_on_terms(steps: list[Any], sample: Any) -> _core.Model:
    from sklearn.pipeline import make_pipeline

    width = sample.shape[1]
    inner, flow = read_model(make_pipeline(*steps), Flow([Column(term) for term in range(width)], sample))
    if inner.gives_value():
        raise Error(f"the model's {type_name(steps[-1])} is a regressor. For text, give a classifier.")
    columns = flow.unmixed(steps[-1])
    if any(column.encoding or any(step.kind == "bins" for step in column.steps) for column in columns):
        raise Error(
            "the model puts the words' counts into bins or categories, which is not read for text. For "
            "presence alone, give the vectorizer binary=True."
        )
    pipeline: list[Any] = [(column.source, [], math.nan, column.steps) for column in columns]
    return interruptible(lambda: inner.behind_pipeline([{}] * width, pipeline))
