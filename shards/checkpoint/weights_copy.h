#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

// Writes a checkpoint again without the optimizer's state, verifying what it copies. `target` may be
// `checkpoint` itself. `alone` is a group of one.
void copy_weights(Group& alone, const std::filesystem::path& checkpoint, const std::filesystem::path& target);

}  // namespace kgtrain
