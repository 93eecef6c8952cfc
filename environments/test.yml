# The oracles of the tests and the peers of the benchmarks. The product needs none of it.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pytorch=2.14.1=cpu_*
  - transformers=5
  - h5py=3
  - pyyaml=6
  - pytest
  - pytest-xdist
  - gperftools
  - prometheus=2
  - selenium=4
  - pip
  # conda-forge's builds of these conflict with this PyTorch.
  - pip:
      - sentencepiece==0.2.1
      - tensorboard
      - protobuf
      - bert-score==0.3.13
      - peft==0.*
