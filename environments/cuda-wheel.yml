# What the bundle is built against: PyTorch's own wheel, which brings NCCL, in place of conda's LibTorch.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=14
  - cuda-version=13.0
  - cuda-cudart-dev
  - cuda-nvcc
  - cuda-libraries-dev
  - cuda-nvtx-dev
  - patchelf
  - python=3.12
  - pip
  - pip:
      - torch==2.11.0
