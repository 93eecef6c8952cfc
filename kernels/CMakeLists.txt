kgtrain_layer(kernels PUBLIC base torch PRIVATE DNNL::dnnl OpenMP::OpenMP_CXX)
kgtrain_precompile(kernels ${kgtrain_tensor_headers})

# The compiler vectorises the tuned loops; it may not while they could set errno or trap.
file(GLOB_RECURSE tuned_sources CONFIGURE_DEPENDS cpu/*.cpp)
set_source_files_properties(${tuned_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")

if(KGTRAIN_CUDA)
  target_link_libraries(kernels PRIVATE CUDA::cublas)
  # The rules that the kernels share with the CPU use the standard library's constexpr functions.
  set(nvcc_options --expt-relaxed-constexpr)
  if(KGTRAIN_WARNINGS_AS_ERRORS)
    # A kernel that spills registers, or keeps an array in local memory, fails the build.
    list(APPEND nvcc_options --Werror=all-warnings -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
  endif()
  target_compile_options(kernels PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
  set_target_properties(kernels PROPERTIES CUDA_STANDARD 20)
endif()
