# conda env create -f environment.yml && conda activate classification-course && course lab
name: classification-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  # The libraries come from PyPI, which has their builds for a new Python before conda-forge does.
  - pip:
      - --editable .[test]
