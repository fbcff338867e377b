"""What an ensemble may ask of a member, which may be any model or pipeline that can be read."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import ensemble, multiclass, tree
from sklearn.utils import _safe_indexing

from .._containers import is_instance, is_sparse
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


def as_array(flow: Flow) -> Flow:
    return flow if is_sparse(flow.sample) else replace(flow, sample=np.asarray(flow.sample))


def bagged(model: Any, flow: Flow) -> Iterator[tuple[Any, Flow]]:
    """Each member of a bagging model, with the columns that it drew."""
    sample = as_array(flow).sample
    for member, picked in zip(model.estimators_, model.estimators_features_, strict=True):
        yield member, Flow([flow.columns[c] for c in picked], _safe_indexing(sample, picked, axis=1))


def decision_per_score(model: Any) -> float:
    """A model is read with the scores that give its confidence. Its decisions may be a multiple of them."""
    if isinstance(model, ensemble.AdaBoostClassifier):
        return len(model.classes_) - 1
    if isinstance(model, ensemble.GradientBoostingClassifier) and model.loss == "exponential":
        return 0.5
    if is_instance(model, "lightgbm", "LGBMClassifier"):
        from .lightgbm import raw_score_per_score

        return raw_score_per_score(model)
    return 1


def decisions(formula: Formula, model: Any, flow: Flow) -> list[Node]:
    """Its `decision_function`: one for each class, or of two classes one."""
    final = final_step(model)
    classes = len(final.classes_)
    for step in steps_before(model):
        flow = through(step, flow)
    if isinstance(final, kernels.CLASSIFIERS):
        by_pair = kernels.decisions(formula, final, flow)
        return by_pair if classes == 2 else kernels.against_the_rest(formula, by_pair, classes)
    if isinstance(final, multiclass.OneVsRestClassifier):
        return [decisions(formula, part, flow)[0] for part in final.estimators_]
    if isinstance(final, ensemble.BaggingClassifier):
        each = [decisions(formula, member, own) for member, own in bagged(final, flow)]
        return [formula.sum(nodes, [1 / len(each)] * len(each)) for nodes in zip(*each, strict=True)]
    if getattr(final, "loss", None) == "modified_huber":
        weights = zip(final.coef_, final.intercept_, strict=True)
        inputs = formula.inputs(flow)
        return [formula.sum(inputs, row, bias) for row, bias in weights]
    factor = decision_per_score(final)
    scores = formula.member(*read_model(final, flow), "scores")
    return (
        [formula.sum(scores, [-factor, factor])]
        if classes == 2
        else [formula.sum([s], [factor]) for s in scores]
    )
