#pragma once

#include "cluster/collectives/group.h"

namespace kgtrain {

// All the ranks of this test program. A multi-rank test uses EXPECT: an early return strands its peers.
Group& test_world();

}  // namespace kgtrain
