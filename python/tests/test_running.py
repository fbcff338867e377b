"""Threads, interrupts and progress. Work without a limit on a wide network would not end by itself."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import explore

DEEP = Path(__file__).parents[2] / "benchmarks" / "models" / "fetal21.json"


@pytest.mark.parametrize("rows", [1, 4])
def test_another_thread_runs_and_an_interrupt_ends_the_work(rows, capsys):
    explainer = explore.Explainer(DEEP)
    middle = [(f["min"] + f["max"]) / 2 for f in explainer.inspect().to_records()[0]["features"]]
    threading.Timer(0.4, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        explainer.regions([middle] * rows, radius=1, time_limit=0, threads=2, progress=True)
    assert f"0/{rows}" in capsys.readouterr().err
    assert len(explainer.predict(middle)) == 1


def test_threads_share_an_explainer(explainer, X_test):
    def ask(threads):
        return explainer.counterfactual(X_test, threads=threads).to_records()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(ask, [1, 2, 3])) == [ask(1)] * 3


def test_a_warning_reaches_the_thread_that_caused_it(explainer, X_test):
    """Here a warning is raised as an error."""

    def is_warned(job):
        try:
            explainer.nearest(X_test[:8].assign(job=job), threads=2)
        except explore.ExploreWarning:
            return True
        return False

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(is_warned, ["fixed", "student"] * 30)) == [False, True] * 30


@pytest.mark.parametrize(
    "model", [repr(str(DEEP)), "lambda x: numpy.tanh(x) ** 2, numpy.array([[0.5], [1.5]])"]
)
def test_python_exits_while_a_daemon_thread_is_at_work(model):
    code = f"""
import threading, explore, numpy
explainer = explore.Explainer({model})
row = [(f["min"] + f["max"]) / 2 for f in explainer.inspect().to_records()[0]["features"]]
explainer.lime(row)
has_begun = threading.Event()
def work():
    while True:
        has_begun.set()
        explainer.lime([row] * 4, samples=100, threads=2)
threading.Thread(target=work, daemon=True).start()
has_begun.wait()
explainer.lime(row)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
