"""Prints a table of docs/performance.md on models of real size. scripts/benchmark runs it."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from timing import BenchmarkError, Run, Subject, peak_kilobytes, print_header, print_row, run, two_digits

ROWS = 3  # Release 1.0 takes up to half a minute for each.
SEARCHED_ROWS = 10
SEARCH_LIMIT = "--time-limit=3"
CONTINUOUS = "--continuous=all"  # As release 1.0 reads these tables.
WHOLE = "--integer=auto"

# Title, model, background, instances, and how many of those.
LARGE = (
    ("A default forest on 30,000 rows", "forest.onnx", "table_1000", "table_test", 1),
    ("3,000 boosted trees", "boosted.json", "table_1000", "table_test", 1),
    ("A 100-512-512-256-2 network", "network.json", "network_train", "network_test", 1),
    ("100 trees, 1,000 background rows", "small.json", "table_1000", "table_test", 1),
    ("The same, 500,000 background rows", "small.json", "table_500000", "table_test", 1),
)
LONG_BATCHES = (10_000, 100_000)


def subjects_in(folder: Path) -> list[Subject]:
    models = sorted([*folder.glob("*_*.json"), *folder.glob("*_*.onnx")])
    if not models:
        raise BenchmarkError(f"{folder} holds no model named NAME_KIND.json or NAME_KIND.onnx.")
    return [Subject.beside_its_data(model) for model in models]


def for_a_row(one: Run) -> str:
    return f"{two_digits(one.cpu_seconds / len(one.answers))} s"


def against_release(command: str, program: Path, release: Path, folder: Path) -> None:
    print_header("Model", "A row", "Release 1.0", "Ratio", "Greatest `error`", "With whole numbers")
    ratios = []
    for subject in subjects_in(folder):
        question = [command, *subject.arguments(f"0-{ROWS - 1}")]
        ours, whole = (run(program, *question, kinds) for kinds in (CONTINUOUS, WHOLE))
        theirs = run(release, *question)
        ratios.append(theirs.cpu_seconds / ours.cpu_seconds)
        error = max(answer["error"] for answer in ours.answers)
        cells = [
            for_a_row(ours),
            for_a_row(theirs),
            two_digits(ratios[-1]),
            two_digits(error),
            for_a_row(whole),
        ]
        print_row(f"`{subject.model.stem}`", *cells)
    print_row("Median", "", "", two_digits(median(ratios)), "", "")


def nearest(program: Path, release: Path, folder: Path) -> None:
    print_header("Model", "Proven", "A row", "Release 1.0: proven", "A row", "Whole numbers: proven", "A row")
    for subject in subjects_in(folder):
        question = ["nearest", *subject.arguments(f"0-{SEARCHED_ROWS - 1}"), SEARCH_LIMIT]
        cells: list[object] = []
        for one in (
            run(program, *question, CONTINUOUS),
            run(release, *question),
            run(program, *question, WHOLE),
        ):
            cells += [sum(answer["status"] in ("exact", "none") for answer in one.answers), for_a_row(one)]
        print_row(f"`{subject.model.stem}`", *cells)


def batch(program: Path, folder: Path) -> None:
    print_header("Batch", "One thread", "Two", "Ratio")
    for command, model, rows in (
        ("explain", "adult_xgboost.json", 60),
        ("probabilities", "spam_network.onnx", 100),
    ):
        question = [command, *Subject.beside_its_data(folder / model).arguments(f"0-{rows - 1}")[:-1]]
        pairs = [[run(program, *question, f"--threads={n}").wall_seconds for n in (1, 2)] for _ in range(3)]
        one, two = (median(seconds) for seconds in zip(*pairs, strict=True))
        title = f"`{command}`, {rows} rows of `{Path(model).stem}`"
        print_row(title, f"{two_digits(one)} s", f"{two_digits(two)} s", f"{one / two:.2f}")


def time_and_memory(command: list[str | Path]) -> list[str]:
    start, peak = time.monotonic(), 0
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
    ):
        while process.poll() is None:
            peak = max(peak, peak_kilobytes(process.pid))
            time.sleep(0.01)
    if process.returncode != 0:
        raise BenchmarkError(f"`{' '.join(map(str, command))}` ended with status {process.returncode}.")
    return [f"{two_digits(time.monotonic() - start)} s", f"{peak / 1024:,.0f} MB"]


def tenfold(program: Path, folder: Path) -> None:
    def measure(command: str, model: str, background: str, instances: str, rows: int) -> list[str]:
        tables = [f"--background={folder / background}.csv", f"--data={folder / instances}.csv"]
        options = [f"--rows=0-{rows - 1}", "--threads=1", "--json"]
        return time_and_memory([program, *command.split(), folder / model, *tables, *options])

    print_header("Job", "Time", "Peak memory")
    for title, model, background, instances, rows in LARGE:
        print_row(
            f"`explain`: {title[0].lower()}{title[1:]}",
            *measure("explain", model, background, instances, rows),
        )
    for rows in LONG_BATCHES:
        cells = measure("shap --output=score", "small.json", "table_1000", "table_100000", rows)
        print_row(f"Exact `shap`: 100 trees, {rows:,} rows", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("explain", "probabilities", "nearest", "batch", "tenfold"))
    parser.add_argument("program", type=Path, help="the built explore")
    parser.add_argument(
        "folder", type=Path, help="of the models and their data; for tenfold, of simulate_large.py"
    )
    parser.add_argument("--release", type=Path, help="the program as built from release 1.0")
    options = parser.parse_args()
    program = options.program.resolve()
    try:
        if options.table == "batch":
            batch(program, options.folder)
        elif options.table == "tenfold":
            tenfold(program, options.folder)
        elif options.release is None:
            parser.error(f"{options.table} needs --release.")
        elif options.table == "nearest":
            nearest(program, options.release.resolve(), options.folder)
        else:
            against_release(options.table, program, options.release.resolve(), options.folder)
    except (BenchmarkError, OSError) as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()
