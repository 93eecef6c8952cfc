# MPI's -pthread defines _REENTRANT, and GCC then refuses the shared precompiled header. Only linking needs the flag.
get_property(mpi_options TARGET MPI::MPI_CXX PROPERTY INTERFACE_COMPILE_OPTIONS)
list(FILTER mpi_options EXCLUDE REGEX "-pthread")
set_property(TARGET MPI::MPI_CXX PROPERTY INTERFACE_COMPILE_OPTIONS ${mpi_options})

kgtrain_layer(cluster HEADERS_OF hub PUBLIC kernels PRIVATE MPI::MPI_CXX kgtrain::asio)

if(KGTRAIN_CUDA)
  kgtrain_find_library(nccl nccl.h)
  target_link_libraries(cluster PRIVATE kgtrain::nccl CUDA::cudart)
  # LibTorch's header is empty without it.
  file(GLOB nccl_sources CONFIGURE_DEPENDS cuda/*.cpp)
  set_source_files_properties(${nccl_sources} PROPERTIES COMPILE_DEFINITIONS USE_C10D_NCCL)
endif()
