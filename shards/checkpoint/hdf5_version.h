#pragma once

#include <string>

namespace kgtrain {

// Of the library that is loaded.
std::string hdf5_version();

}  // namespace kgtrain
