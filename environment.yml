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
  - pydantic
  - pyyaml
  - tqdm
  - matplotlib-base
  - av >=15,<19
  - pillow
  - pillow-heif
  # Training
  - pytorch-cpu
  - onnx
  # Development
  - cmake
  - hypothesis
  - mypy
  - pip
  - pytest
  - pytest-xdist
  - ruff
  - scipy
  - setuptools
  - types-pyyaml
  - pip:
      - ai-edge-litert
      - import-linter
