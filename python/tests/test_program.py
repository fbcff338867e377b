"""Python's records and tables against those of the program, which the wheel installs beside it."""

import io
import json
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pandas as pd
import pytest

import explore

PROGRAM = Path(sysconfig.get_path("scripts")) / "explore"
MODELS = Path(__file__).parents[2] / "examples" / "models"

QUESTIONS = [
    ("predict", {}, ""),
    ("explain", {"seed": 3, "samples": 200}, "--seed 3 --samples 200"),
    ("explain", {"methods": "none", "rows": [4, 1]}, "--methods none --rows 4,1"),
    ("probabilities", {"radius": {...: "5%", "age": (0, 0.2)}}, "--radius 5%,age=0:0.2"),
    ("probabilities", {"gaussian": 0.02, "switch": {"job": 0.1}}, "--gaussian 0.02 --switch job=0.1"),
    ("probabilities", {"relative": 0.1, "features": "age"}, "--relative 0.1 --features age"),
    ("probabilities", {"ball": 0.1, "tolerance": 0.01}, "--ball 0.1 --tolerance 0.01"),
    ("probabilities", {"histogram": {"age": ([-3, 0, 5], [1, 2])}}, "--histogram age=-3,0,5:1,2"),
    ("probabilities", {"box": {"age": (20, 40), "job": "self"}}, "--box=20:40,self,,,"),
    (
        "nearest",
        {"norm": "l1", "weights": {"age": 3}, "by_class": True},
        "--norm l1 --weights age=3 --by-class",
    ),
    (
        "nearest",
        {"units": "raw", "only_up": "age", "only_down": [4]},
        "--units raw --only-up age --only-down 'debt ratio'",
    ),
    ("nearest", {"within": {"age": (None, 50)}, "engine": "simplex"}, "--within age=:50 --engine simplex"),
    ("boundaries", {"count": 2}, "--count 2"),
    ("interactions", {}, ""),
    ("counterfactual", {"fix": ["age"], "max_changes": 2, "count": 2}, "--fix age --max-changes 2 --count 2"),
    ("counterfactual", {"trade_off": True, "least_confidence": 0.6}, "--trade-off --least-confidence 0.6"),
    ("counterfactual", {"near_background": 0.2, "time_limit": 0}, "--near-background 0.2 --time-limit 0"),
    ("anchor", {"precision": 0.9}, "--precision 0.9"),
    ("shap", {"output": "score", "of_class": "decline"}, "--output score --of-class decline"),
    ("lime", {"samples": 300, "threads": 2}, "--samples 300"),
    ("regions", {"radius": 0.05}, "--radius 0.05"),
    ("evaluate", {"samples": 100, "rows": [0, 1]}, "--samples 100 --rows 0,1"),
]


def run(folder, arguments):
    done = subprocess.run([PROGRAM, *shlex.split(arguments)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def records_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, explainer, training, X_test):
    folder = tmp_path_factory.mktemp("program")
    explainer.inspect(write_model=folder / "model.json")
    training[0].to_csv(folder / "train.csv", index=False)
    X_test[:6].to_csv(folder / "test.csv", index=False)
    return folder


@pytest.mark.filterwarnings("ignore::explore.ExploreWarning")
@pytest.mark.parametrize(("command", "options", "flags"), QUESTIONS)
def test_answers_are_the_programs(command, options, flags, folder, training, X_test):
    explainer = explore.Explainer(folder / "model.json", training[0], threshold=0.4)
    found = getattr(explainer, command)(X_test[:6], **options)
    arguments = f"{command} model.json --data test.csv --background train.csv --threshold 0.4 {flags}"
    assert found.to_records() == records_of(run(folder, arguments + " --json"))
    frame = found.to_frame().reset_index(drop=True)
    table = io.StringIO(run(folder, arguments + " --csv"))
    printed = pd.read_csv(table, dtype=frame.dtypes.to_dict(), float_precision="round_trip")
    pd.testing.assert_frame_equal(frame.replace("", pd.NA), printed, check_exact=True)


def test_a_fitted_model_answers_as_its_file(explainer, folder, X_test):
    printed = records_of(run(folder, "explain model.json --data test.csv --background train.csv --json"))
    # The file holds the ranges, which the fitted model has from the background.
    assert explainer.explain(X_test[:6]).to_records() == [r | {"ranges_from": "background"} for r in printed]


def test_a_lone_instance_and_no_background():
    explainer = explore.Explainer(MODELS / "fetal.json")
    arguments = "nearest fetal.json --instance=135,0,58,53,1"
    found = explainer.nearest([135, 0, 58, 53, 1])
    assert found.to_records() == records_of(run(MODELS, arguments + " --json"))
    assert found.to_text() == run(MODELS, arguments)
    assert explainer.inspect().to_records() == records_of(run(MODELS, "inspect fetal.json --json"))


def test_options_of_the_data(folder, training, X_test):
    schema = {"features": [{"name": "age", "change": "only_up", "max": 90}]}
    (folder / "schema.json").write_text(json.dumps(schema))
    data = X_test[:6].reset_index().assign(outcome=["no", "yes"] * 3)
    data.loc[0, "income"] = -1
    data.to_csv(folder / "wide.csv", index=False)
    printed = run(
        folder,
        "nearest model.json --data wide.csv --background train.csv --json --schema schema.json --missing=-1 "
        "--classes no,yes --label outcome --id applicant --continuous age --background-rows 0-99",
    )
    options = {
        "classes": ["no", "yes"],
        "label": "outcome",
        "id": "applicant",
        "continuous": "age",
        "missing": -1,
    }
    for given in (schema, folder / "schema.json"):
        explainer = explore.Explainer(
            folder / "model.json", training[0], schema=given, background_rows=range(100), **options
        )
        assert explainer.nearest(data).to_records() == records_of(printed)


def test_a_plain_network_is_written_as_version_1(tmp_path, folder):
    explore.Explainer(MODELS / "fetal.json").inspect(write_model=tmp_path / "network.json")
    assert json.loads((tmp_path / "network.json").read_text())["version"] == 1
    assert json.loads((folder / "model.json").read_text())["version"] == 2


def test_the_program_has_no_gpl_engine():
    arguments = [PROGRAM, "nearest", "fetal.json", "--instance=135,0,58,53,1", "--engine", "glpk"]
    assert (
        "built without GLPK" in subprocess.run(arguments, cwd=MODELS, capture_output=True, text=True).stderr
    )
