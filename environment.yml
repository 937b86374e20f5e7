name: emotion-module
channels:
  - conda-forge
dependencies:
  - python=3.13
  - yarp-python>=3.12,<3.13
  - libicub-main
  - numpy
  - onnxruntime
  - py-opencv>=4.10,<5
  - pyyaml
  - tqdm
  - matplotlib-base
  # Training
  - pytorch-cpu
  - onnx
  # Development
  - cmake
  - hypothesis
  - mypy
  - pip
  - pytest
  - ruff
  - scipy
  - setuptools
  - types-pyyaml
