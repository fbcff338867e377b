# What the rival_*.py scripts time against, and what the simulate_*.py scripts train with.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - highs=1.15
  - highspy=1.15
  - pandas=3.0
  - py-xgboost=3.4=cpu*
  - scikit-learn=1.9
  - shap=0.50
  - skl2onnx=1.20
