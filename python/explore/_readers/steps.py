"""scikit-learn's transformers. Each takes the columns that reach it to those that leave it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import compose, decomposition, impute, pipeline, preprocessing
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import _safe_indexing, check_array

from .._cells import is_missing, text_of
from .._containers import dense, is_sparse
from .._errors import Error, type_name
from .columns import REFUSED, Column, Encoding, Flow, Mixture, unreadable
from .frameworks import all_steps

Columns = list[Column | Mixture]


def through(step: Any, flow: Flow) -> Flow:
    for leaf in all_steps(step):
        is_skipped = hasattr(leaf, "fit_resample") and not hasattr(
            leaf, "transform"
        )  # A sampler only trains.
        if leaf is None or leaf == "passthrough" or is_skipped:
            continue
        read = next((read for kind, read in READERS if isinstance(leaf, kind)), None)
        if read is None and type(leaf).__module__ == "sklearn.feature_extraction.text":
            raise Error(
                f"the model's {type_name(leaf)} can be read only as the first step of the whole model. Put "
                "any calibration or committee after it, in one pipeline on the text alone."
            )
        if read is None:
            raise unreadable(leaf)
        output = leaf.transform(flow.sample)
        flow = Flow(read(leaf, flow, output), output)
        if is_float32(output):
            flow = flow.rounded()
    return flow


def is_float32(output: Any) -> bool:
    return bool((output if is_sparse(output) else np.asarray(output)).dtype == np.float32)


def weighted(owner: Any, name: str, flow: Flow) -> Columns:
    weight = (owner.transformer_weights or {}).get(name)
    if weight is None:
        return flow.columns
    if weight == 0:
        raise unreadable(owner, f"gives {name!r} the weight 0", "Drop that part.")
    return arithmetic(flow, flow.sample, [("multiply", np.full(len(flow.columns), weight))], casts=True)


def column_transformer(step: Any, flow: Flow, output: Any) -> Columns:
    columns: Columns = []
    for name, part, _ in step.transformers_:
        picked = list(step._transformer_to_input_indices[name])
        if part != "drop" and picked:
            own = Flow([flow.columns[c] for c in picked], _safe_indexing(flow.sample, picked, axis=1))
            columns += weighted(step, name, through(part, own))
    return columns


def feature_union(step: Any, flow: Flow, output: Any) -> Columns:
    parts = [(name, part) for name, part in step.transformer_list if part != "drop"]
    return [column for name, part in parts for column in weighted(step, name, through(part, flow))]


def function_transformer(step: Any, flow: Flow, output: Any) -> Columns:
    # HistGradientBoosting passes its numbers through check_array.
    if step.func is not None and getattr(step.func, "func", None) is not check_array:
        raise unreadable(step, "runs a function, which cannot be read", "Apply it to the data beforehand.")
    return flow.columns


def selector(step: Any, flow: Flow, output: Any) -> Columns:
    return [flow.columns[c] for c in step.get_support(indices=True)]


def projection(step: Any, flow: Flow, output: Any) -> Columns:
    """An affine step shows its matrix on the unit vectors."""
    width = len(flow.columns)
    images = dense(step.transform(np.vstack([np.zeros(width), np.eye(width)])))
    return [Mixture.of(flow.columns, image[1:] - image[0], image[0]) for image in images.T]


def arithmetic(flow: Flow, output: Any, operations: list[tuple[str, Any]], casts: bool = False) -> Columns:
    """The operations in the step's own order, with an operand for each column, or None to leave one out.

    On float32 each result is rounded, and with `casts` each operand too. That decides the side of a value
    which lies on a tree's threshold.
    """
    rounds = is_float32(output)
    for kind, operands in operations:
        if operands is None:
            continue
        flow = flow.rounded() if rounds else flow
        operands = np.asarray(operands, dtype=np.float32 if rounds and casts else float)
        operands = np.where(np.isnan(operands), 1, operands)  # Of a column that training never saw filled.
        flow = Flow([c.then(kind, float(v)) for c, v in zip(flow.columns, operands, strict=True)], output)
    return flow.columns


def division(flow: Flow, divisors: Any) -> tuple[str, Any]:
    """scikit-learn multiplies a sparse matrix by the reciprocals."""
    if divisors is not None and is_sparse(flow.sample):
        return "multiply", 1 / divisors
    return "divide", divisors


def standard_scaler(step: Any, flow: Flow, output: Any) -> Columns:
    mean = step.mean_ if step.with_mean else None
    scale = step.scale_ if step.with_std else None
    casts = False
    if is_float32(output) and not is_sparse(output):
        # Some versions of scikit-learn round the mean and the scale to float32 first. The sample shows which.
        expected = np.asarray(flow.sample, dtype=np.float32) - (0 if mean is None else np.float32(mean))
        expected /= 1 if scale is None else np.float32(scale)
        casts = np.array_equal(expected, np.asarray(output), equal_nan=True)
    return arithmetic(flow, output, [("add", None if mean is None else -mean), division(flow, scale)], casts)


def robust_scaler(step: Any, flow: Flow, output: Any) -> Columns:
    shift = -step.center_ if step.with_centering and not is_sparse(output) else None
    return arithmetic(
        flow, output, [("add", shift), division(flow, step.scale_ if step.with_scaling else None)]
    )


def range_scaler(step: Any, flow: Flow, output: Any) -> Columns:
    if isinstance(step, preprocessing.MaxAbsScaler):
        operations, (least, most) = [division(flow, step.scale_)], (-1, 1)
    else:
        operations, (least, most) = [("multiply", step.scale_), ("add", step.min_)], step.feature_range
    if getattr(step, "clip", False):
        ones = np.ones(len(flow.unmixed(step)))
        operations += [("at_least", least * ones), ("at_most", most * ones)]
    return arithmetic(flow, output, operations)


def above(flow: Flow, step: Any, threshold: float) -> Columns:
    """1 above the threshold, and otherwise 0. NumPy compares float32 in float32."""
    limit = float(np.float32(threshold)) if is_float32(flow.sample) else float(threshold)
    return [column.binned([np.nextafter(limit, np.inf)], [0, 1]) for column in flow.unmixed(step)]


def binarizer(step: Any, flow: Flow, output: Any) -> Columns:
    return above(flow, step, step.threshold)


def discretizer(step: Any, flow: Flow, output: Any) -> Columns:
    columns: Columns = []
    for column, edges in zip(
        (flow.rounded() if is_float32(output) else flow).unmixed(step), step.bin_edges_, strict=True
    ):
        bins = len(edges) - 1
        outputs = [np.arange(bins)] if step.encode == "ordinal" else np.eye(bins)
        columns += [column.binned(edges[1:-1], values) for values in outputs]
    return columns


def as_seen_by(step: Any, column: Column) -> tuple[Column, bool]:
    """For an imputer or an indicator: the column with its marker, and whether a gap counts as missing."""
    marker = step.missing_values
    if not is_missing(marker):
        if column.encoding is not None or not column.is_unscaled():
            raise unreadable(step, f"looks for {marker!r} after another step", "Put it first.")
        return replace(column, markers=(text_of(marker),)), True
    if marker is None or isinstance(marker, float | np.floating):  # pandas.NA stands for both.
        return column, (marker is None) == (column.if_missing is None)
    return column, True


def missing_indicator(step: Any, flow: Flow, output: Any) -> Columns:
    columns = flow.unmixed(step)
    flags: Columns = []
    for c in step.features_:
        column, sees_gaps = as_seen_by(step, columns[c])
        flags.append((column if sees_gaps else replace(column, if_missing=0.0)).then("flag_missing"))
    return flags


def simple_imputer(step: Any, flow: Flow, output: Any) -> Columns:
    fill_type = getattr(step, "_fill_dtype", step.statistics_.dtype)  # Since scikit-learn 1.8.
    columns: Columns = []
    for given, fill in zip(flow.unmixed(step), step.statistics_, strict=True):
        if is_missing(fill):
            continue  # A column that training never saw filled is dropped.
        if fill_type.kind in "fiu":
            fill = np.asarray(fill).astype(fill_type).item()
        column, sees_gaps = as_seen_by(step, given)
        if column.encoding is not None or not column.is_unscaled():
            column = column.then("impute", fill)
        elif sees_gaps and is_missing(column.if_missing):
            column = replace(column, if_missing=fill)
        columns.append(column)
    return columns + (missing_indicator(step.indicator_, flow, output) if step.add_indicator else [])


def encoder(step: Any, flow: Flow, output: Any) -> Columns:
    """Runs the encoder on each of its categories and on a new one, which covers all of its options."""
    takes_unknown = getattr(step, "handle_unknown", None) != "error"
    probes = [[*known, *(["\0new"] if takes_unknown else [])] for known in step.categories_]
    rows = np.empty((max(map(len, probes)), len(probes)), dtype=object)
    for c, values in enumerate(probes):
        rows[:, c] = values + values[:1] * (len(rows) - len(values))
    images = iter(dense(step.transform(rows)).astype(float).T)

    columns: Columns = []
    for c, column in enumerate(flow.unmixed(step)):
        if not column.is_unscaled():
            raise unreadable(step, "encodes a column that was scaled", "Encode the column as it is.")
        known = Categories(step.categories_[c], column)
        for _ in range(outputs_of(step, c)):
            image = next(images)
            columns.append(known.encoded(image, image[len(probes[c]) - 1] if takes_unknown else REFUSED))
    return columns


def outputs_of(step: Any, c: int) -> int:
    if getattr(step, "target_type_", None) == "multiclass":
        return len(step.classes_)
    if not isinstance(step, preprocessing.OneHotEncoder):
        return 1
    rare = step.infrequent_categories_[c] if hasattr(step, "infrequent_categories_") else None
    is_one_dropped = step.drop_idx_ is not None and step.drop_idx_[c] is not None
    return len(step.categories_[c]) - (0 if rare is None else len(rare) - 1) - int(is_one_dropped)


class Categories:
    """Where each value of a column stands among an encoder's categories. None is for a new one."""

    def __init__(self, categories: Any, column: Column) -> None:
        self._column = column
        self._positions = {text_of(value): k for k, value in enumerate(categories) if not is_missing(value)}
        self._gaps = {value is None: k for k, value in enumerate(categories) if is_missing(value)}
        if column.encoding is None:
            if not self._positions:
                raise Error(
                    "the model encodes a column that was empty in training. Drop it, and train again."
                )
            self._levels = tuple(self._positions)
            self._of_levels: list[int | None] = list(self._positions.values())
        else:
            self._levels = column.encoding.levels
            self._of_levels = [self._position(value) for value in column.encoding.values]

    def _position(self, value: Any) -> int | None:
        if is_missing(value):
            return self._gaps.get(value is None, next(iter(self._gaps.values()), None))
        return self._positions.get(text_of(value))

    def encoded(self, image: Any, unknown: Any) -> Column:
        """`image` has one of the encoder's outputs for each of its categories."""

        def image_of(value: Any) -> Any:
            position = None if value is REFUSED else self._position(value)
            if position is None:
                return REFUSED if value is REFUSED else unknown
            return image[position]

        earlier = self._column.encoding
        if_new = np.nan if unknown is REFUSED else unknown
        values = np.array([if_new if k is None else image[k] for k in self._of_levels], dtype=float)
        encoding = Encoding(self._levels, values, unknown if earlier is None else image_of(earlier.unknown))
        return replace(
            self._column, encoding=encoding, if_missing=image_of(self._column.if_missing), steps=()
        )


READERS: list[tuple[Any, Callable[[Any, Flow, Any], Columns]]] = [
    (compose.ColumnTransformer, column_transformer),
    (pipeline.FeatureUnion, feature_union),
    (preprocessing.FunctionTransformer, function_transformer),
    (preprocessing.StandardScaler, standard_scaler),
    (preprocessing.RobustScaler, robust_scaler),
    (preprocessing.MinMaxScaler | preprocessing.MaxAbsScaler, range_scaler),
    (preprocessing.OneHotEncoder | preprocessing.OrdinalEncoder | preprocessing.TargetEncoder, encoder),
    (preprocessing.KBinsDiscretizer, discretizer),
    (preprocessing.Binarizer, binarizer),
    (impute.SimpleImputer, simple_imputer),
    (impute.MissingIndicator, missing_indicator),
    (decomposition.PCA | decomposition.IncrementalPCA | decomposition.TruncatedSVD, projection),
    (SelectorMixin, selector),
]
