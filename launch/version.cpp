#include "launch/version.h"

#include <boost/version.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <metis.h>
#include <xxhash.h>

#include "cluster/devices/machine.h"
#include "pipeline/shipped.h"
#include "shards/checkpoint/hdf5_version.h"
#include "text/unicode.h"

namespace kgtrain {

std::string version_text() {
  const std::string libraries = fmt::format(
      "{}, HDF5 {}, {}, METIS {}.{}.{}, xxHash {}.{}.{}, Boost {}.{}", library_versions(), hdf5_version(),
      KGTRAIN_PACKAGES, METIS_VER_MAJOR, METIS_VER_MINOR, METIS_VER_SUBMINOR, XXH_VERSION_MAJOR,
      XXH_VERSION_MINOR, XXH_VERSION_RELEASE, BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000);
  return fmt::format("kgtrain {}\nbuilt with:\n  {}\nconfigurations and samples: {}", KGTRAIN_VERSION,
                     fmt::join(split_fields(libraries, ", "), "\n  "), shipped_folder().string());
}

}  // namespace kgtrain
