"""Threads, interrupts and progress. Work without a limit on a wide network would not end by itself."""

import os
import signal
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
