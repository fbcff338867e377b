"""The keywords of each command, and their types. docs/program.md says what they mean."""

import os
from collections.abc import Iterable, Mapping, Sequence
from types import EllipsisType
from typing import Any, Literal, TypedDict

Name = str | int
Names = Name | Iterable[Name]
FilePath = str | os.PathLike[str]
Share = float | str
Radius = Share | tuple[Share, Share]


class DataOptions(TypedDict, total=False):
    """What describes the model and the data."""

    threshold: float | None
    argmin: bool
    cuts: float | Iterable[float] | None
    regressor: bool
    classes: Iterable[object] | None
    columns: Names | None
    label: Name | None
    id: Name | None
    check_against: Names | None
    missing: object
    integer: Names | None
    continuous: Names | None
    one_hot: Iterable[Names] | None
    schema: FilePath | Mapping[str, Any] | None
    background_rows: Iterable[int] | slice | None
    image: Sequence[int] | str | None


class RunOptions(TypedDict, total=False):
    rows: int | Iterable[int] | slice | None
    time_limit: float | None
    cell_limit: int | None
    threads: int | None
    engine: Literal["auto", "vertices", "simplex"]
    work: bool
    progress: bool | None
    integer: Names | None
    one_hot: Iterable[Names] | None


# Groups of options. A command's class inherits each at most once, since mypy allows no more.


class Varying(TypedDict, total=False):
    features: Names | None


class Box(TypedDict, total=False):
    radius: Radius | Mapping[Name | EllipsisType, Radius] | None
    relative: Radius | Mapping[Name | EllipsisType, Radius] | None
    box: Mapping[Name, Any] | Sequence[Any] | None


class Density(Box, total=False):
    gaussian: Share | Mapping[Name | EllipsisType, Share] | None
    ball: float | None
    histogram: Mapping[Name, tuple[Iterable[float], Iterable[float]]] | None


class Units(TypedDict, total=False):
    units: Literal["range", "raw"]


class Distance(Units, total=False):
    norm: Literal["l2", "l1", "linf"]
    weights: Mapping[Name | EllipsisType, float] | None
    target: object
    fix: Names | None
    only_up: Names | None
    only_down: Names | None
    within: Mapping[Name, tuple[float | None, float | None]] | None
    levels: Mapping[Name, object] | None
    step: float | Mapping[Name | EllipsisType, float] | None
    require: str | Iterable[str] | None
    max_changes: int | None


class Plausibility(TypedDict, total=False):
    least_confidence: float | None
    near_background: float | None
    or_more: bool
    margin: Share | None


class Seed(TypedDict, total=False):
    seed: int | None


class Precision(TypedDict, total=False):
    precision: float | None
    for_data: bool
    conditions: int | None


class Sampling(Seed, total=False):
    output: Literal["confidence", "score"]
    samples: int | None


class Attribution(Sampling, total=False):
    of_class: object


class PageOptions(TypedDict, total=False):
    plot: Names | None
    note: str | None
    title: str | None


class PictureOptions(PageOptions, total=False):
    show_regions: bool
    view: Literal["slice", "plane", "tour", "cube", "curve", "image"] | None
    along: Sequence[Name | Mapping[Name, float]] | None
    views: int | None


# The commands.


class ProbabilityOptions(RunOptions, Varying, Density, total=False):
    switch: Share | Mapping[Name | EllipsisType, Share] | None
    tolerance: float | None


class RegionOptions(RunOptions, Varying, Box, total=False):
    polytopes: bool


class RangeOptions(RunOptions, Varying, Box):
    pass


class NearestOptions(RunOptions, Varying, Distance, total=False):
    by_class: bool


class BoundaryOptions(RunOptions, Varying, Distance, total=False):
    count: int | None


class InteractionOptions(RunOptions, Varying, Units):
    pass


class CounterfactualOptions(BoundaryOptions, Plausibility, total=False):
    trade_off: bool


class AnchorOptions(RunOptions, Varying, Seed, Precision):
    pass


class ShapOptions(RunOptions, Attribution):
    pass


class LimeOptions(RunOptions, Varying, Density, Attribution):
    pass


class EvaluationOptions(RunOptions, Varying, Density, Sampling):
    pass


class VerifyOptions(TypedDict, total=False):
    ignores: Names | None
    increasing: Name | None
    decreasing: Name | None
    always: object
    within: Mapping[Name, tuple[float | None, float | None]] | None
    levels: Mapping[Name, object] | None
    of_class: object
    integer: Names | None
    one_hot: Iterable[Names] | None
    time_limit: float | None
    cell_limit: int | None
    threads: int | None
    work: bool


class ExplainOptions(
    ProbabilityOptions, Distance, Plausibility, Precision, Attribution, PictureOptions, total=False
):
    methods: str | Iterable[str] | None
    report: FilePath | None
    svg: FilePath | None


class ServeOptions(
    ProbabilityOptions, Distance, Plausibility, Precision, Attribution, PageOptions, total=False
):
    methods: str | Iterable[str] | None
    port: int | None


class AuditOptions(ProbabilityOptions, Distance, Plausibility, Seed, total=False):
    group: Names | Mapping[Name, Iterable[float] | None] | None
    favourable: object
    reasons: int | None
    methods: str | Iterable[str] | None
    of_class: object
    shap_output: Literal["confidence", "score"]
    samples: int | None
    output: FilePath | None
    resume: bool
    report: FilePath | None
    plot: Names | None
    note: str | None
    title: str | None


OPTIONS_OF = {
    "explain": ExplainOptions.__optional_keys__,
    "predict": RunOptions.__optional_keys__,
    "probabilities": ProbabilityOptions.__optional_keys__,
    "range": RangeOptions.__optional_keys__,
    "nearest": NearestOptions.__optional_keys__,
    "boundaries": BoundaryOptions.__optional_keys__,
    "interactions": InteractionOptions.__optional_keys__,
    "counterfactual": CounterfactualOptions.__optional_keys__,
    "anchor": AnchorOptions.__optional_keys__,
    "shap": ShapOptions.__optional_keys__,
    "lime": LimeOptions.__optional_keys__,
    "evaluate": EvaluationOptions.__optional_keys__,
    "verify": VerifyOptions.__optional_keys__,
    "audit": AuditOptions.__optional_keys__,
    "serve": ServeOptions.__optional_keys__,
    "regions": RegionOptions.__optional_keys__,
}
OF_SOME_COMMAND = frozenset().union(*OPTIONS_OF.values())
OF_THE_DATA = DataOptions.__optional_keys__
OF_PICTURES = PictureOptions.__optional_keys__
