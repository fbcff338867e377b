"""Prints the tables of docs/performance.md on whole-model questions, recourse and anchors for the data."""

import argparse
from pathlib import Path
from statistics import median

from real_size import subjects_in
from timing import Record, Run, Subject, print_header, print_row, run, two_digits

# By data set: the feature to ignore, and the one to raise.
FEATURES = {"adult": ("sex", "capital_gain"), "cards": ("sex", "limit_bal")}
# Options, and how many rows.
RECOURSE = (
    ("", 100),
    ("--or-more --max-changes 2", 100),
    ("--margin 0.01 --max-changes 2", 20),
    ("--or-more", 20),
    ("--margin 0.01", 20),
)
ANCHORED_ROWS = 30
CREDIT_MODEL = Path(__file__).parent / "models" / "xgboost_300_trees.json"


def row_by_row(program: Path, command: str, subject: Subject, rows: int, *options: str) -> list[Run]:
    return [run(program, command, *subject.arguments(str(row)), *options) for row in range(rows)]


def times_of(runs: list[Run]) -> list[str]:
    """The median and the longest."""
    seconds = [one.cpu_seconds for one in runs]
    return [f"{two_digits(median(seconds))} s", f"{two_digits(max(seconds))} s"]


def effect_of(answer: Record) -> str:
    effect, bound = answer["effect"], answer["effect_bound"]
    return f"{effect:.3g}" if effect == bound else f"{effect:.3g} to {bound:.3g}"


def properties(program: Path, field: Path) -> None:
    print_header("Model", "Property", "Failing rows", "Effect", "Time", "With `--time-limit 0.5`")
    for subject in subjects_in(field):
        for kind, feature in zip(("ignores", "increasing"), FEATURES.get(subject.name, ()), strict=False):
            question = [f"--background={subject.table('train')}", f"--{kind}={feature}", "--threads=1"]
            found = run(program, "verify", subject.model, *question)
            hurried = run(program, "verify", subject.model, *question, "--time-limit=0.5")
            witness = "A real row" if hurried.answer["distance_from_data"] == 0 else hurried.answer["verdict"]
            print_row(
                f"`{subject.model.stem}`",
                f"`--{kind} {feature}`",
                found.answer["rows"],
                effect_of(found.answer),
                f"{two_digits(found.cpu_seconds)} s",
                f"{witness} in {two_digits(hurried.cpu_seconds)} s",
            )


def recourse(program: Path, field: Path, data: Path) -> None:
    print_header("Model", "Options", "Proven", "Hold further on", "Median", "Slowest")
    for subject in (
        Subject.beside_its_data(field / "adult_xgboost.json"),
        Subject(CREDIT_MODEL, data, "credit"),
    ):
        for options, rows in RECOURSE:
            runs = row_by_row(program, "counterfactual", subject, rows, *options.split())
            proven = sum(one.answer["status"] in ("exact", "none") for one in runs)
            holding = sum(any(way["holds_further"] for way in one.answer["counterfactuals"]) for one in runs)
            title = f"`{options}`" if options else "None"
            print_row(f"`{subject.model.stem}`", title, f"{proven} of {rows}", holding, *times_of(runs))


def anchors(program: Path, field: Path) -> None:
    print_header(
        "Model", "Coverage", "Of class 1", "`least_precision`", "Proven greatest", "Median", "Slowest"
    )
    for subject in subjects_in(field):
        if subject.name not in FEATURES:
            continue
        runs = row_by_row(program, "anchor", subject, ANCHORED_ROWS, "--for-data")
        answers = [one.answer for one in runs]
        shares = (
            [answer["background_coverage"] or 0 for answer in answers],
            [answer["background_coverage"] or 0 for answer in answers if answer["class"] == 1],
            [answer["least_precision"] or 0 for answer in answers],
        )
        proven = f"{sum(one.exact for one in runs)} of {ANCHORED_ROWS}"
        print_row(
            f"`{subject.model.stem}`", *(f"{median(some):.0%}" for some in shares), proven, *times_of(runs)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("properties", "recourse", "anchors"))
    for name in ("program", "field", "data"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    program = given.program.resolve()
    if given.table == "recourse":
        recourse(program, given.field, given.data)
    else:
        (properties if given.table == "properties" else anchors)(program, given.field)


if __name__ == "__main__":
    main()
