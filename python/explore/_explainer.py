"""The one class that users make."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any, Literal, Protocol, Unpack, cast, overload

from . import _core
from . import _keywords as kw
from ._audit import Audit, audit_in_memory
from ._errors import Error, warn
from ._instances import Instances
from ._options import checked_path, positions
from ._progress import ProgressBar
from ._readers import read_file
from ._results import Origin, Results, Summary, save_text
from ._running import interruptible, raising_warnings
from ._server import Server
from ._subject import Subject, read_subject
from ._tables import Table, container_of, is_dask_frame
from ._text import TextSubject, refusal, takes_text
from ._verification import Verification


class HasShape(Protocol):
    """A pandas or Polars frame, a series, an array, a sparse matrix or a tensor."""

    @property
    def shape(self) -> tuple[int, ...]: ...


class DaskFrame(Protocol):
    def __dask_graph__(self) -> Any: ...


Data = HasShape | Sequence[Any] | Mapping[Any, Any]


class Explainer:
    """A model with its reference data, ready for any number of questions.

    Each of the program's commands is a method, and each of its options a keyword. A method takes a table or
    one instance, and returns :class:`Results`. For a Dask data frame it returns the lazy form of their
    `to_frame()`. An explainer pickles, and any number of threads may use it at a time.

    Parameters
    ----------
    model
        A fitted scikit-learn classifier or pipeline, an XGBoost or LightGBM estimator or booster, a PyTorch
        module, or the path of a model file. A plain function from rows to confidences is a black box.
        A pipeline that begins with a `CountVectorizer` or a `TfidfVectorizer` takes strings, and has
        `predict` and `counterfactual`, which finds the fewest words to remove.
    background
        The reference data, as the model takes it: usually the training data. It gives the features' ranges
        and kinds, and a fitted model is checked on it. Only a model file can do without.
    black_box
        Only run the model, and do not read it. Any classifier will then do, but nothing is proven.
    threshold
        Of two classes, predict the second where the confidence in it is above this.
    cuts
        The bands between these values of a regressor are its classes. Without them it has `predict`,
        `range`, `shap` and `lime`.
    **options
        `classes`, `columns`, `label`, `id`, `check_against`, `missing`, `integer`, `continuous`, `one_hot`,
        `schema`, `argmin`, `regressor`, `image` and `background_rows`, as in the program.

    Raises
    ------
    Error
        If a step cannot be read, or if the model as read differs from the model itself on a row.

    Examples
    --------
    >>> import explore, pandas as pd
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
    >>> model = DecisionTreeClassifier().fit(X, ["decline", "decline", "approve", "approve"])
    >>> found = explore.Explainer(model, X).counterfactual({"income": 25, "debt": 2.0})
    >>> found.to_records()[0]["counterfactuals"][0]["point"]
    [46.0, 2.0]
    """

    __module__ = "explore"  # A pickle names this.

    # A model of text has this in place of a subject.
    _text: TextSubject | None = None

    def __init__(
        self,
        model: object,
        background: Data | None = None,
        *,
        black_box: bool = False,
        **options: Unpack[kw.DataOptions],
    ) -> None:
        if takes_text(model):
            self._text = TextSubject.read(model, background, black_box, options)
        else:
            self._subject = read_subject(model, background, black_box, options)

    @property
    def features(self) -> list[str]:
        """The features' names, in the order of every list in an answer."""
        return list(self._text.vocabulary.terms if self._text else self._subject.names)

    @property
    def classes(self) -> list[str]:
        """The classes' names, in the order of the model's outputs."""
        return list(self._text.classes) if self._text else self._subject.study.classes()

    @overload
    def explain(self, data: DaskFrame, **options: Unpack[kw.ExplainOptions]) -> Any: ...
    @overload
    def explain(self, data: Data, **options: Unpack[kw.ExplainOptions]) -> Results: ...
    def explain(self, data: Any, **options: Unpack[kw.ExplainOptions]) -> Any:
        """How close each decision was, and what would change it.

        It runs `nearest`, `probabilities` and the `methods`: some of "counterfactual", "anchor", "shap" and
        "lime", or "none". It takes the options of all of these, and `report` and `svg` write pictures.
        """
        return self._ask("explain", data, options)

    @overload
    def predict(self, data: DaskFrame, **options: Unpack[kw.RunOptions]) -> Any: ...
    @overload
    def predict(self, data: Data, **options: Unpack[kw.RunOptions]) -> Results: ...
    def predict(self, data: Any, **options: Unpack[kw.RunOptions]) -> Any:
        """The class, the scores and the model's own confidence, or a regressor's value."""
        return self._ask("predict", data, options)

    @overload
    def probabilities(self, data: DaskFrame, **options: Unpack[kw.ProbabilityOptions]) -> Any: ...
    @overload
    def probabilities(self, data: Data, **options: Unpack[kw.ProbabilityOptions]) -> Results: ...
    def probabilities(self, data: Any, **options: Unpack[kw.ProbabilityOptions]) -> Any:
        """Each class's share of a neighbourhood of the instance. This is not the model's confidence.

        By default each number varies by a tenth of its range. Give one of `radius`, `relative`, `box`,
        `gaussian`, `ball` and `histogram` for another neighbourhood, as in `radius={...: 0.05, "age": 0}`.
        """
        return self._ask("probabilities", data, options)

    @overload
    def range(self, data: DaskFrame, **options: Unpack[kw.RangeOptions]) -> Any: ...
    @overload
    def range(self, data: Data, **options: Unpack[kw.RangeOptions]) -> Results: ...
    def range(self, data: Any, **options: Unpack[kw.RangeOptions]) -> Any:
        """The least and the greatest value in a neighbourhood, or the same of the confidence in the class.

        By default each number varies by a tenth of its range. Give `radius`, `relative` or `box` for another.
        """
        return self._ask("range", data, options)

    @overload
    def nearest(self, data: DaskFrame, **options: Unpack[kw.NearestOptions]) -> Any: ...
    @overload
    def nearest(self, data: Data, **options: Unpack[kw.NearestOptions]) -> Results: ...
    def nearest(self, data: Any, **options: Unpack[kw.NearestOptions]) -> Any:
        """The smallest change that reaches a boundary of the class, and the same for each feature alone.

        `fix`, `only_up`, `only_down`, `within` and `max_changes` limit the change. `norm`, `units` and
        `weights` say how it is measured.
        """
        return self._ask("nearest", data, options)

    @overload
    def boundaries(self, data: DaskFrame, **options: Unpack[kw.BoundaryOptions]) -> Any: ...
    @overload
    def boundaries(self, data: Data, **options: Unpack[kw.BoundaryOptions]) -> Results: ...
    def boundaries(self, data: Any, **options: Unpack[kw.BoundaryOptions]) -> Any:
        """The ways out of the class that really differ, nearest first. `count` is the most to list."""
        return self._ask("boundaries", data, options)

    @overload
    def interactions(self, data: DaskFrame, **options: Unpack[kw.InteractionOptions]) -> Any: ...
    @overload
    def interactions(self, data: Data, **options: Unpack[kw.InteractionOptions]) -> Results: ...
    def interactions(self, data: Any, **options: Unpack[kw.InteractionOptions]) -> Any:
        """For each pair of features, how much nearer the boundary is when both move."""
        return self._ask("interactions", data, options)

    @overload
    def counterfactual(self, data: DaskFrame, **options: Unpack[kw.CounterfactualOptions]) -> Any: ...
    @overload
    def counterfactual(self, data: Data, **options: Unpack[kw.CounterfactualOptions]) -> Results: ...
    def counterfactual(self, data: Any, **options: Unpack[kw.CounterfactualOptions]) -> Any:
        """The nearest instances that really have another class, or the proof that there is none.

        It takes the limits of `nearest`, and may switch categories. `count` asks for several, `target` for
        one class, and `least_confidence` and `near_background` for a safer or a more plausible one.
        `or_more` and `margin` ask for advice that holds further on, or if it is missed a little. `step`,
        `levels` and `require` limit the values that it may have.
        """
        return self._ask("counterfactual", data, options)

    @overload
    def anchor(self, data: DaskFrame, **options: Unpack[kw.AnchorOptions]) -> Any: ...
    @overload
    def anchor(self, data: Data, **options: Unpack[kw.AnchorOptions]) -> Results: ...
    def anchor(self, data: Any, **options: Unpack[kw.AnchorOptions]) -> Any:
        """A rule under which the class is proven to hold, throughout or with the given `precision`.

        With `for_data`, a rule of at most `conditions` features that covers many background rows.
        """
        return self._ask("anchor", data, options)

    @overload
    def shap(self, data: DaskFrame, **options: Unpack[kw.ShapOptions]) -> Any: ...
    @overload
    def shap(self, data: Data, **options: Unpack[kw.ShapOptions]) -> Results: ...
    def shap(self, data: Any, **options: Unpack[kw.ShapOptions]) -> Any:
        """Each feature's Shapley value against the background. `to_shap()` hands them to shap's plots.

        They explain the confidence, or with `output="score"` the score, of `of_class` or else of the
        predicted class.
        """
        return self._ask("shap", data, options)

    @overload
    def lime(self, data: DaskFrame, **options: Unpack[kw.LimeOptions]) -> Any: ...
    @overload
    def lime(self, data: Data, **options: Unpack[kw.LimeOptions]) -> Results: ...
    def lime(self, data: Any, **options: Unpack[kw.LimeOptions]) -> Any:
        """A linear fit near the instance, and how faithful it is."""
        return self._ask("lime", data, options)

    @overload
    def regions(self, data: DaskFrame, **options: Unpack[kw.RegionOptions]) -> Any: ...
    @overload
    def regions(self, data: Data, **options: Unpack[kw.RegionOptions]) -> Results: ...
    def regions(self, data: Any, **options: Unpack[kw.RegionOptions]) -> Any:
        """The number of linear regions in a neighbourhood, or with `polytopes` the regions themselves."""
        return self._ask("regions", data, options)

    @overload
    def audit(
        self, data: DaskFrame, *, compute: Literal[True], **options: Unpack[kw.AuditOptions]
    ) -> Audit: ...
    @overload
    def audit(self, data: DaskFrame, *, compute: bool = False, **options: Unpack[kw.AuditOptions]) -> Any: ...
    @overload
    def audit(self, data: Data, *, compute: bool = False, **options: Unpack[kw.AuditOptions]) -> Audit: ...
    def audit(self, data: Any, *, compute: bool = False, **options: Unpack[kw.AuditOptions]) -> Any:
        """A whole table: how fragile its decisions are, for whom, and why.

        `group` names the features or other columns to compare by, with cuts as in `{"age": [25, 65]}`. Rows
        outside the `favourable` class get reasons and recourse. `report` writes the page, and `output` a CSV
        file, which `resume` goes on with. For a Dask data frame it returns the lazy rows, unless `compute`
        asks for the whole audit now.

        Examples
        --------
        >>> import explore, pandas as pd
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
        >>> model = DecisionTreeClassifier().fit(X, ["decline", "decline", "approve", "approve"])
        >>> table = X.assign(sex=["f", "m", "m", "m"])
        >>> found = explore.Explainer(model, X).audit(table, group="sex", favourable="approve")
        >>> found.to_frame()["recourse:income"].tolist()[:2]
        [46.0, 46.0]
        >>> [(group["value"], group["class_counts"]) for group in found.summary["groups"]]
        [('f', [0, 1]), ('m', [2, 1])]
        """
        if self._text:
            raise refusal("audit")
        request = self._request("audit", options)
        if not is_dask_frame(data):
            return audit_in_memory(self._subject, data, request)
        from ._dask import audit_on_dask

        return audit_on_dask(self, data, request, compute)

    def serve(self, data: Data | None = None, **options: Unpack[kw.ServeOptions]) -> Server:
        """A live page on this machine: move the instance, and watch its explanations change.

        `data` has the rows to pick from, by default the background's. The page starts from the options of
        `explain`. `port` is on 127.0.0.1, and by default any that is free.

        Examples
        --------
        >>> import explore, pandas as pd
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
        >>> with explore.Explainer(DecisionTreeClassifier().fit(X, [0, 0, 1, 1]), X).serve() as server:
        ...     server.address.startswith("http://127.0.0.1:")
        True
        """
        if self._text:
            raise refusal("serve")
        request = self._request("serve", options)
        request.setdefault("title", f"Decisions of {self._subject.model_name}")
        if is_dask_frame(data):
            raise Error("the live page holds its rows in memory. Give a sample, such as data.head(2000).")
        if data is None and (self._subject.background is None or "rows" in request):
            raise Error("there are no rows to pick from. Give a table to serve.")
        rows = None if data is None else Instances.of(self._subject, data, request)
        table = cast(Table, self._subject.background) if rows is None else rows.table
        numbers, ids = ([], []) if rows is None else (rows.numbers, rows.ids)

        def page_on(port: int) -> _core.LivePage:
            with raising_warnings():
                return self._subject.study.live_page(request, table, rows is None, numbers, ids, port)

        return Server(page_on, request.get("port", 0))

    def evaluate(self, data: Data, **options: Unpack[kw.EvaluationOptions]) -> Summary:
        """The fidelity and robustness of EXPLORE, LIME and a ROLEX-style baseline over these rows."""
        if self._text:
            raise refusal("evaluate")
        request = self._request("evaluate", options)
        container, _ = container_of(data, "the data")
        if "rows" in request:
            container = container.take_rows(positions(request["rows"], len(container), "rows"))
        with raising_warnings():
            return Summary(*self._subject.study.evaluate(request, self._subject.table(container)))

    def verify(
        self,
        *,
        same_as: Explainer | kw.FilePath | None = None,
        strict: bool = False,
        **options: Unpack[kw.VerifyOptions],
    ) -> Verification:
        """A proof of one property of the whole model, or a witness against it.

        Give one of `ignores`, `increasing`, `decreasing`, `same_as` and `always`. `within` and `levels`
        narrow the domain. `same_as` is another explainer, which keeps its own decision rule, or the path of a
        model file, which gets this one's. With `strict`, any verdict but "proven" raises an Error.

        Examples
        --------
        >>> import explore, pandas as pd
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
        >>> explainer = explore.Explainer(DecisionTreeClassifier().fit(X, [0, 0, 1, 1]), X)
        >>> explainer.verify(increasing="income").verdict, explainer.verify(ignores="income").verdict
        ('proven', 'violated')
        """
        if self._text:
            raise refusal("verify")
        request = self._request("verify", options)
        study, model = None, None
        if isinstance(same_as, Explainer):
            if same_as._text:
                raise refusal("verify")
            study = same_as._subject.study
        elif isinstance(same_as, str | os.PathLike):
            model = read_file(same_as)
        elif same_as is not None:
            raise Error("`same_as` is no explainer or model file. Give explore.Explainer(other_model, X).")
        with raising_warnings():
            found = Verification(*self._subject.study.verify(request, study, model))
        if strict and found.verdict != "proven":
            raise Error(found.to_records()[0]["finding"])
        return found

    def inspect(
        self, *, write_schema: kw.FilePath | None = None, write_model: kw.FilePath | None = None
    ) -> Summary:
        """What was understood of the model and its data.

        `write_schema` writes a first schema to edit. `write_model` writes the model, with its pipeline,
        names, kinds and ranges, as a file that the program and C++ read. Neither replaces a file.
        """
        if self._text:
            raise refusal("inspect")
        study = self._subject.study
        paths = [
            os.path.abspath(checked_path(path)) for path in (write_schema, write_model) if path is not None
        ]
        for k, path in enumerate(paths):
            if os.path.lexists(path) or path in paths[:k]:
                raise Error(f"{path}: the file exists, or is named twice. Give the path of a new file.")
        with raising_warnings():
            if write_model is not None:
                save_text(write_model, interruptible(study.describe(self._subject.model).to_json))
            if write_schema is not None:
                save_text(write_schema, study.schema())
            return Summary(*study.inspect())

    def __repr__(self) -> str:
        return repr(self._text or self.inspect())

    def __getstate__(self) -> dict[str, Any]:
        return (self._text or self._subject).state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "vocabulary" in state:
            self._text = TextSubject.from_state(state)
        else:
            self._subject = Subject.from_state(state)

    def _request(self, command: str, options: Mapping[str, Any]) -> dict[str, Any]:
        request = self._subject.option_reader.read(options, kw.OPTIONS_OF[command], command)
        request.setdefault("one_hot", self._subject.options.get("one_hot", []))
        return request

    def _ask(self, command: str, data: Any, options: Mapping[str, Any]) -> Any:
        if self._text:
            return self._text.ask(command, data, options)
        request = self._request(command, options)
        if is_dask_frame(data):
            from ._dask import answer_lazily

            return answer_lazily(self, command, data, request)
        look = cast(kw.PictureOptions, {key: request[key] for key in kw.OF_PICTURES & request.keys()})
        files = {key: checked_path(request[key]) for key in ("report", "svg") if key in request}
        if look and not files:
            warn(f"`{min(look)}` has no effect without `svg` or `report`. Give it to save or figure.")
        for key, path in files.items():
            if not os.path.isdir(os.path.dirname(path) or "."):
                raise Error(f"`{key}`: there is no folder {os.path.dirname(path)!r}. Create it first.")
        results = self._answer(command, data, request)
        if "report" in files:
            results._save_report(files["report"], look)
        if "svg" in files:
            results._save_figure(files["svg"], look)
        return results

    def _answer(self, command: str, data: Any, request: dict[str, Any]) -> Results:
        rows = Instances.of(self._subject, data, request)
        table = rows.table
        origin = Origin(
            self._subject,
            command,
            has_index_as_id=bool(rows.ids),
            data=rows.container.copy() if command in ("counterfactual", "explain") else None,
            example=self._example(command, self._subject.example_row(table.names), request)
            if len(table) == 0
            else None,
        )
        progress = ProgressBar(command, len(table), request.get("progress"))
        with raising_warnings(), closing(progress):
            answers = self._subject.study.answers(command, request, table, rows.numbers, rows.ids, progress)
        return Results(answers, origin, rows.index)

    def _example(self, command: str, row: Table | None, request: dict[str, Any]) -> _core.Answers | None:
        """Any answer shows the columns, however little work it is given. This also checks the request."""
        if row is None:
            return None
        with raising_warnings():
            return self._subject.study.answers(command, {**request, "cell_limit": 1}, row, [], [], None)
