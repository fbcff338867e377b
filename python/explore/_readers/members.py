"""What an ensemble may ask of a member, which may be any model or pipeline that can be read."""

from __future__ import annotations

import json
from typing import Any

from sklearn import ensemble, tree

from . import kernels
from .columns import Flow, unreadable
from .formula import Formula, Node
from .frameworks import final_step, read_model, steps_before
from .steps import through


def shares(formula: Formula, model: Any, flow: Flow) -> list[Node]:
    """Its `predict_proba`."""
    if isinstance(final := final_step(model), kernels.CLASSIFIERS):
        cure = "Use CalibratedClassifierCV(SVC(), ensemble=False)."
        raise unreadable(final, "finds its probabilities by iterating, which cannot be read", cure)
    return formula.member(*read_model(model, flow), "confidence")


def value(formula: Formula, model: Any, flow: Flow) -> Node:
    """A regressor's `predict`."""
    return formula.member(*read_model(model, flow), "confidence")[1]


def votes(formula: Formula, model: Any, flow: Flow) -> list[Node]:
    """1 for the class of its `predict`, and 0 for the others."""
    if isinstance(model, tree.DecisionTreeClassifier):
        from .scikit import votes_of_a_tree

        return formula.member(*votes_of_a_tree(model, flow), "scores")
    return formula.for_each_class("votes", formula.member(*read_model(model, flow), "scores"))


def logits(formula: Formula, model: Any, flow: Flow) -> list[Node] | None:
    """Scores whose softmax is its `predict_proba`, if it has such."""
    inner, flow = read_model(model, flow)
    is_softmax = json.loads(inner.to_json()).get("link", "softmax") == "softmax"
    return formula.member(inner, flow, "scores") if is_softmax else None


def decisions(formula: Formula, model: Any, flow: Flow) -> list[Node]:
    """Its `decision_function`: one for each class, or of two classes one."""
    final = final_step(model)
    classes = len(final.classes_)
    for step in steps_before(model):
        flow = through(step, flow)
    if isinstance(final, kernels.CLASSIFIERS):
        by_pair = kernels.decisions(formula, final, flow)
        return by_pair if classes == 2 else kernels.against_the_rest(formula, by_pair, classes)
    if getattr(final, "loss", None) == "modified_huber":
        weights = zip(final.coef_, final.intercept_, strict=True)
        inputs = formula.inputs(flow)
        return [formula.sum(inputs, row, bias) for row, bias in weights]
    # These two are read with the scores whose softmax is their confidence.
    factor = classes - 1 if isinstance(final, ensemble.AdaBoostClassifier) else 1.0
    if isinstance(final, ensemble.GradientBoostingClassifier) and final.loss == "exponential":
        factor = 0.5
    scores = formula.member(*read_model(final, flow), "scores")
    return (
        [formula.sum(scores, [-factor, factor])]
        if classes == 2
        else [formula.sum([s], [factor]) for s in scores]
    )
