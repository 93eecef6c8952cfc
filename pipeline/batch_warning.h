#pragma once

#include <string>

#include "pipeline/run_config.h"

namespace kgtrain {

// Says that the stage's batch leaves each of `ranks` ranks too little to do, and names a size that would use
// them; empty if it does not. Reads no file.
std::string small_batch_warning(const ConfiguredStage& stage, std::int64_t ranks, bool on_gpus);

}  // namespace kgtrain
