"""scikit-learn's support vector machines."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import base, svm

from .. import _core
from .._containers import Numbers, dense
from .columns import Flow, unreadable
from .formula import Formula, Node


def coefficients_by_pair(model: Any) -> Numbers:
    """A row for each support vector and a column for each decision. Of several classes, a vector has one
    coefficient against each other class."""
    coefficients = dense(model.dual_coef_)
    if len(coefficients) == 1:
        return np.asarray(coefficients.T)
    owners = np.repeat(np.arange(len(model.classes_)), model.n_support_)
    pairs = itertools.combinations(range(len(model.classes_)), 2)
    return np.column_stack(
        [(owners == a) * coefficients[b - 1] + (owners == b) * coefficients[a] for a, b in pairs]
    )


def decisions(formula: Formula, model: Any, flow: Flow) -> list[Node]:
    """One for each pair of classes, or the one output of two classes or of a regressor."""
    if model.kernel not in ("linear", "sigmoid", "rbf", "poly"):
        raise unreadable(model, "has a kernel of its own, which cannot be read", 'Use "rbf" or "poly".')
    inputs = formula.inputs(flow)
    vectors, coefficients = dense(model.support_vectors_), coefficients_by_pair(model)
    if model.kernel == "linear":
        terms, weights = inputs, coefficients.T @ vectors
    elif model.kernel == "sigmoid":
        sums = [formula.sum(inputs, model._gamma * vector, model.coef0) for vector in vectors]
        terms, weights = [formula.activation("tanh", node) for node in sums], coefficients.T
    else:
        machine = {
            "kernel": "rbf" if model.kernel == "rbf" else "polynomial",
            "of": inputs,
            "gamma": float(model._gamma),
            "offset": float(model.coef0),
            "degree": int(model.degree),
            "vectors": vectors.tolist(),
            "coefficients": coefficients.tolist(),
        }
        outputs = formula.add(machine, coefficients.shape[1])
        return [formula.sum([node], [1], bias) for node, bias in zip(outputs, model.intercept_, strict=True)]
    return [formula.sum(terms, row, bias) for row, bias in zip(weights, model.intercept_, strict=True)]


def against_the_rest(formula: Formula, by_pair: list[Node], classes: int) -> list[Node]:
    """Its `decision_function`: a class's votes, plus m / (3 (|m| + 1)) for the sum m of its margins."""
    signs = np.zeros((classes, len(by_pair)))
    for pair, (first, second) in enumerate(itertools.combinations(range(classes), 2)):
        signs[[first, second], pair] = 1, -1
    first_wins = [formula.curve("steps", node, knots=[0], values=[0, 1]) for node in by_pair]
    one = formula.sum([], [], 1)
    scores = []
    for own in signs:
        # A ratio takes a negative number for 0, so one of the two is 0.
        ratios = [
            formula.add({"ratio": formula.sum(by_pair, sign * own), "rest": one})[0] for sign in (1, -1)
        ]
        scores.append(formula.sum([*first_wins, *ratios], [*own, 1 / 3, -1 / 3], int(np.sum(own < 0))))
    return scores


def machine(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    formula = Formula(flow)
    outputs = decisions(formula, model, flow)
    if base.is_regressor(model):
        return formula.finish(outputs, "value")
    classes = len(model.classes_)
    if classes > 2 and model.break_ties:
        outputs = against_the_rest(formula, outputs, classes)
    elif classes > 2:
        outputs = formula.add({"pairwise": outputs, "classes": classes}, classes)
    return formula.finish(outputs, "softmax")


CLASSIFIERS = (svm.SVC, svm.NuSVC)
READERS: list[tuple[Any, Callable[[Any, Flow], tuple[_core.Model, Flow]]]] = [
    ((*CLASSIFIERS, svm.SVR, svm.NuSVR), machine)
]
