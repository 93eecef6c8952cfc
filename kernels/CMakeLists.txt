kgtrain_layer(kernels PUBLIC base torch PRIVATE DNNL::dnnl OpenMP::OpenMP_CXX)
kgtrain_precompile(kernels ${kgtrain_tensor_headers})

# The compiler vectorises the tuned loops; it may not while they could set errno or trap.
file(GLOB_RECURSE tuned_sources CONFIGURE_DEPENDS cpu/*.cpp)
set_source_files_properties(${tuned_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
