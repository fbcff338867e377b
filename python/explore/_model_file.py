"""Builds models from a framework's arrays, by way of explore's own model file (docs/formats.md)."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._running import interruptible

Link = Literal[
    "softmax", "one_vs_rest", "one_vs_rest_normalised", "shares", "value", "log_value", "log1p_value"
]
Json = dict[str, Any]

IDENTITY: Json = {"activation": "identity"}


class Feature(TypedDict, total=False):
    name: str
    kind: Literal["number", "integer", "category"]
    categories: list[str]
    accepts_missing: bool
    accepts_unknown: bool
    missing_values: list[float]


def are_bare_codes(categories: Sequence[str]) -> bool:
    """0, 1, 2, ..., as from a model that holds no names."""
    return list(categories) == [str(code) for code in range(len(categories))]


def parse(text: str) -> _core.Model:
    return interruptible(lambda: _core.Model.parse(text))


def layer(weights: ArrayLike, bias: ArrayLike, activations: Json | list[Json]) -> Json:
    """`weights` has a row for each neuron. There is one activation for all, or a list with one for each."""
    return {
        "weights": np.asarray(weights, dtype=float).tolist(),
        "bias": np.asarray(bias, dtype=float).tolist(),
        **({"activations": activations} if isinstance(activations, list) else activations),
    }


def network(layers: list[Json], link: Link = "softmax") -> _core.Model:
    return parse(json.dumps({"version": 3, "link": link, "layers": layers}))


def tree(
    *,
    is_leaf: NDArray[np.bool_],
    left: NDArray[Any],
    right: NDArray[Any],
    feature: NDArray[Any],
    threshold: NDArray[Any],
    missing_left: NDArray[Any],
    scores: NDArray[Any],
    categories: Mapping[int, list[int]] | None = None,
) -> str:
    """Each array has an entry for each node. `categories` has the codes that go left at some of the nodes.

    It gives text, since a forest's numbers would take several times the memory as Python objects.
    """
    splits = np.flatnonzero(~is_leaf)
    thresholds = np.clip(threshold[splits], -sys.float_info.max, sys.float_info.max).tolist()
    for node, codes in (categories or {}).items():
        thresholds[np.searchsorted(splits, node)] = codes
    lists = {
        "left": np.where(is_leaf, 0, left).tolist(),
        "right": np.where(is_leaf, 0, right).tolist(),
        "feature": feature[splits].tolist(),
        "threshold": thresholds,
        "missing_left": missing_left[splits].astype(bool).tolist(),
        "scores": scores[is_leaf].tolist(),
    }
    return json.dumps(lists, separators=(",", ":"))


def ensemble(trees: list[str], features: Sequence[Feature], **keys: Any) -> _core.Model:
    head = json.dumps({"version": 3, "features": features, **keys}).removesuffix("}")
    return parse(f'{head}, "trees": [{",".join(trees)}]}}')
