#pragma once

#include <string>

namespace kgtrain {

// The version of the HDF5 library that is loaded.
std::string hdf5_version();

}  // namespace kgtrain
