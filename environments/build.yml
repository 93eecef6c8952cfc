# Everything that kgtrain is built from, apart from LibTorch: see cpu.yml and cuda.yml.
channels: [conda-forge, nodefaults]
dependencies:
  - cmake=4
  - ninja=1
  - ccache=4
  - pkg-config
  - openmpi=5.0
  - hdf5=2.*=mpi_openmpi*
  - fmt
  - yaml-cpp=0.8
  - libboost-headers=1
  - gtest=1
  - libsentencepiece=0.2
  - icu
  - pugixml=1
  - nlohmann_json=3
  - cli11=2
  - libcurl=8
  - openssl=3
  - libarchive=3
  - zlib=1
  - libdeflate=1
  - xxhash=0.8
  - metis=5
  - onednn=3.*=omp*
