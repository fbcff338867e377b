"""A network as stages of neurons that read any earlier units, and its way into the model file."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._containers import Numbers
from .._model_file import IDENTITY, Json, Link, layer, network, parse
from .columns import Column, Flow

# From this size on, dense layers that are mostly zeros are not worth their memory.
MANY_WEIGHTS = 1 << 21
WEIGHTS_FOR_EACH_USED = 8


@dataclass
class Stage:
    """Neurons from one activation, or the outputs. The units are the inputs and then the neurons."""

    # For each weight that is not zero: its neuron within the stage, and the unit that it reads.
    neurons: NDArray[np.intp]
    units: NDArray[np.intp]
    weights: Numbers
    bias: Numbers
    # One for all neurons, or one for each of as many equal parts.
    activations: list[Json]

    @staticmethod
    def of(weights: Numbers, bias: Numbers, first_unit: int) -> Stage:
        """Identity neurons, from a row of weights for each."""
        neurons, columns = np.nonzero(weights)
        return Stage(neurons, first_unit + columns, weights[neurons, columns], bias, [IDENTITY])

    @staticmethod
    def joined(parts: Sequence[Stage]) -> Stage:
        """Each part has some of the weights. The result has them in the order of the neurons."""
        neurons = np.concatenate([part.neurons for part in parts])
        order = np.argsort(neurons, kind="stable")
        units = np.concatenate([part.units for part in parts])[order]
        weights = np.concatenate([part.weights for part in parts])[order]
        return replace(parts[0], neurons=neurons[order], units=units, weights=weights)

    def only_copies(self, units: range) -> bool:
        return (
            np.array_equal(self.neurons, np.arange(len(self.bias)))
            and np.array_equal(self.units, units)
            and bool((self.weights == 1).all() and not self.bias.any())
        )


def units_by_layer(stages: list[Stage], inputs: int) -> list[NDArray[np.intp]]:
    """The inputs, and then each stage's own units followed by those that it carries to a later stage."""
    ends = np.cumsum([inputs, *(len(stage.bias) for stage in stages)])
    last_reader = np.full(ends[-1], -1)
    for k, stage in enumerate(stages):
        last_reader[stage.units] = k
    layers = [np.arange(inputs)]
    for k in range(len(stages)):
        carried = layers[-1][last_reader[layers[-1]] > k]
        layers.append(np.concatenate([np.arange(ends[k], ends[k + 1]), carried]))
    return layers


def dense_layers(stages: list[Stage], inputs: int) -> Iterator[tuple[Numbers, Numbers, Json | list[Json]]]:
    for stage, (before, after) in zip(
        stages, itertools.pairwise(units_by_layer(stages, inputs)), strict=True
    ):
        place = np.zeros(before.max() + 1, dtype=int)
        place[before] = np.arange(len(before))
        own = len(stage.bias)
        weights = np.zeros((len(after), len(before)))
        weights[stage.neurons, place[stage.units]] = stage.weights
        weights[np.arange(own, len(after)), place[after[own:]]] = 1
        each = [activation for activation in stage.activations for _ in range(own // len(stage.activations))]
        each += [IDENTITY] * (len(after) - own)
        bias = np.concatenate([stage.bias, np.zeros(len(after) - own)])
        yield weights, bias, each[0] if each.count(each[0]) == len(each) else each


def sparse_layers(stage: Stage) -> Iterator[Json]:
    """One for each activation."""
    size = len(stage.bias) // len(stage.activations)
    starts = np.searchsorted(stage.neurons, np.arange(len(stage.bias) + 1)).tolist()
    for k, activation in enumerate(stage.activations):
        rows = list(itertools.pairwise(starts[k * size : (k + 1) * size + 1]))
        yield {
            "reads": [stage.units[start:end].tolist() for start, end in rows],
            "weights": [stage.weights[start:end].tolist() for start, end in rows],
            "bias": stage.bias[k * size : (k + 1) * size].tolist(),
            **activation,
        }


def network_of(stages: list[Stage], flow: Flow, link: Link) -> tuple[_core.Model, Flow]:
    """The stages read the flow's columns. The model reads those of the returned flow, which are not mixed."""
    inputs = len(flow.columns)
    size = sum(
        len(before) * len(after) for before, after in itertools.pairwise(units_by_layer(stages, inputs))
    )
    if size < MANY_WEIGHTS or size < WEIGHTS_FOR_EACH_USED * sum(len(stage.weights) for stage in stages):
        (weights, bias, activations), *later = dense_layers(stages, inputs)
        weights, bias, flow = flow.as_first_layer(weights, bias)
        return network([layer(*one) for one in [(weights, bias, activations), *later]], link), flow
    if not all(isinstance(column, Column) for column in flow.columns):
        weights, bias, flow = flow.as_first_layer(np.eye(inputs), np.zeros(inputs))
        inputs = len(flow.columns)
        stages = [
            Stage.of(weights, bias, 0),
            *(replace(stage, units=stage.units + inputs) for stage in stages),
        ]
    layers = [one for stage in stages for one in sparse_layers(stage)]
    document = {"version": 3, "link": link, "inputs": inputs, "sparse_layers": layers}
    return parse(json.dumps(document, separators=(",", ":"))), flow
