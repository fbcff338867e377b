"""A program written against `verify`, as it was released. Add to it, but never edit what it has."""

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import explore


def test_verify():
    X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
    explainer = explore.Explainer(DecisionTreeClassifier().fit(X, ["no", "no", "yes", "yes"]), X)
    found = explainer.verify(ignores=["income"], time_limit=5, cell_limit=10_000, threads=1, work=True)
    assert isinstance(found, explore.Verification)
    assert (found.verdict, found.witness().shape, len(found.to_frame())) == ("violated", (2, 2), 1)
    assert found.to_records()[0]["finding"].startswith("Violated") and "income" in found.to_text()
    assert explainer.verify(increasing="income", of_class="yes", strict=True).verdict == "proven"
    assert explainer.verify(decreasing="debt", integer="income").verdict == "proven"
    assert explainer.verify(same_as=explainer).verdict == "proven"
    assert explainer.verify(always="yes", within={"income": (50, None)}, levels={}).verdict == "proven"
