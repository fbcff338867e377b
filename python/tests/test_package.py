"""The installed package, and the code that the docs show."""

import doctest
import re
import subprocess
import sys
from importlib import metadata, resources
from pathlib import Path

import nbclient
import nbformat
import pytest

import explore

ROOT = Path(__file__).parents[2]


def run_python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_installed_with_its_types_and_one_version():
    assert metadata.version("explore-xai") == explore.__version__
    assert (resources.files("explore") / "py.typed").is_file()
    assert (resources.files("explore") / "_core.pyi").is_file()


def test_no_framework_is_imported_for_a_model_file(tmp_path):
    code = f"""
import explore, sys
explore.Explainer({str(ROOT / "examples/models/fetal.json")!r}).nearest([135, 0, 58, 53, 1]).to_records()
print(*set("sklearn torch xgboost lightgbm pandas polars scipy dask shap".split()) & set(sys.modules))
"""
    assert run_python(code, tmp_path).split() == []


def test_the_docstrings_run():
    outcome = doctest.testmod(explore)
    assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize(
    ("page", "printed"),
    [("README.md", "Row 0"), ("docs/python.md", "Row 0"), ("docs/audit.md", "By alcohol")],
)
def test_the_docs_run(page, printed, tmp_path):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    assert printed in run_python("import matplotlib; matplotlib.use('agg')\n" + "".join(blocks), tmp_path)


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "credit.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    pages = [
        output.get("data", {}).get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    ]
    assert any("image/svg+xml" in page for page in pages)
    assert (tmp_path / "report.html").stat().st_size > 0
