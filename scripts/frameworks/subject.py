"""A trained model, its exported file, and the answers of its framework and of onnxruntime."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import pandas as pd
from awkward_tables import Table
from numpy.random import Generator


@dataclass(frozen=True)
class Answers:
    classes: Any  # An index for each row.
    confidence: Any = None  # A row for each row, if the model gives probabilities.
    values: Any = None  # A regressor's. Its classes are then the bands between its cuts.


@dataclass(frozen=True)
class Subject:
    file: Path
    answer: Callable[[pd.DataFrame], Answers]
    options: list[str] = field(default_factory=list)  # What docs/models.md tells its user to give.
    thresholds: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Recipe:
    name: str
    train: Callable[[Table, Path, Generator], Subject]  # Writes the file into the folder.
    tables: list[str]  # The kinds that it can be trained on.
    draws: int  # How many of them to try.
    class_counts: tuple[int, ...] = (2, 2, 3, 4)


def from_confidence(confidence: Any) -> Answers:
    confidence = np.asarray(confidence, dtype=float).reshape(len(confidence), -1)
    if confidence.shape[1] == 1:
        confidence = np.hstack([1 - confidence, confidence])
    return Answers(confidence.argmax(axis=1), confidence)


def from_estimator(model: Any, rows: Any) -> Answers:
    """For anything with scikit-learn's interface."""
    if hasattr(model, "predict_proba"):
        confidence = model.predict_proba(rows)
        if not np.isin(confidence, (0, 1)).all():  # The hinge loss gives its class again.
            return from_confidence(confidence)
    return Answers(np.searchsorted(model.classes_, np.ravel(model.predict(rows))))


def regressor(
    file: Path, predict: Callable[[pd.DataFrame], Any], table: Table, thresholds: list[float]
) -> Subject:
    """With cuts that make as many bands as the table has classes, and lie on none of its predictions."""
    known = np.ravel(predict(table.train)).astype(float)
    shares = (np.arange(1, table.classes) + 0.0317) / table.classes
    cuts = known.min() + shares * (np.ptp(known) or 1)

    def answer(rows: pd.DataFrame) -> Answers:
        values = np.ravel(predict(rows)).astype(float)
        return Answers(np.searchsorted(cuts, values), values=values)

    return Subject(file, answer, ["--cuts=" + ",".join(map(str, cuts))], thresholds)


def from_runtime(file: Path, rows: pd.DataFrame) -> Answers:
    """What an ONNX file itself computes."""
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    settings.log_severity_level = 4
    session = onnxruntime.InferenceSession(file, settings)
    inputs = session.get_inputs()
    parts = [rows] if len(inputs) == 1 else [rows[[name]] for name in rows]
    feed = {}
    for port, part in zip(inputs, parts, strict=False):
        element = port.type.removeprefix("tensor(").removesuffix(")")
        if element == "string":
            feed[port.name] = part.to_numpy(object).astype(str).astype(object)
        else:
            feed[port.name] = part.to_numpy("float32" if element == "float" else element)
    outputs = session.run(None, feed)
    output = outputs[-1]
    names = list(output[0]) if isinstance(output, list) else None
    values = np.asarray([list(shares.values()) for shares in output] if names else output, dtype=float)
    values = values.reshape(len(rows), -1)
    lone = values[:, 0] if values.shape[1] == 1 else None
    if ((values >= -1e-6) & (values <= 1 + 1e-6)).all():
        return replace(from_confidence(values), values=lone)
    if len(outputs) > 1:  # The label decides: an SVM's scores need not rank the classes.
        labels = np.ravel(outputs[0])
        return Answers(np.searchsorted(names, labels) if names else labels)
    return Answers(values.argmax(axis=1) if lone is None else (lone > 0).astype(int), values=lone)


def onnx_thresholds(file: Path) -> list[float]:
    attributes = [attribute for node in onnx.load(file).graph.node for attribute in node.attribute]
    return [value for item in attributes if item.name == "nodes_values" for value in item.floats]


def pick(random: Generator, *choices: Any) -> Any:
    return choices[random.integers(len(choices))]
