"""PyTorch's and Keras's networks, exported by the lines of docs/models.md."""

from functools import partial
from pathlib import Path
from typing import Any

import keras
import pandas as pd
import torch
from awkward_tables import Table
from numpy.random import Generator
from subject import Answers, Recipe, Subject, from_confidence, pick
from torch import nn

WIDTH = 5
# What follows the last layer, and whether that has one output for two classes.
ENDINGS = {
    "logits": (nn.Identity, False),
    "softmax": (partial(nn.Softmax, dim=1), False),
    "log softmax": (partial(nn.LogSoftmax, dim=1), False),
    "sigmoids": (nn.Sigmoid, False),
    "one logit": (nn.Identity, True),
    "one sigmoid": (nn.Sigmoid, True),
    "one hard sigmoid": (nn.Hardsigmoid, True),
}


def tensor_of(rows: pd.DataFrame) -> Any:
    return torch.tensor(rows.to_numpy("float32"))


def pytorch(ending: str, table: Table, folder: Path, random: Generator) -> Subject:
    torch.manual_seed(random.integers(1000))
    last, single = ENDINGS[ending]
    activation = pick(
        random, nn.ReLU, nn.LeakyReLU, nn.PReLU, nn.ReLU6, nn.Hardtanh, nn.Tanh, nn.GELU, nn.ELU
    )
    x = tensor_of(table.train)
    y = torch.tensor(table.labels)
    logits = nn.Sequential(
        nn.BatchNorm1d(x.shape[1], momentum=None),
        nn.Linear(x.shape[1], WIDTH),
        activation(),
        nn.Dropout(0.1),
        nn.Linear(WIDTH, 1 if single else table.classes),
    )

    def scores(inputs: Any) -> Any:
        return nn.functional.pad(logits(inputs), (1 if single else 0, 0))

    optimiser = torch.optim.Adam(logits.parameters(), lr=0.05)
    for _ in range(25):
        optimiser.zero_grad()
        nn.functional.cross_entropy(scores(x), y).backward()
        optimiser.step()
    model = nn.Sequential(logits, last())
    file = folder / "model.onnx"
    torch.onnx.export(model.eval(), (x[:1],), file, opset_version=20)

    def answer(rows: pd.DataFrame) -> Answers:
        inputs = tensor_of(rows)
        confidence = model(inputs) if "sigmoid" in ending else scores(inputs).softmax(dim=1)
        return from_confidence(confidence.detach().numpy())

    return Subject(file, answer)


def keras_network(ending: str, single: bool, table: Table, folder: Path, random: Generator) -> Subject:
    keras.utils.set_random_seed(int(random.integers(1000)))
    x = table.train.to_numpy("float32")
    scaling = keras.layers.Normalization()
    scaling.adapt(x)
    activation = pick(random, "relu", "leaky_relu", "relu6", "tanh", "sigmoid", "elu", "gelu")
    between = pick(random, keras.layers.BatchNormalization(momentum=0.5), keras.layers.Dropout(0.1))
    last = keras.layers.Dense(1 if single else table.classes, ending)
    model = keras.Sequential(
        [keras.Input(x.shape[1:]), scaling, keras.layers.Dense(WIDTH, activation), between, last]
    )
    model.compile(keras.optimizers.Adam(0.05), "mse")
    targets = table.labels if single else keras.utils.to_categorical(table.labels)
    model.fit(x, targets, batch_size=len(x), epochs=15, verbose=0)
    file = folder / "model.onnx"
    model.export(str(file), format="onnx")
    return Subject(file, lambda rows: from_confidence(model.predict(rows.to_numpy("float32"), verbose=0)))


TABLES = ["plain", "whole", "flags", "sparse", "odd names"]
RECIPES = [
    *(
        Recipe(f"PyTorch {name}", partial(pytorch, name), TABLES, 3, (2,) if single else (2, 3))
        for name, (_, single) in ENDINGS.items()
    ),
    Recipe("Keras softmax", partial(keras_network, "softmax", False), TABLES, 5),
    Recipe("Keras sigmoids", partial(keras_network, "sigmoid", False), TABLES, 3),
    Recipe("Keras one sigmoid", partial(keras_network, "sigmoid", True), TABLES, 5, (2,)),
    Recipe("Keras one hard sigmoid", partial(keras_network, "hard_sigmoid", True), TABLES, 2, (2,)),
]
