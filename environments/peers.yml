# With test.yml: the peers of the TransE and generation benchmarks.
channels: [conda-forge, nodefaults]
dependencies:
  # PyTorch-BigGraph imports its pkg_resources.
  - setuptools<80
  - pip:
      - pykeen==1.11.1
      - torchbiggraph==1.0.0
      - ctranslate2==4.*
