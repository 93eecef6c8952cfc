# A GPU simulated on the CPU (docs/simulated-gpu.md). Its programs are linked from the CPU build's own objects. The
# product's cuda/ folders are compiled once more, against the simulation, and being linked first they take the
# place of no_cuda/.

foreach(header nccl.h c10/cuda/CUDACachingAllocator.h c10/cuda/CUDAException.h c10/cuda/CUDAFunctions.h
               c10/cuda/CUDAGuard.h c10/cuda/CUDAStream.h)
  file(CONFIGURE OUTPUT include/${header} CONTENT "#include \"tests/simulated_gpu/cuda_api.h\"\n")
endforeach()
file(CONFIGURE OUTPUT include/torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp
     CONTENT "#include \"tests/simulated_gpu/communicator.h\"\n")

# emulate_kernels(TARGET FILE.cu...): compiles them for the host. Nothing but the launches is rewritten.
function(emulate_kernels target)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(kernel ${ARGN})
    file(READ ${kernel} source)
    string(REGEX REPLACE "([A-Za-z_0-9]+(<[^<>;]*>)?)<<<([^;]*)>>>"
                         "::kgtrain::simulated::launch(\"\\1\", [](auto... given) { \\1(given...); }, \\3)" source "${source}")
    cmake_path(RELATIVE_PATH kernel BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    set(rewritten ${CMAKE_CURRENT_BINARY_DIR}/emulated/${name}.cc)
    file(CONFIGURE OUTPUT ${rewritten} @ONLY
         CONTENT "#include \"tests/simulated_gpu/kernel_language.h\"\n#line 1 \"${name}\"\n@source@")
    target_sources(${target} PRIVATE ${rewritten})
    # See shared_memory.h.
    set_source_files_properties(${rewritten} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                                COMPILE_OPTIONS "-O2;-fsanitize=thread;--param=tsan-instrument-func-entry-exit=0")
  endforeach()
endfunction()

file(GLOB simulation CONFIGURE_DEPENDS *.cpp)
list(FILTER simulation EXCLUDE REGEX "/count_steps\\.cpp$")
file(GLOB product_cuda CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/cuda/*.cpp)
file(GLOB product_kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/cuda/*.cu)
add_library(simulated_gpu OBJECT ${simulation} ${product_cuda})
emulate_kernels(simulated_gpu ${product_kernels})
target_include_directories(simulated_gpu PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
set_source_files_properties(${product_cuda} PROPERTIES COMPILE_DEFINITIONS KGTRAIN_SIMULATED_GPU)
target_link_libraries(simulated_gpu PUBLIC cluster)
target_precompile_headers(simulated_gpu REUSE_FROM hub)
kgtrain_compile_by_folder(simulated_gpu)

# Beside bin/, so that kgtrain finds ../share.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/simulated-bin)

foreach(program kgtrain kernels_test cluster_test shards_test kg_partition_test gpu_fault_probe)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  add_executable(simulated_${program} $<TARGET_OBJECTS:${program}>)
  target_link_libraries(simulated_${program} PRIVATE simulated_gpu ${libraries})
  set_target_properties(simulated_${program} PROPERTIES OUTPUT_NAME ${program})
endforeach()

add_executable(count_steps count_steps.cpp)
target_link_libraries(count_steps PRIVATE simulated_gpu pipeline)
target_precompile_headers(count_steps REUSE_FROM hub)

add_executable(planted_fault planted/planted_fault.cpp)
emulate_kernels(planted_fault ${CMAKE_CURRENT_SOURCE_DIR}/planted/block_sum.cu)
target_link_libraries(planted_fault PRIVATE simulated_gpu)
target_precompile_headers(planted_fault REUSE_FROM hub)
