#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

struct PruneOptions {
  std::filesystem::path output;
  bool dry_run = false;
};

// Leaves each complete stage of a run only its chosen checkpoint, without the optimizer's state.
void prune_command(Group& world, const PruneOptions& options);

}  // namespace kgtrain
