"""Times the Python package: against the program of the same wheel, on local Dask, and on kernels."""

import argparse
import statistics
import subprocess
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import dask.dataframe
import distributed
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from timing import Subject, print_header, print_row, two_digits

import explore

# The model, the command and the rows.
BATCHES = [
    ("adult_xgboost.json", "predict", 5000),
    ("adult_xgboost.json", "nearest", 500),
    ("adult_xgboost.json", "counterfactual", 200),
    ("adult_xgboost.json", "explain", 4),
    ("cards_xgboost.json", "probabilities", 40),
    ("cancer_network.onnx", "nearest", 20),
    ("cards_network.onnx", "probabilities", 10),
]


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def least_seconds(action: Callable[[], object]) -> float:
    return min(seconds_of(action) for _ in range(3))


def table_of(subject: Subject, part: str) -> pd.DataFrame:
    """Without integer types, which the program's file lacks and which would alter the question."""
    table = pd.read_csv(subject.table(part), float_precision="round_trip")
    return table.astype(dict.fromkeys(table.select_dtypes("integer"), float))


def by_program(program: Path, subject: Subject, command: str, rows: int) -> None:
    arguments: list[str | Path] = [program, command, *subject.arguments(f"0-{rows - 1}"), "--csv"]
    subprocess.run(arguments, check=True, capture_output=True)


def by_python(subject: Subject, background: pd.DataFrame, command: str, data: pd.DataFrame) -> None:
    getattr(explore.Explainer(subject.model, background), command)(data, threads=1).to_frame()


def batches(program: Path, tuned: Path, field: Path) -> None:
    """From the model's file to the table of answers, the least of 15 runs in turn."""
    print_header(
        "Model", "Command", "Rows", "Python, s", "Against the wheel's program", "Against a tuned build"
    )
    for model, command, rows in BATCHES:
        subject = Subject.beside_its_data(field / model)
        ours = partial(
            by_python, subject, table_of(subject, "train"), command, table_of(subject, "test")[:rows]
        )
        runs = [ours, *(partial(by_program, each, subject, command, rows) for each in (program, tuned))]
        rounds = [[seconds_of(run) for run in runs] for _ in range(15)]
        python, *others = map(min, zip(*rounds, strict=True))
        ratios = (f"{python / seconds:.2f}" for seconds in others)
        print_row(f"`{subject.model.stem}`", f"`{command}`", rows, two_digits(python), *ratios)


def single_rows(field: Path) -> None:
    """`predict` takes microseconds, so nearly all of its time is the overhead of a call."""
    print_header("Model", "A list, ms", "A pandas row, ms", "And `to_records()`, ms", "And `to_frame()`, ms")
    for model in ("adult_xgboost.json", "spam_xgboost.json"):
        subject = Subject.beside_its_data(field / model)
        explainer = explore.Explainer(subject.model, table_of(subject, "train"))
        row = table_of(subject, "test")[explainer.features][:1]
        predict = partial(explainer.predict, row)
        calls: list[Callable[[], object]] = [
            partial(explainer.predict, row.iloc[0].tolist()),
            predict,
            partial(lambda ask: ask().to_records(), predict),
            partial(lambda ask: ask().to_frame(), predict),
        ]
        medians = [statistics.median(seconds_of(call) for _ in range(500)) for call in calls]
        print_row(f"`{subject.model.stem}`", *(two_digits(1000 * median) for median in medians))


def on_dask(field: Path) -> None:
    subject = Subject.beside_its_data(field / "adult_xgboost.json")
    explainer = explore.Explainer(subject.model, table_of(subject, "train"))
    data = table_of(subject, "test")
    frame = dask.dataframe.from_pandas(data, npartitions=20)
    alone = least_seconds(lambda: explainer.nearest(data, threads=1).to_frame())
    print_header("Run", "Seconds", "Speed against one thread")
    print_row("One thread, without Dask", two_digits(alone), 1)
    both = least_seconds(lambda: explainer.nearest(data, threads=2).to_frame())
    print_row("Two threads, without Dask", two_digits(both), f"{alone / both:.2f}")
    for workers in (1, 2):
        options: dict[str, Any] = {"threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
        with distributed.Client(n_workers=workers, **options):
            explainer.predict(frame).compute()  # The workers import pandas.
            seconds = least_seconds(lambda: explainer.nearest(frame).compute())
        print_row(f"Workers: {workers}", two_digits(seconds), f"{alone / seconds:.2f}")


def kernels(field: Path) -> None:
    """The least and the greatest of each figure over five test rows."""
    subject = Subject.beside_its_data(field / "cancer_network.onnx")
    train = table_of(subject, "train")
    labels = train.pop("label")
    print_header("Kernel", "Features", "Support vectors", "`nearest`, s", "Lower bound against distance")
    for kernel, width in (("rbf", 5), ("rbf", 30), ("poly", 5), ("poly", 30)):
        background = train.iloc[:, :width]
        model = make_pipeline(StandardScaler(), SVC(kernel=kernel)).fit(background, labels)
        explainer = explore.Explainer(model, background)
        data = table_of(subject, "test")[background.columns]
        seconds, shares = [], []
        for row in range(5):
            start = time.process_time()
            answer = explainer.nearest(data[row : row + 1], threads=1).to_records()[0]
            seconds.append(time.process_time() - start)
            shares.append(answer["lower_bound"] / answer["distance"])
        times = f"{two_digits(min(seconds))} to {two_digits(max(seconds))}"
        print_row(
            f"`{kernel}`", width, len(model[-1].support_), times, f"{min(shares):.5f} to {max(shares):.5f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["overhead", "dask", "kernels"])
    parser.add_argument("program", type=Path, help="the wheel's")
    parser.add_argument("tuned", type=Path, help="the program, built for this processor")
    parser.add_argument("field", type=Path)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", explore.ExploreWarning)
    if arguments.table == "dask":
        on_dask(arguments.field)
    elif arguments.table == "kernels":
        kernels(arguments.field)
    else:
        batches(arguments.program, arguments.tuned, arguments.field)
        print()
        single_rows(arguments.field)


if __name__ == "__main__":
    main()
