# The conda package, for CPUs or, with variants-cuda.yaml, for GPUs. docs/building.md has the commands.
context:
  git_url: ${{ env.get("KGTRAIN_GIT_URL", default="") }}

package:
  name: kgtrain
  version: 0.1.0

source:
  - if: git_url == ""
    then:
      path: ..
    else:
      git: ${{ git_url }}

build:
  string: ${{ device }}_h${{ hash }}_0
  script:
    # The flags that the tests ran with, not conda-forge's, which tune every loop for an old processor.
    - unset CFLAGS CXXFLAGS
    - >-
      cmake -S . -B build-conda -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DKGTRAIN_CUDA=${{ "ON" if device == "cuda" else "OFF" }}
    - cmake --build build-conda -j "$CPU_COUNT"
    - cmake --install build-conda --strip

# As in environments/build.yml, cpu.yml and cuda.yml; a test compares them.
requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - if: device == "cuda"
      then:
        - ${{ compiler("cuda") }}
    - cmake 4.*
    - ninja 1.*
    - pkg-config
  host:
    - if: device == "cuda"
      then:
        - libtorch 2.10.0.* cuda130_*
        - nccl 2.*
        - cuda-version 13.0.*
        - cuda-cudart-dev
        - cuda-libraries-dev
        - cuda-nvtx-dev
      else:
        - libtorch 2.14.1.* cpu_*
    - openmpi 5.0.*
    - hdf5 2.* mpi_openmpi*
    - fmt
    - yaml-cpp 0.8.*
    - libboost-headers 1.*
    - libsentencepiece 0.2.*
    - icu
    - pugixml 1.*
    - nlohmann_json 3.*
    - cli11 2.*
    - libcurl 8.*
    - openssl 3.*
    - libarchive 3.*
    - zlib 1.*
    - libdeflate 1.*
    - xxhash 0.8.*
    - metis 5.*
    - onednn 3.* omp*
  # The other libraries bring their own constraints.
  run:
    - libtorch * ${{ device }}*
    - onednn * omp*

tests:
  - script:
      - kgtrain --version
      - kgtrain run tiny

about:
  summary: A distributed trainer for models that write text from a knowledge graph
  license: Apache-2.0
  license_file: LICENSE
