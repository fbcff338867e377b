"""What the benchmarks that time the program share: running it, and printing a table."""

import json
import math
import resource
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

Record = dict[str, Any]


class BenchmarkError(Exception):
    """A table cannot be measured."""


class Subject(NamedTuple):
    """A model, whose data is NAME_train.csv and NAME_test.csv in `folder`."""

    model: Path
    folder: Path
    name: str

    @staticmethod
    def beside_its_data(model: Path) -> "Subject":
        """For a model file NAME_KIND.*."""
        return Subject(model, model.parent, model.stem.rpartition("_")[0])

    def table(self, part: str) -> Path:
        return self.folder / f"{self.name}_{part}.csv"

    def arguments(self, rows: str) -> list[str | Path]:
        """For some of the test rows, on one thread."""
        tables: list[str | Path] = ["--data", self.table("test"), "--background", self.table("train")]
        return [self.model, *tables, f"--rows={rows}", "--threads=1"]


class Run(NamedTuple):
    answers: list[Record]
    cpu_seconds: float
    wall_seconds: float

    @property
    def answer(self) -> Record:
        return self.answers[0]

    @property
    def exact(self) -> bool:
        return bool(self.answer["status"] == "exact")


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(program: Path, *arguments: str | Path) -> Run:
    """Runs a command that answers with a line of JSON for each row. Its warnings are shown if it fails."""
    cpu_start, wall_start = children_cpu_seconds(), time.monotonic()
    done = subprocess.run([program, *arguments, "--json"], capture_output=True, text=True, check=False)
    cpu_seconds, wall_seconds = children_cpu_seconds() - cpu_start, time.monotonic() - wall_start
    if done.returncode != 0:
        raise BenchmarkError(f"{program} ended with status {done.returncode}: {done.stderr}")
    return Run([json.loads(line) for line in done.stdout.splitlines()], cpu_seconds, wall_seconds)


def print_row(*cells: object) -> None:
    print("|" + "".join(f" {cell} |" if cell != "" else " |" for cell in cells), flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|" + "---|" * len(titles), flush=True)


def two_digits(value: float) -> str:
    """Two significant digits, and never an exponent."""
    if value == 0:
        return "0"
    rounded = float(f"{value:.2g}")
    return f"{rounded:.{max(0, 1 - math.floor(math.log10(rounded)))}f}"


def peak_kilobytes(process: int) -> int:
    """The most resident memory of a running process so far, or 0 once it has ended. Needs Linux.

    ru_maxrss will not do: a child's starts at the size of this interpreter, which is larger than the program.
    """
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1])
    return 0
