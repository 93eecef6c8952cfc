#include "shards/checkpoint/hdf5_version.h"

#include <fmt/format.h>
#include <hdf5.h>

namespace kgtrain {

std::string hdf5_version() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned release = 0;
  H5get_libversion(&major, &minor, &release);
  return fmt::format("{}.{}.{}", major, minor, release);
}

}  // namespace kgtrain
