# What builds, tests and lints the Python package. The dependency group in pyproject.toml lists the same.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - catboost=1.2
  - dask-core=2026.8
  - distributed=2026.8
  - ipykernel=7
  - lightgbm=4.7=cpu*
  - matplotlib-base=3.11
  - mypy=1.20
  - nanobind=2.12
  - nbclient=0.11
  - pandas=3.0
  - pip
  - polars=1.44
  - py-xgboost=3.4=cpu*
  - pyarrow=24
  - pytest=9
  - pytorch-cpu=2.10
  - ruff=0.16
  - scikit-build-core=1.1
  - scikit-learn=1.9
  - shap=0.50=cpu*
  - tqdm=4
