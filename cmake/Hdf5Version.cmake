# Not by find_package, for which HDF5 2 is no match for a request of 1.12.
if(HDF5_VERSION VERSION_LESS 1.12.1)
  message(FATAL_ERROR "kgtrain needs HDF5 1.12.1 or later, but the one in ${HDF5_INCLUDE_DIRS} is ${HDF5_VERSION}; "
                      "load a newer one, or set HDF5_ROOT")
endif()
