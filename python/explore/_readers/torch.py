"""PyTorch modules, however their `forward` is written.

The *units* are the inputs and the outputs of every activation. Between activations a module is affine in the
units, so it is run on batches that hold the origin and some unit vectors: every activation records its
argument, and returns its own units' part of that batch. An argument's rows are then its bias and its weights,
of which only those that are not zero are kept.
"""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from .. import _core
from .._containers import Numbers, dense
from .._errors import Error
from .._model_file import IDENTITY, Json, Link
from .columns import Flow, softmax, unreadable
from .stages import Stage, network_of

# Operations that are affine in all their tensors at once.
AFFINE = frozenset(
    """add sub rsub neg mean sum cat stack clone copy _to_copy detach alias view _unsafe_view reshape expand t
    transpose permute squeeze unsqueeze select slice split split_with_sizes unbind index index_select
    constant_pad_nd avg_pool2d _adaptive_avg_pool2d""".split()  # noqa: SIM905
)
# Those that are affine in any one tensor, and those that are so in the first.
PRODUCTS = frozenset(["mul", "mm", "bmm", "mv", "addmm", "convolution"])
QUOTIENTS = frozenset(["div", "native_batch_norm", "_native_batch_norm_legit_no_training"])
LEARNED = frozenset(["mm", "mv", "addmm", "addmv", "convolution", "_convolution"])
SOFTMAXES = {"_softmax": "softmax", "_log_softmax": "log_softmax"}

MAX_POOLS = {"max_pool2d_with_indices": 2, "max_pool3d_with_indices": 3}  # With their spatial axes.

# The module is run once for each unit, so the time grows with their square.
MOST_UNITS = 100_000
VALUES_IN_A_BATCH = 1 << 22


def activations_of(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Json] | None:
    """One for all neurons, or one for each channel. None if the operation is no activation."""

    def argument(position: int, key: str, default: Any) -> Any:
        return args[position] if len(args) > position else kwargs.get(key, default)

    match name:
        case "relu" | "tanh" | "sigmoid":
            return [{"activation": name}]
        case "leaky_relu":
            return [{"activation": name, "slope": argument(1, "negative_slope", 0.01)}]
        case "abs":
            return [{"activation": "leaky_relu", "slope": -1}]
        case "_prelu_kernel":
            return [{"activation": "leaky_relu", "slope": slope} for slope in args[1].flatten().tolist()]
        case "hardtanh":
            return [
                {
                    "activation": "clip",
                    "lower": argument(1, "min_val", -1),
                    "upper": argument(2, "max_val", 1),
                }
            ]
        case "clamp" | "clamp_min" if not any(torch.is_tensor(end) for end in args[1:]):
            return [
                {"activation": "clip", "lower": argument(1, "min", None), "upper": argument(2, "max", None)}
            ]
        case "hardsigmoid":  # Of x / 6 + 1 / 2.
            return [{"activation": "clip", "lower": 0, "upper": 1}]
        case "gelu":
            return [{"activation": "gelu_tanh" if kwargs.get("approximate") == "tanh" else "gelu"}]
        case "elu" if argument(2, "scale", 1) == argument(3, "input_scale", 1) == 1:
            return [{"activation": "elu", "slope": argument(1, "alpha", 1)}]
    return [{"activation": SOFTMAXES[name]}] if name in SOFTMAXES else None


def windows_of(tensor: Any, axes: int, args: tuple[Any, ...]) -> list[Any]:
    """For each entry of a max pool's kernel, the value that it reads at each place of the output."""
    kernel, stride, padding, dilation = (
        np.broadcast_to(args[k] if len(args) > k and args[k] else default, axes).tolist()
        for k, default in enumerate([None, args[0], 0, 1])
    )
    pool = getattr(torch.nn.functional, f"max_pool{axes}d")
    places = pool(torch.zeros(1, 1, *tensor.shape[-axes:]), *args).shape[-axes:]
    taps = []
    for axis, size in enumerate(tensor.shape[-axes:]):
        at = np.arange(places[axis]) * stride[axis] - padding[axis]
        at = at + np.arange(kernel[axis])[:, None] * dilation[axis]
        # In place of padding a window reads one of its own values again, which changes no maximum.
        inside = (at >= 0) & (at < size)
        taps.append(np.where(inside, at, np.where(inside, at, 0).max(axis=0)))
    return [tensor[(..., *map(torch.tensor, np.ix_(*entry)))] for entry in itertools.product(*taps)]


class Tracer(TorchDispatchMode):  # type: ignore[misc]
    """Runs a module on the origin and on the unit vectors of `probed`. Its stages have only their weights."""

    def __init__(self, module: Any, inputs: int, probed: range) -> None:
        super().__init__()
        self.units = 0
        self.stages: list[Stage] = []
        self._module = module
        self._probed = probed
        self._rows = len(probed) + 1
        self._dependent: dict[int, Any] = {}  # Keeping each tensor keeps its id its own.
        given = self._mark(self._new_units(inputs))
        with torch.no_grad(), self:
            output = module(given)
        if not torch.is_tensor(output) or id(output) not in self._dependent:
            raise unreadable(
                module, "returns no tensor of scores", "Wrap it in a module that returns just that."
            )
        self._record(output, [IDENTITY])

    def __torch_dispatch__(self, operation: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        name = operation.overloadpacket.__name__.removesuffix("_")
        dependent = [leaf for leaf in tree_leaves((args, kwargs)) if id(leaf) in self._dependent]
        if not dependent:
            return operation(*args, **kwargs)
        only_the_first = len(dependent) == 1 and dependent[0] is args[0]
        if only_the_first and (activations := activations_of(name, args, kwargs)):
            units = self._activate(args[0] / 6 + 0.5 if name == "hardsigmoid" else args[0], activations)
            return self._mark(
                args[0].copy_(units) if operation.overloadpacket.__name__.endswith("_") else units
            )
        if name in MAX_POOLS:
            pooled = self._maximum(windows_of(args[0], MAX_POOLS[name], args[1:]))
            return self._mark(pooled), torch.zeros_like(pooled, dtype=torch.int64)
        if name == "_to_copy" and kwargs.get("dtype", torch.float64).is_floating_point:
            return self._mark(args[0].clone())  # It stays in double.
        is_affine = (
            (name in AFFINE and name != "_to_copy")
            or (name in PRODUCTS and len(dependent) == 1)
            or (name in QUOTIENTS and only_the_first and not kwargs.get("rounding_mode"))
        )
        if not is_affine:
            cure = "Export it to ONNX, from which a maximum is read." if "max" in name else ""
            raise unreadable(self._module, f"applies {name.strip('_')}, which cannot be read", cure)
        return self._mark(operation(*args, **kwargs))

    def _activate(self, tensor: Any, activations: list[Json]) -> Any:
        self._record(tensor, activations)
        return self._new_units(tensor[0].numel()).reshape(tensor.shape)

    def _maximum(self, tensors: list[Any]) -> Any:
        """By pairs, as max(a, b) = a + relu(b - a). It becomes units, so that a reader needs one weight."""
        values = torch.stack(tensors, dim=1)
        while (pairs := values.shape[1] // 2) > 0:
            first, second = values[:, :pairs], values[:, pairs : 2 * pairs]
            winners = first + self._activate(second - first, [{"activation": "relu"}])
            values = torch.cat([winners, values[:, 2 * pairs :]], dim=1)
        return self._activate(values[:, 0], [IDENTITY])

    def _mark(self, result: Any) -> Any:
        for tensor in tree_leaves(result):
            self._dependent[id(tensor)] = tensor
            if tensor._base is not None:  # It may have been written through this view.
                self._dependent[id(tensor._base)] = tensor._base
        return result

    def _new_units(self, count: int) -> Any:
        units = torch.zeros(self._rows, count, dtype=torch.float64)
        present = np.arange(max(self.units, self._probed.start), min(self.units + count, self._probed.stop))
        units.numpy()[1 + present - self._probed.start, present - self.units] = 1
        self.units += count
        if self.units > MOST_UNITS:
            raise unreadable(self._module, f"has more than {MOST_UNITS} neurons", "Export it to ONNX.")
        return units

    def _record(self, tensor: Any, activations: list[Json]) -> None:
        if tensor.ndim == 0 or len(tensor) != self._rows:
            raise unreadable(self._module, "does not keep the instances along its first axis")
        rows = tensor.reshape(self._rows, -1).numpy()
        bias = rows[0].copy()
        earlier = rows[1 : 1 + max(0, self.units - self._probed.start)]
        probes, neurons = np.divmod(np.flatnonzero(earlier != bias), len(bias))
        weights = earlier[probes, neurons] - bias[neurons]
        self.stages.append(Stage(neurons, probes + self._probed.start, weights, bias, activations))


def stages_of(module: Any, inputs: int) -> tuple[list[Stage], str]:
    """The last stage gives the scores. The text names the softmax or sigmoid after them, if any."""
    in_double = copy.deepcopy(module).cpu().double()
    with evaluating(in_double):
        units = Tracer(in_double, inputs, range(1)).units
        size = VALUES_IN_A_BATCH // units
        batches = [range(first, min(first + size, units)) for first in range(0, units, size)]
        parts = [Tracer(in_double, inputs, batch).stages for batch in batches]
    *hidden, output = map(Stage.joined, zip(*parts, strict=True))
    ending = ""
    may_end = hidden and hidden[-1].activations[0]["activation"] in ("sigmoid", *SOFTMAXES.values())
    if may_end and output.only_copies(range(units - len(hidden[-1].bias), units)):
        output = hidden.pop()
        ending = output.activations[0]["activation"]
        output.activations = [IDENTITY]
    if any(stage.activations[0]["activation"] in SOFTMAXES.values() for stage in hidden):
        raise unreadable(module, "applies a softmax before its end, which cannot be read")
    return [*hidden, output], ending


def read(module: Any, flow: Flow) -> tuple[_core.Model, Flow]:
    inputs = len(flow.columns)
    stages, ending = stages_of(module.module if isinstance(module, Regressor) else module, inputs)
    outputs = len(stages[-1].bias)
    link: Link = "one_vs_rest" if ending == "sigmoid" and outputs > 1 else "softmax"
    if isinstance(module, Regressor):
        link = "value"
    elif not ending and run(module, np.zeros((2, inputs)))[1] == "confidences":
        if is_stretched(module, np.zeros((2, inputs))):
            raise outside_0_to_1()
        link = "shares"
        if outputs == 1:
            last_unit = inputs + sum(len(stage.bias) for stage in stages) - 1
            stages.append(Stage.of(np.array([[-1.0], [1.0]]), np.array([1.0, 0.0]), last_unit))
    return network_of(stages, flow, link)


class Regressor(torch.nn.Module):  # type: ignore[misc]
    """A module whose lone output the user has said is a value."""

    _estimator_type = "regressor"

    def __init__(self, module: Any) -> None:
        super().__init__()
        self.module = module

    def forward(self, rows: Any) -> Any:
        return self.module(rows)


def may_give_value(module: Any, data: Any) -> bool:
    """Its lone output is raw, or has been stretched too far to be a confidence, as for a rating."""
    outputs, kind = run(module, data)
    return outputs.shape[1] == 1 and (
        kind == "scores" or (kind == "confidences" and is_stretched(module, data))
    )


def is_stretched(module: Any, data: Any) -> bool:
    """Whether its outputs pass 0 or 1 where its sigmoids reach their ends."""
    return any(pass_0_or_1(run(module, data, sigmoids_at=end)[0]) for end in (0, 1))


def pass_0_or_1(values: Numbers) -> bool:
    return bool(np.any(np.abs(values - 0.5) > 0.5 + 1e-6))


def outside_0_to_1() -> Error:
    return Error(
        "the module applies a sigmoid or a softmax after its last layer, but can return values outside 0 to "
        "1. If it gives a value, say `regressor=True`, without `black_box`. Otherwise wrap it in a module "
        "that ends in the sigmoid or softmax of its scores."
    )


class OutputKind(TorchDispatchMode):  # type: ignore[misc]
    """Tells what a module returns by the operations after its last learned layer."""

    def __init__(self, sigmoids_at: float | None) -> None:
        super().__init__()
        self.kind: Literal["scores", "confidences", "logarithms"] = "scores"
        self._sigmoids_at = sigmoids_at

    def __torch_dispatch__(self, operation: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name = operation.overloadpacket.__name__.removesuffix("_")
        is_sigmoid = name in ("sigmoid", "hardsigmoid") or (
            name in ("clamp", "hardtanh") and [torch.is_tensor(a) or a for a in args] == [True, 0, 1]
        )
        if name in LEARNED:
            self.kind = "scores"
        elif is_sigmoid or name == "_softmax" or (name, self.kind) == ("exp", "logarithms"):
            self.kind = "confidences"
        elif name in ("_log_softmax", "log_sigmoid_forward") or (name, self.kind) == ("log", "confidences"):
            self.kind = "logarithms"
        result = operation(*args, **(kwargs or {}))
        return result.fill_(self._sigmoids_at) if is_sigmoid and self._sigmoids_at is not None else result


@contextmanager
def evaluating(module: Any) -> Iterator[None]:
    """The module leaves as it came. A frozen or exported one has no mode to set."""
    modes = [(part, part.training) for part in module.modules() if hasattr(part, "training")]
    try:
        with suppress(NotImplementedError):
            module.eval()
        yield
    finally:
        for part, was_training in modes:
            part.training = was_training


def run(module: Any, data: Any, sigmoids_at: float | None = None) -> tuple[Numbers, str]:
    """A row of outputs for each instance, and their kind. `sigmoids_at` stands in for each one's result."""
    example = next(module.parameters(), torch.zeros(()))
    rows = torch.tensor(dense(data).astype(float), dtype=example.dtype, device=example.device)
    with evaluating(module), torch.no_grad(), OutputKind(sigmoids_at) as watch:
        output = module(rows)
    return output.reshape(len(rows), -1).double().cpu().numpy(), watch.kind


def confidences(module: Any, data: Any) -> Any:
    if not isinstance(module, torch.nn.Module):
        raise Error("the model is no torch.nn.Module. Give the module itself, and then the data.")
    values, kind = run(module, data)
    if isinstance(module, Regressor):
        return values
    if kind == "scores":
        return softmax(values)
    values = np.exp(values) if kind == "logarithms" else values
    if pass_0_or_1(values):
        raise outside_0_to_1()
    return values
