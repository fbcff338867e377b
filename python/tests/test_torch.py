"""PyTorch modules against their own outputs."""

import numpy as np
import pytest
import torch
from applicants import confidences
from torch import nn
from torch.nn import functional

import explore

X, FRESH = np.random.default_rng(0).normal(size=(2, 60, 4)) * 2


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.tensor([1.0, 2, 3, 4]))
        self.first, self.second, self.last = nn.Linear(4, 5), nn.Linear(5, 5), nn.Linear(7, 1)

    def forward(self, x):
        rows = x.size(0)
        x = (x.float() - self.mean) / self.mean.sqrt()
        hidden = functional.leaky_relu(self.first(x), 0.2)
        hidden = hidden + torch.relu_(self.second(hidden))
        hidden *= 2
        return torch.sigmoid(self.last(torch.cat([hidden, x[:, 1:3]], 1).view(rows, -1))).squeeze(-1)


class Custom(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function, self.linear = function, nn.Linear(4, 2)

    def forward(self, x):
        return self.linear(self.function(x))


class Ending(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function, self.linear = function, nn.Linear(4, 2)

    def forward(self, x):
        return self.function(self.linear(x))


def with_batch_norm():
    module = nn.Sequential(
        nn.Linear(4, 6), nn.BatchNorm1d(6), nn.ReLU(inplace=True), nn.Dropout(), nn.Linear(6, 3)
    )
    module(torch.tensor(X).float())
    return module


def around(activation, *ending):
    return nn.Sequential(nn.Linear(4, 5), activation, nn.Linear(5, 3), *ending)


def softmax(output):
    return output.softmax(1)


MODULES = {
    "batch norm": (with_batch_norm, softmax),
    "residual": (Residual, lambda p: torch.stack([1 - p, p], 1)),
    "linear": (lambda: nn.Linear(4, 1, bias=False), lambda z: torch.cat([0 * z, z], 1).softmax(1)),
    "softmax": (lambda: around(nn.ReLU6(), nn.Softmax(1)), lambda p: p),
    "log softmax": (lambda: around(nn.PReLU(5), nn.LogSoftmax(1)), torch.exp),
    "sigmoids": (lambda: around(nn.Hardtanh(-0.5, 0.3), nn.Sigmoid()), lambda p: p),
    "hard sigmoid": (lambda: around(nn.Hardsigmoid(inplace=True)), softmax),
    "gelu": (lambda: around(nn.GELU("tanh")), softmax),
    "elu": (lambda: around(nn.ELU(0.7)).double(), softmax),
    "hidden sigmoid": (lambda: around(nn.Sigmoid()), softmax),
    "clamp": (lambda: Custom(lambda x: x.clamp(min=0.5) - x.abs()), softmax),
    "convolution": (
        lambda: nn.Sequential(
            nn.Unflatten(1, (1, 4)),
            nn.Conv1d(1, 2, 3, padding=1),
            nn.ReLU(),
            nn.AvgPool1d(2),
            nn.Flatten(),
            nn.Linear(4, 2),
        ),
        softmax,
    ),
    "max pooling": (
        lambda: nn.Sequential(
            nn.Linear(4, 50),
            nn.Unflatten(1, (2, 5, 5)),
            nn.MaxPool2d((3, 2), stride=2, padding=(1, 0), ceil_mode=True),
            nn.Flatten(2),
            nn.MaxPool1d(2, dilation=2),
            nn.Flatten(),
            nn.Linear(8, 3),
        ),
        softmax,
    ),
}


@pytest.mark.parametrize("name", MODULES)
def test_module(name):
    torch.manual_seed(0)
    make, to_confidence = MODULES[name]
    module = make()
    explainer = explore.Explainer(module, torch.tensor(X))
    assert module.training
    with torch.no_grad():
        own = to_confidence(module.eval()(torch.tensor(FRESH, dtype=next(module.parameters()).dtype)))
    np.testing.assert_allclose(confidences(explainer, FRESH), own, atol=1e-5)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda x: x * x, "applies mul"),
        (lambda x: 1 / x, "applies reciprocal"),
        (lambda x: x if x.sum() > 0 else -x, "applies gt"),
        (lambda x: x.long().float(), "applies to_copy"),
        (lambda x: x.softmax(1), "softmax before its end"),
        (nn.LayerNorm(4), "layer_norm"),
        (lambda x: x - x.mean(0), "differ in"),
    ],
)
def test_what_is_not_piecewise_linear_is_refused(function, words):
    module = Custom(function)
    with pytest.raises(explore.Error, match=f"{words}.*black_box=True"):
        explore.Explainer(module, X)


@pytest.mark.parametrize(
    ("function", "is_read"),
    [
        (lambda z: z[:, 0].sigmoid().clamp(1e-6, 1 - 1e-6), True),
        (lambda z: 1 - z[:, 0].sigmoid(), True),
        (lambda z: z.sigmoid().mean(1), True),
        (lambda z: torch.stack([1 - z[:, 0].sigmoid(), z[:, 0].sigmoid()], 1), True),
        (lambda z: z[:, 0].clamp(0, 1), True),
        (lambda z: functional.hardsigmoid(z[:, 0]), True),
        (lambda z: z.log_softmax(1).exp(), False),
    ],
)
def test_outputs_that_are_confidences_already(function, is_read):
    torch.manual_seed(0)
    module = Ending(function)
    own = module(torch.tensor(FRESH).float()).detach().reshape(len(FRESH), -1)[:, -1]
    for black_box in {True, not is_read}:
        explainer = explore.Explainer(module, X, black_box=black_box)
        np.testing.assert_allclose(confidences(explainer, FRESH)[:, 1], own, atol=1e-6)


def test_a_stretched_sigmoid_is_a_value(tmp_path):
    torch.manual_seed(0)
    rating = Ending(lambda z: 5 * (z[:, 0] - 6).sigmoid())
    assert rating(torch.tensor(X).float()).max() < 1  # The background does not show it.
    with pytest.raises(explore.Error, match="regressor=True"):
        explore.Explainer(rating, X)
    explore.Explainer(rating, X, regressor=True).inspect(write_model=tmp_path / "rating.json")
    values = explore.Explainer(tmp_path / "rating.json").predict(FRESH).to_frame()["value"]
    np.testing.assert_allclose(values, rating(torch.tensor(FRESH).float()).detach(), atol=1e-5)


def test_a_large_value_is_checked_on_arrival():
    """Its sigmoid would be 1 in every row, however it was misread."""
    torch.manual_seed(0)
    module = Ending(lambda z: 100 + z[:, 0] - z[:, 0].mean())
    with pytest.raises(explore.Error, match=r"own values.*differ in"):
        explore.Explainer(module, X, regressor=True)


def test_a_large_convolution_stays_sparse():
    torch.manual_seed(0)
    module = nn.Sequential(
        nn.Unflatten(1, (1, 18, 18)),
        nn.Conv2d(1, 8, 3, padding=1),
        nn.BatchNorm2d(8),
        nn.PReLU(8),
        nn.Conv2d(8, 4, 3),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(256, 3),
    ).eval()
    images = np.random.default_rng(0).random((20, 324))
    own = module(torch.tensor(images).float()).softmax(1).detach()
    explainer = explore.Explainer(module, images)
    np.testing.assert_allclose(confidences(explainer, images), own, atol=1e-5)
    assert "a sparse network" in str(explainer.inspect())


def test_a_module_as_a_black_box():
    module = nn.Sequential(nn.LayerNorm(4), nn.Linear(4, 3))
    own = module(torch.tensor(FRESH).float()).softmax(1).detach()
    np.testing.assert_allclose(
        confidences(explore.Explainer(module, X, black_box=True), FRESH), own, atol=1e-6
    )
