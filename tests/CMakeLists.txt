find_package(GTest REQUIRED)

add_library(test_main STATIC support/test_main.cpp)
target_link_libraries(test_main PUBLIC cluster GTest::gtest GTest::gmock)
target_compile_options(test_main PUBLIC -O0)
kgtrain_precompile(test_main ${kgtrain_tensor_headers} <gmock/gmock.h>)

# A program for each layer, from LAYER/*_test.cpp; test_unit.py runs them, alone and under mpirun.
# LAYER/NAME_probe.cpp is a program of its own, which shows our results to a Python oracle.
foreach(layer base text kernels hub cluster shards kg_partition models inference monitor trainer pipeline launch)
  file(GLOB tests CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(tests)
    add_executable(${layer}_test ${tests})
    target_link_libraries(${layer}_test PRIVATE ${layer} test_main)
    target_precompile_headers(${layer}_test REUSE_FROM test_main)
    kgtrain_compile_by_folder(${layer}_test)
  endif()
  file(GLOB probes CONFIGURE_DEPENDS ${layer}/*_probe.cpp)
  foreach(probe ${probes})
    cmake_path(GET probe STEM name)
    add_executable(${name} ${probe})
    target_link_libraries(${name} PRIVATE ${layer})
    # text_probe passes whole data sets through JSON.
    if(NOT name STREQUAL "text_probe")
      target_compile_options(${name} PRIVATE -O0)
    endif()
    # The others do without LibTorch, and start sooner for it. A probe's own main() wins over the library's.
    if(NOT layer MATCHES "^(base|text)$")
      target_link_libraries(${name} PRIVATE test_main)
      target_precompile_headers(${name} REUSE_FROM test_main)
    endif()
  endforeach()
endforeach()
target_link_libraries(kg_partition_test PRIVATE ZLIB::ZLIB)

# Models of file systems, for LD_PRELOAD. They lie beside the programs.
foreach(name nfs_client power_cut)
  add_library(${name} MODULE file_systems/${name}.cpp)
  target_link_libraries(${name} PRIVATE kgtrain_options ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()

# The product, and the tests that use a GPU when there is one.
add_custom_target(device_programs DEPENDS kgtrain kernels_test cluster_test shards_test kg_partition_test)

# The fuzzers' entry points, driven by seeded mutations. fuzz/run builds them for libFuzzer.
file(GLOB fuzzed CONFIGURE_DEPENDS fuzz/*parsers.cpp fuzz/*_test.cpp)
add_executable(fuzz_test ${fuzzed} fuzz/libfuzzer.cpp)
target_link_libraries(fuzz_test PRIVATE kg_partition models test_main)
target_precompile_headers(fuzz_test REUSE_FROM test_main)
set_property(SOURCE fuzz/parsers.cpp PROPERTY COMPILE_DEFINITIONS "KGTRAIN_CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")
set_property(SOURCE fuzz/libfuzzer.cpp PROPERTY COMPILE_DEFINITIONS KGTRAIN_PARSERS=text_parsers)

# It needs the CUDA slot of a LibTorch without CUDA.
if(NOT TARGET torch_cuda)
  add_subdirectory(simulated_gpu)
endif()
