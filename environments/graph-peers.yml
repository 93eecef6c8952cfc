# With test.yml: the peers of the TransE benchmark.
channels: [conda-forge, nodefaults]
dependencies:
  - pip:
      - pykeen==1.11.1
      - torchbiggraph==1.0.0
