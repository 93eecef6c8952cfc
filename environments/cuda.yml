channels: [conda-forge, nodefaults]
dependencies:
  - gxx=14
  - libtorch=2.10.0=cuda130_*
  - nccl=2
  - cuda-version=13.0
  - cuda-cudart-dev
  - cuda-nvcc
  - cuda-libraries-dev
  - cuda-nvtx-dev
