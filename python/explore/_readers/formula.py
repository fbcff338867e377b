"""Builds a model of several parts, as the "nodes" of explore's own model file (docs/formats.md)."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from .. import _core
from .._model_file import Feature, Json, Link, parse
from .columns import Column, Flow, Mixture

Node = int


class Formula:
    """Its features are all the columns that its parts read. A method returns the nodes that it adds."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._columns: list[Column | Mixture] = []
        self._features: list[Feature] = []
        self._places: dict[Hashable, int] = {}
        self._entries: list[Json] = []
        self._count = 0

    def add(self, entry: Json, count: int = 1) -> list[Node]:
        self._entries.append(entry)
        self._count += count
        return list(range(self._count - count, self._count))

    def sum(self, nodes: Iterable[Node], weights: Any, bias: float = 0.0) -> Node:
        return self.add(
            {"sum": list(nodes), "weights": np.asarray(weights, float).tolist(), "bias": float(bias)}
        )[0]

    def curve(self, name: str, node: Node, **keys: Any) -> Node:
        lists = {key: np.asarray(numbers, float).tolist() for key, numbers in keys.items()}
        return self.add({"curve": name, "of": node, **lists})[0]

    def activation(self, name: str, node: Node) -> Node:
        return self.add({"curve": "activation", "activation": name, "of": node})[0]

    def for_each_class(self, name: Literal["softmax", "normalise", "votes"], nodes: list[Node]) -> list[Node]:
        return self.add({name: nodes}, len(nodes))

    def inputs(self, flow: Flow) -> list[Node]:
        """A node for each of the flow's columns, as a number."""
        plain: dict[Column, Node] = {}
        nodes = []
        for column in flow.columns:
            mixture = Mixture.of([column], [1.0])
            for part in mixture.weights:
                if part not in plain:
                    plain[part] = self.add({"feature": self._place_of(part, {})})[0]
            parts = [plain[part] for part in mixture.weights]
            is_plain = isinstance(column, Column)
            nodes.append(
                parts[0] if is_plain else self.sum(parts, list(mixture.weights.values()), mixture.offset)
            )
        return nodes

    def member(self, model: _core.Model, flow: Flow, gives: Literal["scores", "confidence"]) -> list[Node]:
        """A node for each class of a model that reads the flow's columns. A regressor's is the second."""
        own = zip(flow.unmixed(model), model.features(), strict=True)
        places = [self._place_of(column, {**feature, "name": ""}) for column, feature in own]
        self._flow = replace(self._flow, keeps_markers=self._flow.keeps_markers and flow.keeps_markers)
        return self.add({"model": (model, places), "gives": gives}, len(model.classes()))

    def finish(self, outputs: Sequence[Node], link: Link) -> tuple[_core.Model, Flow]:
        texts = [
            f'{{"gives": "{entry["gives"]}", "model": {self._widened(*entry["model"]).to_json()}}}'
            if "model" in entry
            else json.dumps(entry)
            for entry in self._entries
        ]
        head = json.dumps({"version": 3, "features": self._features, "link": link, "outputs": list(outputs)})
        return parse(f'{head.removesuffix("}")}, "nodes": [{",".join(texts)}]}}'), replace(
            self._flow, columns=self._columns
        )

    def _place_of(self, column: Column, feature: Feature) -> int:
        """Members that read a column alike share it."""
        key = (
            column.source,
            column.steps,
            id(column.encoding),
            repr(column.if_missing),
            column.markers,
            json.dumps(feature),
        )
        if key not in self._places:
            self._places[key] = len(self._columns)
            self._columns.append(column)
            self._features.append(feature)
        return self._places[key]

    def _widened(self, model: _core.Model, places: list[int]) -> _core.Model:
        """The member as a model of all the formula's features."""
        counts = [len(self._features[place].get("categories", [])) for place in places]
        codes = [[float(code) for code in range(count + 1 if count else 0)] for count in counts]
        return model.behind_pipeline(
            self._features, [(place, table, math.nan, ()) for place, table in zip(places, codes, strict=True)]
        )
