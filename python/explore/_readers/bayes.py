"""scikit-learn's naive Bayes classifiers. A class's score is the logarithm of its joint probability."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import naive_bayes

from .. import _core
from .._model_file import IDENTITY, layer, network
from .columns import Flow
from .formula import Formula
from .steps import above


def linear(flow: Flow, weights: Any, bias: Any) -> tuple[_core.Model, Flow]:
    weights, bias, flow = flow.as_first_layer(weights, bias)
    return network([layer(weights, bias, IDENTITY)]), flow


def multinomial(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    return linear(flow, model.feature_log_prob_, model.class_log_prior_)


def complement(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    return linear(flow, model.feature_log_prob_, 0)


def bernoulli(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    if model.binarize is not None:
        flow = replace(flow, columns=above(flow, model, model.binarize))
    if_absent = np.log1p(-np.exp(model.feature_log_prob_))
    return linear(flow, model.feature_log_prob_ - if_absent, model.class_log_prior_ + if_absent.sum(axis=1))


def categorical(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    """It takes the whole part of a number for its code."""
    tables = zip(flow.unmixed(model), model.feature_log_prob_, strict=True)
    by_class = [column.binned(range(1, len(row)), row) for column, table in tables for row in table]
    weights = np.tile(np.eye(len(model.classes_)), len(flow.columns))
    return linear(replace(flow, columns=list(by_class)), weights, model.class_log_prior_)


def gaussian(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    """The classes share one square of each feature, so that what they have in common cancels in a bound.

    It is taken about the mean of the class with the least variance, whose weight would otherwise cost digits.
    """
    formula = Formula(flow)
    origins = np.take_along_axis(model.theta_, model.var_.argmin(axis=0)[None], axis=0)[0]
    steps = [
        formula.sum([node], [1], -origin) for node, origin in zip(formula.inputs(flow), origins, strict=True)
    ]
    squares = [formula.curve("square", step) for step in steps]
    factors, means = -0.5 / model.var_, model.theta_ - origins
    weights = np.hstack([factors, -2 * factors * means])
    bias = np.log(model.class_prior_) + (factors * means**2 - 0.5 * np.log(2 * np.pi * model.var_)).sum(
        axis=1
    )
    # A softmax ignores what is added to all its scores.
    scores = [
        formula.sum(squares + steps, row, b)
        for row, b in zip(weights - weights[0], bias - bias[0], strict=True)
    ]
    return formula.finish(scores, "softmax")


READERS: list[tuple[Any, Callable[[Any, Flow], tuple[_core.Model, Flow]]]] = [
    (naive_bayes.MultinomialNB, multinomial),
    (naive_bayes.ComplementNB, complement),
    (naive_bayes.BernoulliNB, bernoulli),
    (naive_bayes.CategoricalNB, categorical),
    (naive_bayes.GaussianNB, gaussian),
]
