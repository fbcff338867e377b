"""Prints a table of docs/performance.md that times the program as a whole. scripts/benchmark runs it."""

import argparse
import itertools
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

from timing import (
    BenchmarkError,
    Record,
    Run,
    Subject,
    children_cpu_seconds,
    peak_kilobytes,
    print_header,
    print_row,
    run,
    two_digits,
)

ROOT = Path(__file__).resolve().parent.parent
MODELS = ROOT / "benchmarks" / "models"

TIME_LIMIT = 10  # Seconds on the clock for one measure of one row: the program's default.
NEAR_THE_LIMIT = 0.95 * TIME_LIMIT  # A measure may stop a little early, to finish in time.

ENSEMBLES = (  # Title, file, data set.
    ("scikit-learn tree", "sklearn_tree.onnx", "fetal"),
    ("scikit-learn forest, 3 classes", "sklearn_forest.onnx", "fetal"),
    ("scikit-learn forest, 2 classes", "sklearn_forest_binary.onnx", "compas"),
    ("scikit-learn boosting", "sklearn_boosting_binary.onnx", "fetal"),
    ("LightGBM", "lightgbm_binary.onnx", "fetal"),
    ("XGBoost, 6 classes", "xgboost_multiclass.onnx", "prosper"),
)
ENSEMBLE_ROWS = 100
# Few where a row may take the whole time limit, so that the table takes under four minutes.
CREDIT_ROWS = {"nearest": 100, "probabilities": 5}
SIMULATED_ROWS = {"nearest": 12, "probabilities": 3}
STREAMED_ROWS = (100_000, 1_000_000)


def run_rows(program: Path, measure: str, subject: Subject, rows: int) -> list[Run]:
    """One run for each of the first test rows."""
    return [run(program, measure, *subject.arguments(str(row))) for row in range(rows)]


def median_and_worst(runs: Sequence[Run]) -> list[str]:
    milliseconds = [1000 * one.cpu_seconds for one in runs]
    return [f"{two_digits(value)} ms" for value in (median(milliseconds), max(milliseconds))]


def ensembles(program: Path, data: Path, most_rows: int) -> None:
    rows = min(ENSEMBLE_ROWS, most_rows)
    times = ("`nearest`, median", "Worst", "`probabilities`, median", "Worst")
    print_header("Model", "Data", "Trees", "Leaves", "Rows with both `exact`", *times)
    for title, file, name in ENSEMBLES:
        subject = Subject(MODELS / file, data, name)
        model = run(program, "inspect", subject.model).answer
        nearest = run_rows(program, "nearest", subject, rows)
        probabilities = run_rows(program, "probabilities", subject, rows)
        exact = sum(
            first.exact and second.exact for first, second in zip(nearest, probabilities, strict=True)
        )
        cells = median_and_worst(nearest) + median_and_worst(probabilities)
        print_row(title, f"`{name}`", model["trees"], f"{model['leaves']:,}", f"{exact} of {rows}", *cells)


def describe_distances(answers: Sequence[Record]) -> str:
    """How far the unproven answers of `nearest` are from a proof."""
    shares = [answer["lower_bound"] / answer["distance"] for answer in answers if answer["distance"]]
    parts = []
    if shares:
        parts.append(
            f"The lower bound is {median(shares):.0%} of the best distance at the median, "
            f"and {min(shares):.0%} at worst"
        )
    if not_found := sum(answer["distance"] is None for answer in answers):
        parts.append(f"No boundary found in {not_found}")
    return ". ".join(parts)


def describe_probabilities(answers: Sequence[Record]) -> str:
    """How much the inexact answers of `probabilities` say. A row's width is that of its widest class."""
    if not answers:
        return ""
    widths = [
        max(high - low for low, high in zip(answer["lower"], answer["upper"], strict=True))
        for answer in answers
    ]
    error = max(math.inf if answer["error"] is None else answer["error"] for answer in answers)
    return (
        f"Bounds {median(widths):.2f} wide at the median, and {max(widths):.2f} at worst. "
        f"Reported errors up to {error:.1g}"
    )


def seconds_or_limit(seconds: float) -> str:
    return "The limit" if math.isinf(seconds) else f"{two_digits(seconds)} s"


def large(program: Path, data: Path, simulated: Path, most_rows: int) -> None:
    cases = [("Credit", Subject(MODELS / "xgboost_300_trees.json", data, "credit"), CREDIT_ROWS)]
    simulation = Subject(simulated / "simulated.json", simulated, "simulated")
    if simulation.model.exists():
        cases.append(("Simulated", simulation, SIMULATED_ROWS))
    else:
        cure = f"python3 benchmarks/simulate_credit.py {simulated}"
        print(f"Leaving out {simulation.model}, which is missing. `{cure}` writes it.", file=sys.stderr)

    print_header("Model", "Measure", "Rows", "`exact`", "Median time", "Worst time", "The other rows")
    for name, subject, counts in cases:
        features = run(program, "inspect", subject.model).answer["features"]
        for measure, describe in (("nearest", describe_distances), ("probabilities", describe_probabilities)):
            runs = run_rows(program, measure, subject, min(counts[measure], most_rows))
            others = [one.answer for one in runs if not one.exact]
            seconds = [
                one.cpu_seconds if one.exact or one.wall_seconds < NEAR_THE_LIMIT else math.inf
                for one in runs
            ]
            print_row(
                f"{name}, {len(features)} features",
                f"`{measure}`",
                len(runs),
                len(runs) - len(others),
                seconds_or_limit(median(seconds)),
                seconds_or_limit(max(seconds)),
                describe(others),
            )


def stream(program: Path, file: Path, rows: int) -> tuple[float, int]:
    """The CPU seconds and the peak kilobytes of `predict` on a file."""
    command = [str(program), "predict", str(ROOT / "examples/models/fetal.json"), f"--data={file}", "--csv"]
    start = children_cpu_seconds()
    lines = peak = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        while block := process.stdout.read(1 << 16):
            lines += block.count(b"\n")
            peak = max(peak, peak_kilobytes(process.pid))
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    if lines != 1 + rows:
        raise BenchmarkError(f"predict printed {lines} lines for a header and {rows} rows.")
    return children_cpu_seconds() - start, peak


def streamed(program: Path, data: Path, counts: Iterable[int]) -> None:
    source = data / "fetal_test.csv"
    lines = [line + "\n" for line in source.read_text().splitlines() if line]
    if len(lines) < 2:
        raise BenchmarkError(f"{source} has no rows.")
    print_header("Rows", "Time", "Peak memory of the process")
    for rows in counts:
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
            file.write(lines[0])
            file.writelines(itertools.islice(itertools.cycle(lines[1:]), rows))
            file.flush()
            seconds, peak = stream(program, Path(file.name), rows)
        memory = f"{peak / 1024:.0f} MB" if peak else "Too brief to measure"
        print_row(f"{rows:,}", f"{two_digits(seconds)} s", memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("ensembles", "large", "rows"))
    parser.add_argument("program", type=Path, help="the built explore")
    parser.add_argument("data", type=Path, help="the folder of NAME_train.csv and NAME_test.csv")
    parser.add_argument(
        "--simulated", type=Path, default=ROOT / "build/simulated", help="the folder of simulate_credit.py"
    )
    parser.add_argument("--most-rows", type=int, default=sys.maxsize, help="cap every count, for a trial")
    options = parser.parse_args()
    if options.most_rows < 1:
        parser.error(f"--most-rows is {options.most_rows}. Give 1 or more.")

    program = options.program.resolve()
    try:
        if options.table == "ensembles":
            ensembles(program, options.data, options.most_rows)
        elif options.table == "large":
            large(program, options.data, options.simulated, options.most_rows)
        else:
            streamed(program, options.data, sorted({min(rows, options.most_rows) for rows in STREAMED_ROWS}))
    except subprocess.CalledProcessError as fault:
        sys.exit(f"`{' '.join(map(str, fault.cmd))}` ended with status {fault.returncode}.")
    except (BenchmarkError, OSError) as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()
