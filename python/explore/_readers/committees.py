"""scikit-learn's models that are made of other models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn import base, calibration, compose, ensemble, multiclass, preprocessing

from .. import _core
from .._model_file import Link
from . import members
from .columns import Flow, unreadable
from .formula import Formula, Node

Read = tuple[_core.Model, Flow]
# A member's node for each class that it has seen.
ByClass = dict[int, Node]


def weighted_sums(formula: Formula, ballots: Sequence[ByClass], weights: Any, classes: int) -> list[Node]:
    sums = []
    for k in range(classes):
        cast = [(ballot[k], weight) for ballot, weight in zip(ballots, weights, strict=True) if k in ballot]
        sums.append(formula.sum([node for node, _ in cast], [weight for _, weight in cast]))
    return sums


def mean_of(formula: Formula, model: Any, ballots: Sequence[ByClass], weights: Any = None) -> Read:
    """Of the members' shares, or of their values."""
    weights = np.ones(len(ballots)) if weights is None else np.asarray(weights, dtype=float)
    if base.is_regressor(model):
        return formula.finish(weighted_sums(formula, ballots, weights / weights.sum(), 1), "value")
    return formula.finish(
        weighted_sums(formula, ballots, weights / weights.sum(), len(model.classes_)), "shares"
    )


def by_class(member: Any, nodes: list[Node], classes: Any = None) -> ByClass:
    """The member's classes are among `classes`, or else are positions."""
    places = member.classes_ if classes is None else np.searchsorted(classes, member.classes_)
    return dict(zip(map(int, places), nodes, strict=True))


def ballot(formula: Formula, member: Any, flow: Flow, is_soft: bool) -> ByClass:
    if base.is_regressor(member):
        return {0: members.value(formula, member, flow)}
    if len(member.classes_) == 1:
        return by_class(member, [formula.sum([], [], 1)])
    return by_class(member, (members.shares if is_soft else members.votes)(formula, member, flow))


def voting(model: Any, flow: Flow) -> Read:
    formula = Formula(flow)
    is_soft = getattr(model, "voting", "soft") == "soft"
    return mean_of(
        formula,
        model,
        [ballot(formula, m, flow, is_soft) for m in model.estimators_],
        model._weights_not_none,
    )


def bagging(model: Any, flow: Flow) -> Read:
    formula = Formula(flow)
    ballots = [
        ballot(formula, member, own, hasattr(member, "predict_proba"))
        for member, own in members.bagged(model, flow)
    ]
    return mean_of(formula, model, ballots)


def adaboost(model: Any, flow: Flow) -> Read:
    """A vote adds its weight to its class, and takes as much from the others together."""
    if getattr(model, "algorithm", "SAMME") == "SAMME.R":
        raise unreadable(model, "uses SAMME.R, which cannot be read", 'Use algorithm="SAMME".')
    formula = Formula(flow)
    classes = len(model.classes_)
    ballots = [
        by_class(m, members.votes(formula, m, members.as_array(flow)), model.classes_)
        for m in model.estimators_
    ]
    weights = model.estimator_weights_[: len(ballots)] / model.estimator_weights_.sum()
    others = classes - 1
    sums = weighted_sums(formula, ballots, weights, classes)
    return formula.finish(
        [formula.sum([node], [classes / others**2], -1 / others**2) for node in sums], "softmax"
    )


def one_vs_rest(model: Any, flow: Flow) -> Read:
    formula = Formula(flow)
    parts = model.estimators_
    if not hasattr(model, "predict_proba"):
        return formula.finish([members.decisions(formula, part, flow)[0] for part in parts], "softmax")
    if len(parts) == 1:
        return formula.finish(members.shares(formula, parts[0], flow), "shares")
    if (first := members.logits(formula, parts[0], flow)) is None:
        shares = [members.shares(formula, part, flow)[1] for part in parts]
        return formula.finish(formula.for_each_class("normalise", shares), "shares")
    pairs = [first, *(members.logits(formula, part, flow) or [] for part in parts[1:])]
    return formula.finish([formula.sum(pair, [-1, 1]) for pair in pairs], "one_vs_rest_normalised")


def calibrated_share(formula: Formula, calibrator: Any, response: Node) -> Node:
    if hasattr(calibrator, "a_"):
        return formula.activation("sigmoid", formula.sum([response], [-calibrator.a_], -calibrator.b_))
    return formula.curve("lines", response, knots=calibrator.X_thresholds_, values=calibrator.y_thresholds_)


def tempered(formula: Formula, member: Any, flow: Flow) -> list[Node]:
    """A lone decision d counts as the two logits (-d, d)."""
    if hasattr(member.estimator, "decision_function"):
        logits: list[Node] | None = members.decisions(formula, member.estimator, flow)
    else:
        logits = members.logits(formula, member.estimator, flow)
    if logits is None:
        raise unreadable(member.estimator, "has no logits for a temperature", 'Use method="sigmoid".')
    beta = float(member.calibrators[0].beta_)
    if len(logits) == 1:
        return formula.for_each_class("softmax", [formula.sum([], []), formula.sum(logits, [2 * beta])])
    return formula.for_each_class("softmax", [formula.sum([node], [beta]) for node in logits])


def calibrated_ballot(formula: Formula, model: Any, member: Any, flow: Flow) -> ByClass:
    inner = member.estimator
    if member.method == "temperature":
        return by_class(inner, tempered(formula, member, flow), model.classes_)
    has_two = len(model.classes_) == 2
    if hasattr(inner, "decision_function"):
        responses = members.decisions(formula, inner, flow)
    else:
        responses = members.shares(formula, inner, flow)[int(has_two) :]
    shares = [calibrated_share(formula, *each) for each in zip(member.calibrators, responses, strict=True)]
    if has_two:
        return {0: formula.sum(shares, [-1], 1), 1: shares[0]}
    return by_class(inner, formula.for_each_class("normalise", shares), model.classes_)


def calibrated(model: Any, flow: Flow) -> Read:
    formula = Formula(flow)
    return mean_of(
        formula,
        model,
        [calibrated_ballot(formula, model, member, flow) for member in model.calibrated_classifiers_],
    )


def transformed_target(model: Any, flow: Flow) -> Read:
    formula = Formula(flow)
    output = members.value(formula, model.regressor_, flow)
    transformer = model.transformer_
    if isinstance(
        transformer,
        preprocessing.StandardScaler
        | preprocessing.MinMaxScaler
        | preprocessing.RobustScaler
        | preprocessing.MaxAbsScaler,
    ):
        at_zero, at_one = transformer.inverse_transform([[0.0], [1.0]])[:, 0]
        return formula.finish([formula.sum([output], [at_one - at_zero], at_zero)], "value")
    links: dict[Any, Link] = {None: "value", np.exp: "log_value", np.expm1: "log1p_value"}
    if (
        not isinstance(transformer, preprocessing.FunctionTransformer)
        or transformer.inverse_func not in links
    ):
        raise unreadable(
            model, "has a transformation that cannot be read", "Use a scaler, np.log or np.log1p."
        )
    return formula.finish([output], links[transformer.inverse_func])


READERS: list[tuple[Any, Callable[[Any, Flow], Read]]] = [
    (ensemble.VotingClassifier | ensemble.VotingRegressor, voting),
    (ensemble.BaggingClassifier | ensemble.BaggingRegressor, bagging),
    (ensemble.AdaBoostClassifier, adaboost),
    (multiclass.OneVsRestClassifier, one_vs_rest),
    (calibration.CalibratedClassifierCV, calibrated),
    (compose.TransformedTargetRegressor, transformed_target),
]
