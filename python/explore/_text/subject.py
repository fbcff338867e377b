"""A text model, read once, and the questions that it answers."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from .. import _core
from .._arrival import Arrival
from .._cells import text_of
from .._containers import Container
from .._errors import Error, warn
from .._keywords import OF_THE_DATA, OPTIONS_OF
from .._model_file import parse
from .._options import OptionReader, positions
from .._progress import ProgressBar
from .._readers import final_step
from .._running import interruptible
from .._tables import listed
from .reading import read_pipeline
from .results import TextAnswer, TextResults
from .rows import TextRows
from .vocabulary import Vocabulary

# Each is run on the whole vocabulary, so the check on arrival takes no more, spread over the background.
CHECKED_TEXTS = 500

OF_A_TEXT_MODEL = {"threshold", "classes", "background_rows"}
OF_A_RUN = {"rows", "time_limit", "cell_limit", "threads", "work", "progress"}
OF_A_TEXT_COMMAND = {"predict": OF_A_RUN, "counterfactual": OF_A_RUN | {"target", "fix", "max_changes"}}


def refusal(command: str) -> Error:
    return Error(f"`{command}` is not for text. A text model has `predict` and `counterfactual`.")


def only(allowed: set[str], options: dict[str, Any]) -> dict[str, Any]:
    for key, value in options.items():
        if key not in allowed and value is not False:
            raise Error(
                f"`{key}` is not for text. Leave it out; the options are {', '.join(sorted(allowed))}."
            )
    return options


@dataclass
class TextSubject:
    """All that an answer depends on. A pickle holds it as plain values, and the model as its file."""

    vocabulary: Vocabulary
    source: _core.Model | str
    classes: list[str]
    threshold: float | None

    @staticmethod
    def read(pipeline: Any, background: Any, black_box: bool, keywords: Mapping[str, Any]) -> TextSubject:
        options = only(OF_A_TEXT_MODEL, OptionReader([]).read(keywords, OF_THE_DATA, "Explainer"))
        if black_box:
            raise Error("`black_box` is not for text. Leave it out, and the pipeline is read.")
        rows = TextRows.of([] if background is None else background, "the background")
        picked = positions(options.get("background_rows", slice(None)), len(rows), "background_rows")
        if not picked:
            raise Error("the background has no texts. Give the training texts, or a sample of them.")
        checked = picked[:: -(-len(picked) // CHECKED_TEXTS)]
        vocabulary, model = read_pipeline(pipeline, rows.take_rows(checked).texts)
        own_classes = [text_of(name) for name in getattr(final_step(pipeline), "classes_", model.classes())]
        classes = options.get("classes", own_classes)
        if len(classes) != len(own_classes) or len(set(classes)) < len(classes):
            raise Error(f"`classes` is {listed(classes)}. Give {len(own_classes)} different names.")
        subject = TextSubject(vocabulary, model, classes, options.get("threshold"))
        ours = np.array([subject._predict(rows.texts[row]).found["confidence"] for row in checked])
        cure = "Use a pipeline of a vectorizer and a linear model, trees or a network."
        Arrival(pipeline, cast(Container, rows), checked, ours, cure).check(options, [])
        return subject

    @cached_property
    def model(self) -> _core.Model:
        return parse(self.source) if isinstance(self.source, str) else self.source

    def ask(self, command: str, data: Any, keywords: Mapping[str, Any]) -> TextResults:
        if command not in OF_A_TEXT_COMMAND:
            raise refusal(command)
        request = only(
            OF_A_TEXT_COMMAND[command], OptionReader([]).read(keywords, OPTIONS_OF[command], command)
        )
        if request.get("threads", 1) > 1:
            warn("`threads` has no effect on text, which is searched on one.")
        if "target" in request:
            request["target"] = self._class_named(request["target"])
        fixed = {token.word for given in request.get("fix", []) for token in self.vocabulary.tokens(given)}
        rows = TextRows.of(data, "the data")
        if "rows" in request:
            rows = rows.take_rows(positions(request["rows"], len(rows), "rows"))
        answers = []
        with closing(ProgressBar(command, len(rows), request.get("progress"))) as progress:
            for text in rows.texts:
                answers.append(
                    self._predict(text) if command == "predict" else self._search(text, fixed, request)
                )
                progress(len(answers))
        return TextResults(command, request, self.classes, rows, answers)

    def state(self) -> dict[str, Any]:
        """It names no class of this package or of the model's framework, and holds no text."""
        return {
            "version": 1,
            "vocabulary": asdict(self.vocabulary),
            "model": self.source if isinstance(self.source, str) else interruptible(self.source.to_json),
            "classes": self.classes,
            "threshold": self.threshold,
        }

    @staticmethod
    def from_state(state: dict[str, Any]) -> TextSubject:
        if state["version"] != 1:
            raise Error(f"the pickle has version {state['version']}. Use a later release of explore.")
        return TextSubject(
            Vocabulary(**state["vocabulary"]), state["model"], state["classes"], state["threshold"]
        )

    def __repr__(self) -> str:
        return f"A text model of {len(self.vocabulary.terms):,} terms. Its classes: {listed(self.classes)}."

    def _class_named(self, name: str) -> int:
        """A number that is no class's name is a position."""
        if name in self.classes:
            return self.classes.index(name)
        if name.isdecimal() and int(name) < len(self.classes):
            return int(name)
        raise Error(f"`target` is {name!r}, which is no class. Give one of {listed(self.classes)}.")

    def _decision(self) -> dict[str, Any]:
        return {} if self.threshold is None else {"threshold": self.threshold}

    def _predict(self, text: str) -> TextAnswer:
        _, counted = self.vocabulary.counted(self.vocabulary.tokens(text))
        return TextAnswer(_core.predict_text(self.model, counted, self._decision()))

    def _search(self, text: str, fixed: set[str], request: dict[str, Any]) -> TextAnswer:
        tokens = self.vocabulary.tokens(text)
        words, counted = self.vocabulary.counted(tokens)
        stay = [number for number, word in enumerate(words) if word in fixed]
        found = _core.fewest_words(self.model, counted, {**request, **self._decision(), "fixed": stay})
        if "removed" not in found:
            return TextAnswer(found)
        removed = [words[number] for number in found["removed"]]
        is_removed = set(removed)
        cuts = [token for token in tokens if token.word in is_removed]
        return TextAnswer(found, removed, cuts, self.vocabulary.shortened(text, tokens, is_removed))
