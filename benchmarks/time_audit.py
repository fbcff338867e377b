"""Prints the tables of docs/performance.md on the audit of a whole file."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from real_size import subjects_in
from timing import (
    BenchmarkError,
    Subject,
    children_cpu_seconds,
    peak_kilobytes,
    print_header,
    print_row,
    run,
    two_digits,
)

OPTIONS = ["--group=sex,race", "--fix=sex,race", "--favourable=1"]
RELEASE_ROWS = 400
ROWS_OF_EACH_MODEL = 20


def audit(program: Path, model: Path, data: Path, *options: str | Path) -> tuple[float, float, list[str]]:
    """On all threads, with both files. Gives the CPU time, that on the clock, and the cells of the sizes."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "audit.html"
        files: list[str | Path] = ["--output", Path(folder) / "audit.csv", "--report", page]
        cpu_start, wall_start, peak = children_cpu_seconds(), time.monotonic(), 0
        command = [program, "audit", model, "--data", data, *OPTIONS, *options, *files]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, peak_kilobytes(process.pid))
                time.sleep(0.01)
        if process.returncode != 0:
            raise BenchmarkError(f"the audit of {data} ended with status {process.returncode}.")
        sizes = [f"{peak / 1e3:.0f} MB", f"{page.stat().st_size / 1e6:.1f} MB"]
        return children_cpu_seconds() - cpu_start, time.monotonic() - wall_start, sizes


def long_files(program: Path, release: Path, subject: Subject) -> None:
    test, train = subject.table("test"), subject.table("train")
    tables: list[str | Path] = ["--data", test, "--background", train]
    before = run(release, "explain", subject.model, *tables, f"--rows=0-{RELEASE_ROWS - 1}")
    print_header("Run", "Rows", "CPU time", "On the clock", "Of 1.0's CPU time", "Peak memory", "Page")

    def report(title: str, rows: int, cpu_seconds: float, wall_seconds: float, sizes: list[str]) -> None:
        times = (f"{seconds:.0f} s" for seconds in (cpu_seconds, wall_seconds))
        print_row(title, f"{rows:,}", *times, two_digits(cpu_seconds / before.cpu_seconds), *sizes)

    report("`explain` of release 1.0", RELEASE_ROWS, before.cpu_seconds, before.wall_seconds, ["", ""])
    header, *lines = test.read_text().splitlines(keepends=True)
    report("`audit`", len(lines), *audit(program, subject.model, test, "--background", train))
    report("The same, as its own background", len(lines), *audit(program, subject.model, test))
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as tenfold:
        tenfold.writelines([header, *lines * 10])
        tenfold.flush()
        found = audit(program, subject.model, Path(tenfold.name), "--background", train)
        report("`audit` of the rows ten times", 10 * len(lines), *found)


def each_model(program: Path, field: Path) -> None:
    print_header("Model", "A row", "With `--methods counterfactual`")
    for subject in subjects_in(field):
        question = [*subject.arguments(f"0-{ROWS_OF_EACH_MODEL - 1}"), "--favourable=1"]
        runs = [run(program, "audit", *question, *more) for more in ([], ["--methods=counterfactual"])]
        print_row(
            f"`{subject.model.stem}`", *(f"{two_digits(r.cpu_seconds / ROWS_OF_EACH_MODEL)} s" for r in runs)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "release", "field"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    program = given.program.resolve()
    long_files(program, given.release.resolve(), Subject.beside_its_data(given.field / "adult_xgboost.json"))
    print()
    each_model(program, given.field)


if __name__ == "__main__":
    main()
