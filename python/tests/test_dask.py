"""A Dask frame against the same rows on one core, on a cluster of local processes."""

import os
import signal

import dask
import dask.dataframe as dd
import pandas as pd
import pytest
from applicants import applicants
from distributed import Client, LocalCluster

import explore


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def X():
    return applicants(48, seed=5)[0].set_axis(range(100, 148))


@pytest.mark.parametrize("command", ["predict", "explain", "counterfactual"])
def test_partitions_give_the_answers_of_one_core(command, client, explainer, X):
    expected = getattr(explainer, command)(X, threads=1).to_frame()
    for partitions in (1, 5):
        lazy = getattr(explainer, command)(dd.from_pandas(X, npartitions=partitions))
        assert lazy.dtypes.to_dict() == expected.dtypes.to_dict()
        pd.testing.assert_frame_equal(client.compute(lazy).result(), expected, check_exact=True)


def test_a_killed_worker_loses_no_row(client, explainer, X, tmp_path):
    def die_once(partition):
        """By then this worker holds finished partitions, which die with it."""
        if 136 in partition.index and not (tmp_path / "died").exists():
            (tmp_path / "died").write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return partition

    frame = dd.from_pandas(X, npartitions=12).map_partitions(die_once, meta=X[:0])
    found = client.compute(explainer.explain(frame, seed=7)).result()
    assert int((tmp_path / "died").read_text()) not in client.run(os.getpid).values()
    pd.testing.assert_frame_equal(found, explainer.explain(X, seed=7).to_frame(), check_exact=True)


def test_nothing_is_computed_until_it_is_asked_for(explainer, X):
    def never():
        raise AssertionError

    lazy = explainer.nearest(dd.from_delayed([dask.delayed(never)()], meta=X[:0]))
    assert "distance" in lazy.columns
    with pytest.raises(explore.Error, match="agee"):
        explainer.nearest(dd.from_pandas(X, npartitions=2), fix="agee")


def test_empty_partitions_and_a_repeated_index(explainer, X):
    X = X.set_axis([7] * len(X))
    parts = [dask.delayed(part) for part in (X[:0], X[:30], X[:0], X[30:])]
    found = explainer.nearest(dd.from_delayed(parts, meta=X[:0])).compute(scheduler="threads")
    pd.testing.assert_frame_equal(found, explainer.nearest(X).to_frame())


def test_a_bad_row_is_named_across_the_cluster(client, explainer, X):
    X = X.assign(income=X.income.mask(X.index == 130, float("inf")))
    with pytest.raises(explore.Error, match='partition 1 of the data, row 6, column "income"'):
        client.compute(explainer.predict(dd.from_pandas(X, npartitions=2))).result()


def test_two_questions_in_one_graph(explainer, X):
    frame = dd.from_pandas(X, npartitions=2)
    with dask.config.set(delayed_pure=True):
        found = dask.compute(*(explainer.nearest(frame, norm=n) for n in ("l2", "linf")), scheduler="threads")
    for norm, table in zip(("l2", "linf"), found, strict=True):
        pd.testing.assert_frame_equal(table, explainer.nearest(X, norm=norm).to_frame())


def test_an_audit_on_partitions_is_the_audit_of_one_core(client, explainer, X, tmp_path):
    X = X.assign(region=["north", "south", None] * 16)
    options = {
        "group": {"region": None, "job": None, "age": [40]},
        "favourable": "approve",
        "fix": ["job", "age"],
    }
    expected = explainer.audit(X, **options, output=tmp_path / "one.csv")
    frame = dd.from_pandas(X, npartitions=5)
    lazy = explainer.audit(frame, **options)
    pd.testing.assert_frame_equal(client.compute(lazy).result(), expected.to_frame(), check_exact=True)

    files = {"output": tmp_path / "many.csv", "report": tmp_path / "audit.html"}
    with pytest.raises(explore.Error, match="compute=True"):
        explainer.audit(frame, **options, **files)
    with dask.config.set(scheduler=client):
        found = explainer.audit(frame, **options, **files, compute=True)
    assert found.summary == expected.summary
    assert files["output"].read_bytes() == (tmp_path / "one.csv").read_bytes()
    assert '"147"' in files["report"].read_text()
