"""An audit, against the fitted model itself and against the program."""

import hashlib
import json
import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest
from applicants import applicants, prepared
from sklearn.linear_model import LogisticRegression

import explore

OPTIONS = {"group": ["home", "region"], "favourable": "approve", "fix": ["age", "home"]}


@pytest.fixture(scope="module")
def X(X_test):
    return X_test.assign(region=np.where(np.arange(len(X_test)) % 3 == 0, "north", "south"))


@pytest.fixture(scope="module")
def found(explainer, X):
    return explainer.audit(X, **OPTIONS)


def page_of(path):
    return json.loads(path.read_text().split('type="application/json">')[1].split("</script>")[0])


def test_the_model_confirms_the_classes_the_flips_and_the_recourse(found, pipeline, X):
    rows = found.to_frame()
    assert rows.index.equals(X.index)
    assert rows["label"].tolist() == pipeline.predict(X).tolist()
    flips = [pipeline.predict(X.assign(home=home)) != rows["label"] for home in ("owner", "rent", "café")]
    assert rows["flips:home"].tolist() == np.any(flips, axis=0).tolist()
    assert rows["flips:home"].any()

    helped = rows[rows["recourse_distance"].notna()]
    changed = X.loc[helped.index].astype({"age": float, "job": object})
    for name in ("age", "job", "income", "home", "debt ratio"):
        new = helped[f"recourse:{name}"].dropna()
        assert new.empty or name not in OPTIONS["fix"]
        changed.loc[new.index, name] = new.to_numpy()
    assert len(changed) > 5 and set(pipeline.predict(changed)) == {"approve"}


def test_the_summary_is_that_of_the_frame(found):
    rows = found.to_frame()
    for group in found.summary["groups"]:
        own = rows[rows[f"group:{group['feature']}"] == group["value"]]
        assert group["class_counts"] == np.bincount(own["class"], minlength=2).tolist()
        assert group["median_distance"] == pytest.approx(own["distance"].fillna(np.inf).median())
    assert len(found.summary["groups"]) == 5
    assert "By region" in repr(found)


def test_a_model_file_gives_what_the_program_does(explainer, training, X, tmp_path):
    model = tmp_path / "model.json"
    explainer.inspect(write_model=model)
    training[0].to_csv(tmp_path / "train.csv", index=False)
    X.to_csv(tmp_path / "test.csv", index=False)
    command = "explore audit model.json --data test.csv --background train.csv --output theirs.csv --json"
    options = "--group home,region --favourable approve --fix age,home"
    printed = subprocess.run(f"{command} {options}".split(), cwd=tmp_path, capture_output=True, check=True)

    from_file = pickle.loads(pickle.dumps(explore.Explainer(model, training[0])))
    files = {"output": tmp_path / "ours.csv", "report": tmp_path / "page.html"}
    assert from_file.audit(X.reset_index(drop=True), **OPTIONS, **files).summary == json.loads(printed.stdout)
    assert (tmp_path / "ours.csv").read_bytes() == (tmp_path / "theirs.csv").read_bytes()
    record = dict(page_of(files["report"])["audit"]["record"])
    assert record["model, SHA-256"] == hashlib.sha256(model.read_bytes()).hexdigest()
    assert record["fix"] == "age, home"


def test_it_resumes_with_the_same_data_only(explainer, found, X, tmp_path):
    output = tmp_path / "rows.csv"
    explainer.audit(X, **OPTIONS, output=output)
    whole = output.read_bytes()
    journal = tmp_path / "rows.csv.journal"
    journal.write_bytes(journal.read_bytes()[:-3000])
    with pytest.raises(explore.Error, match="the data has changed"):
        explainer.audit(X[:-1], **OPTIONS, output=output, resume=True)
    with pytest.raises(explore.Error, match='row 39, column "age"'):
        explainer.audit(X.assign(age=[30.0] * 39 + [np.inf]), **OPTIONS, output=output)
    assert output.read_bytes() == whole
    resumed = explainer.audit(X, **OPTIONS, output=output, resume=True)
    pd.testing.assert_frame_equal(resumed.to_frame(), found.to_frame(), check_exact=True)
    assert output.read_bytes() == whole
    assert pd.read_csv(output)["id"].tolist() == X.index.tolist()


def test_a_column_that_the_pipeline_drops_can_be_a_group():
    X, y = applicants(100)
    X["sex"] = np.where(X.age % 2 == 0, "f", "m")
    explainer = explore.Explainer(prepared(LogisticRegression()).fit(X, y), X)
    groups = explainer.audit(X, group="sex", methods="none").summary["groups"]
    assert {group["value"]: group["rows"] for group in groups} == X.sex.value_counts().to_dict()


def test_a_black_box_has_a_page_without_pictures(pipeline, training, X, tmp_path):
    explainer = explore.Explainer(pipeline, training[0][:100], black_box=True)
    explainer.audit(
        X[:3], group=["home", "region"], methods="none", tolerance=0.05, report=tmp_path / "page.html"
    )
    page = page_of(tmp_path / "page.html")
    assert (len(page["auditRows"]), page["rows"]) == (3, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "score"}, "shap_output"),
        ({"group": "caste"}, "caste"),
        ({"group": np.zeros(40)}, "names of columns"),
        ({"resume": True}, "`output`"),
    ],
)
def test_refusals(explainer, X, options, message):
    with pytest.raises(explore.Error, match=message):
        explainer.audit(X, **options)
