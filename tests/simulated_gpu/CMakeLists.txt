# A GPU simulated on the CPU (docs/simulated-gpu.md). Its programs are linked from the CPU build's own objects. The
# product's cuda/ folders are compiled once more, against the simulation, and being linked first they take the
# place of no_cuda/.

foreach(header nccl.h cublas_v2.h cuda_runtime_api.h ATen/cuda/CUDAContextLight.h
               c10/cuda/CUDACachingAllocator.h c10/cuda/CUDAException.h c10/cuda/CUDAFunctions.h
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
    string(REGEX REPLACE "([A-Za-z_0-9]+(<[^<>;]*>)?)([ \n]*)<<<([^;]*)>>>"
                         "::kgtrain::simulated::launch(\"\\1\", [](auto... given) { \\1(given...); },\\3\\4)" source "${source}")
    cmake_path(RELATIVE_PATH kernel BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    set(rewritten ${CMAKE_CURRENT_BINARY_DIR}/emulated/${name}.cc)
    file(CONFIGURE OUTPUT ${rewritten} @ONLY
         CONTENT "#include \"tests/simulated_gpu/kernel_language.h\"\n#line 1 \"${name}\"\n@source@")
    target_sources(${target} PRIVATE ${rewritten})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_link_libraries(${target} PRIVATE kgtrain_options)
  target_compile_options(${target} PRIVATE -O2 -fno-strict-aliasing -fno-math-errno -Wno-unknown-pragmas)
endfunction()

file(GLOB simulation CONFIGURE_DEPENDS *.cpp)
file(GLOB product_cuda CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/cuda/*.cpp)
file(GLOB product_kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/cuda/*.cu)
add_library(simulated_gpu OBJECT ${simulation} ${product_cuda})
target_include_directories(simulated_gpu PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
set_source_files_properties(${product_cuda} PROPERTIES COMPILE_DEFINITIONS KGTRAIN_SIMULATED_GPU)
target_link_libraries(simulated_gpu PUBLIC cluster)
target_precompile_headers(simulated_gpu REUSE_FROM hub)
kgtrain_compile_by_folder(simulated_gpu)

# Checking each access (accesses.h) makes kernels several times slower, so most programs do without.
add_library(emulated_kernels OBJECT)
emulate_kernels(emulated_kernels ${product_kernels})
add_library(checked_kernels OBJECT)
emulate_kernels(checked_kernels ${product_kernels} ${CMAKE_CURRENT_SOURCE_DIR}/planted/block_sum.cu)
# A misaligned access traps, as it does on a GPU.
target_compile_options(checked_kernels PRIVATE -fsanitize=thread,alignment -fsanitize-trap=alignment
                                               --param=tsan-instrument-func-entry-exit=0)

# Beside bin/, so that kgtrain finds ../share.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/simulated-bin)

# simulate_program(PROGRAM NAME KERNELS): the CPU build's PROGRAM, as simulated-bin/NAME.
function(simulate_program program name kernels)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  add_executable(simulated_${name} $<TARGET_OBJECTS:${program}>)
  target_link_libraries(simulated_${name} PRIVATE simulated_gpu ${kernels} ${libraries})
  set_target_properties(simulated_${name} PROPERTIES OUTPUT_NAME ${name})
endfunction()

foreach(program kgtrain cluster_test shards_test kg_partition_test gpu_fault_probe)
  simulate_program(${program} ${program} emulated_kernels)
endforeach()
simulate_program(kernels_test kernels_test checked_kernels)
simulate_program(kgtrain checked_kgtrain checked_kernels)

add_custom_target(counting_programs)
foreach(program count_steps count_beam_steps)
  add_executable(${program} counting/${program}.cpp)
  target_link_libraries(${program} PRIVATE simulated_gpu emulated_kernels pipeline)
  target_precompile_headers(${program} REUSE_FROM hub)
  add_dependencies(counting_programs ${program})
endforeach()

add_executable(planted_fault planted/planted_fault.cpp)
target_link_libraries(planted_fault PRIVATE simulated_gpu checked_kernels)
target_precompile_headers(planted_fault REUSE_FROM hub)
