find_package(GTest REQUIRED)

add_library(test_main STATIC support/test_main.cpp)
target_link_libraries(test_main PUBLIC cluster GTest::gtest GTest::gmock)
target_compile_options(test_main PUBLIC -O0)
kgtrain_precompile(test_main ${kgtrain_tensor_headers} <gmock/gmock.h>)

# A program for each layer, from LAYER/*_test.cpp; test_unit.py runs them, alone and under mpirun.
# LAYER/NAME_probe.cpp is a program of its own, which shows our results to a Python oracle.
foreach(layer base text kernels cluster shards kg_partition models inference monitor trainer launch)
  file(GLOB tests CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(tests)
    add_executable(${layer}_test ${tests})
    target_link_libraries(${layer}_test PRIVATE ${layer} test_main)
    target_precompile_headers(${layer}_test REUSE_FROM test_main)
  endif()
  file(GLOB probes CONFIGURE_DEPENDS ${layer}/*_probe.cpp)
  foreach(probe ${probes})
    cmake_path(GET probe STEM name)
    add_executable(${name} ${probe})
    target_link_libraries(${name} PRIVATE ${layer})
    target_compile_options(${name} PRIVATE -O0)
  endforeach()
endforeach()

# The product, and the tests that use a GPU when there is one.
add_custom_target(device_programs DEPENDS kgtrain kernels_test cluster_test)
