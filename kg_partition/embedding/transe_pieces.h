#pragma once

#include "kg_partition/embedding/transe_sampler.h"

namespace kgtrain {

// A sampled batch is spread by who owns its entities. This cuts it into pieces of whole groups instead, which
// do not depend on the ranks, and deals them out in turn. Returns this rank's: equally many on every rank,
// the last perhaps empty. Collective.
std::vector<std::vector<SampledGroup>> deal_pieces(Group& ranks, std::vector<SampledGroup> groups,
                                                   std::int64_t pieces);

}  // namespace kgtrain
