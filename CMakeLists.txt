cmake_minimum_required(VERSION 3.25)
project(kgtrain VERSION 0.1.0 LANGUAGES C CXX)

option(KGTRAIN_CUDA "Build for NVIDIA GPUs, with NCCL; needs a CUDA LibTorch" OFF)
option(KGTRAIN_BUILD_TESTS "Build the tests and benchmarks" OFF)
option(KGTRAIN_UNITY_BUILD "Compile the files of each folder as one" ON)
option(KGTRAIN_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# The hot loops ask for -O3 themselves (kernels/); elsewhere it only slows the build.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# In layer order: a folder includes only those before it.
foreach(layer base text kernels hub cluster shards kg_partition models inference monitor trainer pipeline launch)
  add_subdirectory(${layer})
endforeach()

include(cmake/Install.cmake)

if(KGTRAIN_BUILD_TESTS)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
