kgtrain_layer(kernels PUBLIC base torch PRIVATE DNNL::dnnl OpenMP::OpenMP_CXX)
kgtrain_precompile(kernels ${kgtrain_tensor_headers})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB processor_sources CONFIGURE_DEPENDS cpu/x86/*.cpp)
else()
  file(GLOB processor_sources CONFIGURE_DEPENDS cpu/no_x86/*.cpp)
endif()
target_sources(kernels PRIVATE ${processor_sources})

# The compiler vectorises the tuned loops; it may not while they could set errno or trap.
file(GLOB tuned_sources CONFIGURE_DEPENDS cpu/*.cpp)
set_source_files_properties(${tuned_sources} ${processor_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math")
