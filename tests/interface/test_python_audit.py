"""A program written against `audit`, as it was released. Add to it, but never edit what it has."""

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import explore


def test_audit(tmp_path):
    X = pd.DataFrame({"income": [20, 30, 60, 80], "debt": [4.0, 1.5, 1.0, 5.0]})
    explainer = explore.Explainer(DecisionTreeClassifier().fit(X, ["no", "no", "yes", "yes"]), X)
    found = explainer.audit(
        X.assign(sex=["f", "m", "f", "m"]),
        group={"sex": None, "debt": [2]},
        favourable="yes",
        fix="debt",
        reasons=1,
        shap_output="confidence",
        output=tmp_path / "rows.csv",
        resume=True,
        report=tmp_path / "audit.html",
        title="A title",
        note="A note",
        compute=True,
    )
    assert isinstance(found, explore.Audit)
    assert (len(found), len(found.to_frame()), found.summary["rows"]) == (4, 4, 4)
    assert found.to_records() == [found.summary] and "4 rows" in found.to_text()
    assert (tmp_path / "rows.csv").exists() and (tmp_path / "audit.html").exists()
