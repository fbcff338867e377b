"""scikit-learn's classifiers and regressors."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from sklearn import base, dummy, ensemble, exceptions, neural_network, tree
from sklearn.utils.validation import check_is_fitted

from .. import _core, _model_file
from .._cells import is_missing
from .._containers import Numbers, dense, is_instance
from .._errors import Error, type_name
from .._model_file import IDENTITY, Feature, Link, layer, network
from . import bayes, committees, kernels
from .columns import Flow, softmax, unreadable
from .steps import through

FORESTS = (
    ensemble.RandomForestClassifier,
    ensemble.ExtraTreesClassifier,
    ensemble.RandomForestRegressor,
    ensemble.ExtraTreesRegressor,
)


CURES = {
    "AdaBoostRegressor": "Use gradient boosting.",
    **dict.fromkeys(
        ["StackingClassifier", "StackingRegressor", "OneVsOneClassifier", "QuadraticDiscriminantAnalysis"],
        "Export it to ONNX.",
    ),
}


def check_estimator(model: Any) -> None:
    is_ranker = is_instance(model, "xgboost", "XGBRanker") or is_instance(model, "lightgbm", "LGBMRanker")
    if not (base.is_classifier(model) or base.is_regressor(model) or is_ranker):
        raise Error(f"the model's {type_name(model)} is no classifier or regressor. Give one that predicts.")
    try:
        check_is_fitted(model)
    except exceptions.NotFittedError:
        raise Error(f"the model's {type_name(model)} is not fitted. Call fit first.") from None
    is_multilabel = getattr(getattr(model, "_label_binarizer", None), "y_type_", "") == "multilabel-indicator"
    is_multilabel = is_multilabel or getattr(model, "multilabel_", False)
    if is_multilabel or isinstance(getattr(model, "classes_", None), list):
        raise several_targets(model)


def several_targets(model: Any) -> Error:
    return Error(f"the model's {type_name(model)} has several targets. Train one model for each.")


def confidences(model: Any, data: Any) -> Numbers:
    """Of a classifier that gives nothing but its classes."""
    return np.asarray(np.asarray(model.predict(data))[:, None] == model.classes_, dtype=float)


def read(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    if isinstance(model, tree.BaseDecisionTree):
        return forest(model, [model], flow)
    if isinstance(model, FORESTS):
        return forest(model, model.estimators_, flow)
    if isinstance(model, ensemble.GradientBoostingClassifier | ensemble.GradientBoostingRegressor):
        return gradient_boosting(model, flow)
    if isinstance(model, ensemble.HistGradientBoostingClassifier | ensemble.HistGradientBoostingRegressor):
        return histogram_boosting(model, flow)
    if isinstance(model, neural_network.MLPClassifier | neural_network.MLPRegressor):
        return perceptron(model, flow)
    for kind, reader in (*kernels.READERS, *bayes.READERS, *committees.READERS):
        if isinstance(model, kind):
            return reader(model, flow)
    if hasattr(model, "coef_") and hasattr(model, "intercept_"):
        return linear(model, flow)
    raise unreadable(model, cure=CURES.get(type_name(model), ""))


def link_of(model: Any) -> Link:
    """Of a model whose trees or layers give a raw score."""
    if base.is_classifier(model):
        return "softmax"
    loss = getattr(model, "_base_loss", getattr(model, "_loss", None))
    has_log_link = type(getattr(loss, "link", None)).__name__ == "LogLink"
    return "log_value" if has_log_link or getattr(model, "out_activation_", None) == "exp" else "value"


def plain_tree(nodes: Any, scores: Numbers) -> str:
    return _model_file.tree(
        is_leaf=nodes.children_left < 0,
        left=nodes.children_left,
        right=nodes.children_right,
        feature=nodes.feature,
        threshold=nodes.threshold,
        missing_left=nodes.missing_go_to_left,
        scores=scores,
    )


def numbers_for(model: Any, flow: Flow) -> list[Feature]:
    """The inputs of a model of trees. Whether it takes a missing value depends on its version."""
    flow.unmixed(model)
    try:
        model.predict(np.full((1, model.n_features_in_), np.nan))
    except ValueError:
        return [{}] * int(model.n_features_in_)
    return [{"accepts_missing": True}] * int(model.n_features_in_)


def votes_of_a_tree(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    """Each leaf gives its class the whole vote."""
    values = model.tree_.value[:, 0, :]
    votes = plain_tree(model.tree_, np.eye(values.shape[1])[values.argmax(axis=1)])
    return _model_file.ensemble([votes], numbers_for(model, flow), link="shares"), flow.rounded()


def forest(model: Any, members: list[Any], flow: Flow) -> tuple[_core.Model, Flow]:
    if model.n_outputs_ > 1:
        raise several_targets(model)
    if base.is_regressor(model):
        trees = [
            plain_tree(m.tree_, scores_of_one_class(m.tree_.value[:, 0, 0] / len(members), 0, 1))
            for m in members
        ]
        return _model_file.ensemble(trees, numbers_for(model, flow), link="value"), flow.rounded()
    trees = []
    for member in members:
        votes = member.tree_.value[:, 0, :]
        trees.append(plain_tree(member.tree_, votes / votes.sum(axis=1, keepdims=True) / len(members)))
    # The library moves each leaf by up to 4 epsilons, and votes that tie must still do so.
    tie_margin = 8 * sys.float_info.epsilon * len(trees)
    read_as = _model_file.ensemble(trees, numbers_for(model, flow), link="shares", tie_margin=tie_margin)
    return read_as, flow.rounded()


def scores_of_one_class(values: Any, group: int, groups: int) -> Numbers:
    """A boosted tree adds to one class. Two classes have one group of trees, which is for the second."""
    scores = np.zeros((len(values), max(groups, 2)))
    scores[:, 1 if groups == 1 else group] = values
    return scores


def base_scores(values: Any) -> list[float]:
    return [0.0] * (len(values) == 1) + [float(value) for value in values]


def gradient_boosting(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    if model.init_ != "zero" and not isinstance(model.init_, dummy.DummyClassifier | dummy.DummyRegressor):
        raise unreadable(model, "starts from another model, which cannot be read", "Leave out `init`.")
    to_log_odds = 2 if model.loss == "exponential" else 1
    groups = model.estimators_.shape[1]
    trees = []
    for (_, group), member in np.ndenumerate(model.estimators_):
        values = to_log_odds * model.learning_rate * member.tree_.value[:, 0, 0]
        trees.append(plain_tree(member.tree_, scores_of_one_class(values, group, groups)))
    start = model._raw_predict_init(np.zeros((1, model.n_features_in_), dtype=np.float32))[0]
    read_as = _model_file.ensemble(
        trees, numbers_for(model, flow), base_scores=base_scores(to_log_odds * start), link=link_of(model)
    )
    return read_as, flow.rounded()


def histogram_boosting(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    if not hasattr(model, "_preprocessor"):
        raise unreadable(model, "is from a scikit-learn before 1.4", "Train it with a later one.")
    features: list[Feature] = [{"accepts_missing": True} for _ in range(model.n_features_in_)]
    if model._preprocessor is not None:
        # It encodes the categories itself, and moves their columns to the front.
        flow = through(model._preprocessor, flow)
        for c, levels in enumerate(model._preprocessor.named_transformers_["encoder"].categories_):
            count = max(
                1, sum(level is None or not is_missing(level) for level in levels)
            )  # None has a code.
            features[c] |= {"categories": [str(code) for code in range(count)]}
    flow.unmixed(model)

    trees = []
    for predictors in model._predictors:
        for group, predictor in enumerate(predictors):
            nodes = predictor.nodes
            is_leaf = nodes["is_leaf"].astype(bool)
            bitsets = predictor.raw_left_cat_bitsets.astype("<u4").view(np.uint8)
            categories = {
                int(n): np.flatnonzero(
                    np.unpackbits(bitsets[nodes["bitset_idx"][n]], bitorder="little")
                ).tolist()
                for n in np.flatnonzero(nodes["is_categorical"].astype(bool) & ~is_leaf)
            }
            trees.append(
                _model_file.tree(
                    is_leaf=is_leaf,
                    left=nodes["left"],
                    right=nodes["right"],
                    feature=nodes["feature_idx"],
                    threshold=nodes["num_threshold"],
                    missing_left=nodes["missing_go_to_left"],
                    scores=scores_of_one_class(nodes["value"], group, len(predictors)),
                    categories=categories,
                )
            )
    start = base_scores(model._baseline_prediction[0])
    return _model_file.ensemble(trees, features, base_scores=start, link=link_of(model)), flow


def perceptron(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    if base.is_regressor(model) and model.n_outputs_ > 1:
        raise several_targets(model)
    hidden = {"activation": "sigmoid" if model.activation == "logistic" else model.activation}
    weights, bias, flow = flow.as_first_layer(model.coefs_[0].T, model.intercepts_[0])
    later = [(w.T, b) for w, b in zip(model.coefs_[1:], model.intercepts_[1:], strict=True)]
    *first, last = [(weights, bias), *later]
    return network([*(layer(*each, hidden) for each in first), layer(*last, IDENTITY)], link_of(model)), flow


def linear(model: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    sample = flow.sample
    weights, bias = np.atleast_2d(dense(model.coef_)), np.ravel(model.intercept_)
    if hasattr(model, "x_loadings_"):  # Partial least squares centres its inputs itself.
        bias = bias - weights @ model._x_mean
    weights, bias, flow = flow.as_first_layer(weights, bias)
    if base.is_regressor(model):
        if len(weights) > 1:
            raise several_targets(model)
        return network([layer(weights, bias, IDENTITY)], link_of(model)), flow
    has_two_classes = len(model.classes_) == 2
    if getattr(model, "loss", None) == "modified_huber":
        if not has_two_classes:
            raise unreadable(
                model, "divides its scores by their sum, which cannot be read", 'Use "log_loss".'
            )
        clipped = layer(weights, bias, {"activation": "clip", "lower": -1, "upper": 1})
        return network([clipped, layer([[-0.5], [0.5]], [0.5, 0.5], IDENTITY)], "shares"), flow
    link: Link = "softmax"
    if hasattr(model, "predict_proba") and not has_two_classes:
        # Which models train each class against the rest depends on scikit-learn's version.
        is_softmax = np.allclose(
            model.predict_proba(sample), softmax(model.decision_function(sample)), atol=1e-5
        )
        link = "softmax" if is_softmax else "one_vs_rest_normalised"
    return network([layer(weights, bias, IDENTITY)], link), flow
