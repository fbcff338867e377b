# The frameworks that scripts/compare trains in. Other versions should give no silent difference either.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - catboost=1.2
  - keras=3.15
  - lightgbm=4.7=cpu*
  - onnxmltools=1.16
  - onnxruntime=1.24
  - onnxscript=0.5
  - pandas=3.0
  - py-xgboost=3.4=cpu*
  - pytorch-cpu=2.10
  - scikit-learn=1.9
  - skl2onnx=1.20
