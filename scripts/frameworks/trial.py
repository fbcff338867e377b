"""Runs the program on one exported model, and judges its answers by the framework's."""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from awkward_tables import Table
from bounds import BoundsTrial
from subject import Answers, Subject, from_runtime
from verdicts import Finding, Run, Verdict, differing, lacks_class

THRESHOLD = 0.3
COUNTERFACTUAL_ROWS = 4
# Warnings that every model of a kind gets, and that so excuse no difference.
ROUTINE_WARNINGS = ("--integer", "nearest knot", "Platt", "raw score")


class Trial:
    def __init__(self, program: Path, subject: Subject, table: Table) -> None:
        self.program = program
        self.subject = subject
        self.table = table

    def judge(self) -> None:
        """Raises a Finding unless all agree."""
        theirs = self.subject.answer(self.table.probes)
        self.compare_predictions(theirs)
        self.compare_on_thresholds()
        self.replay_counterfactuals(None)
        BoundsTrial(self.run, self.subject.answer, self.table.probes).judge()
        if self.table.classes == 2 and theirs.confidence is not None:
            run = self.run("predict", self.table.probes, f"--threshold={THRESHOLD}")
            if differing(run.answers, theirs, THRESHOLD).any():
                raise run.difference("a threshold gives other classes")
            self.replay_counterfactuals(THRESHOLD)

    def run(self, command: str, rows: pd.DataFrame, *options: str) -> Run:
        data = self.subject.file.with_name("data.csv")
        rows.astype({name: float for name in rows.select_dtypes("float32")}).to_csv(data, index=False)
        line = [str(self.program), command, str(self.subject.file), f"--data={data}", "--json"]
        done = subprocess.run([*line, *self.subject.options, *options], capture_output=True, text=True)
        messages = done.stderr.replace(f"{data.parent}/", "").splitlines()
        if done.returncode != 0:
            crashed = done.returncode < 0 or not messages
            raise Finding(Verdict.SILENT if crashed else Verdict.REFUSED, (messages or ["it crashed"])[-1])
        warnings = [text for text in messages if not any(words in text for words in ROUTINE_WARNINGS)]
        return Run([json.loads(record) for record in done.stdout.splitlines()], warnings)

    def differs_from_file(self, ours: Answers, rows: pd.DataFrame) -> Any:
        if self.subject.file.suffix != ".onnx":
            return np.ones(len(rows), dtype=bool)
        own = from_runtime(self.subject.file, rows)
        return differing(ours, own if ours.values is not None else Answers(own.classes, own.confidence))

    def compare_predictions(self, theirs: Answers) -> None:
        rows = self.table.probes
        run = self.run("predict", rows)
        if len(run.records) != len(rows):
            raise run.difference(f"{len(run.records)} answers for {len(rows)} rows")
        wrong = differing(run.answers, theirs)
        if not wrong.any():
            return
        detail = f"{wrong.sum()} predictions differ, first in row {wrong.argmax()}"
        if (wrong & self.differs_from_file(run.answers, rows)).any():
            raise run.difference(detail)
        self.check_against(theirs, run, detail)

    def check_against(self, theirs: Answers, plain: Run, detail: str) -> None:
        """The file is read rightly, but is not the model. Only the user's own answers can show that."""
        if theirs.values is not None:
            own = theirs.values
        elif self.table.classes == 2 and theirs.confidence is not None:
            own = theirs.confidence[:, 1]
        elif (theirs.classes != plain.answers.classes).any():
            labels = {record["class"]: record["label"] for record in plain.records}
            own = [labels.get(index, index) for index in theirs.classes]
        else:
            raise Finding(Verdict.UNCHECKED, detail)
        names = ",".join(self.table.probes.columns)
        run = self.run(
            "predict", self.table.probes.assign(own=own), "--check-against=own", f"--columns={names}"
        )
        reported = len(run.warnings) > len(plain.warnings)
        raise Finding(Verdict.UNFAITHFUL if reported else Verdict.SILENT, detail)

    def compare_on_thresholds(self) -> None:
        """ONNX rounds thresholds to float32, so there the file's own answer counts as right too."""
        edges = np.unique([edge for edge in self.subject.thresholds if abs(edge) < 1e30])
        if len(edges) == 0:
            return
        edges = edges.astype("float32" if self.subject.file.suffix == ".onnx" else "float64")
        far = np.full_like(edges, np.inf)
        values = np.concatenate([edges, np.nextafter(edges, far), np.nextafter(edges, -far)])
        probes = self.table.probes
        rows = probes.iloc[np.arange(len(values)) % len(probes)].reset_index(drop=True)
        rows = pd.concat([rows.assign(**{name: values}) for name in probes.select_dtypes("float32")])
        run = self.run("predict", rows)
        wrong = differing(run.answers, self.subject.answer(rows))
        if wrong.any() and (wrong & self.differs_from_file(run.answers, rows)).any():
            raise run.difference(
                f"{wrong.sum()} predictions on thresholds differ, first in row {wrong.argmax()}"
            )

    def replay_counterfactuals(self, threshold: float | None) -> None:
        options = [f"--rows=0-{COUNTERFACTUAL_ROWS - 1}", "--time-limit=2", "--threads=1"]
        if threshold is not None:
            options.append(f"--threshold={threshold}")
        run = self.run("counterfactual", self.table.probes, *options)
        found = [item for record in run.records for item in record["counterfactuals"]]
        if not found:
            return
        rows = self.typed_back([item["point"] for item in found])
        wrong = lacks_class(
            self.subject.answer(rows), np.array([item["to_class"] for item in found]), threshold
        )
        if wrong.any():
            raise run.difference(f"the counterfactual {found[wrong.argmax()]['point']} lacks its class")

    def typed_back(self, points: list[list[Any]]) -> pd.DataFrame:
        """As a user would enter them. A whole column is not rounded, which would hide a fraction."""
        columns = {}
        for name, cells in zip(self.table.probes, zip(*points, strict=False), strict=False):
            known = self.table.train[name]
            if name in self.table.categories:
                levels = {str(level): level for level in known.unique()}
                absent = levels.get("None", np.nan) if known.isna().any() else np.nan
                values = [absent if cell is None else levels.get(str(cell), cell) for cell in cells]
                columns[name] = pd.Series(values, dtype=known.dtype)
            else:
                columns[name] = pd.Series([np.nan if cell is None else float(cell) for cell in cells])
        return pd.DataFrame(columns)
