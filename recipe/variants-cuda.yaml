# Given after variants.yaml, it makes the package for GPUs.
device: [cuda]
c_compiler_version: [14]
cxx_compiler_version: [14]
cuda_compiler: [cuda-nvcc]
cuda_compiler_version: ["13.0"]
