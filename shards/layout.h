#pragma once

#include <optional>
#include <string>

namespace kgtrain {

// What a rank keeps only its slice of. Each mode includes the one before it (ZeRO 0 to 3).
enum class Sharding { kNone, kOptimizer, kGradients, kParameters };

// How a job is spread over ranks. Nothing here changes a run's result beyond rounding.
struct LayoutSettings {
  std::optional<Sharding> sharding;  // Empty for `auto`: the cheapest mode that fits.
  int shard_group = 0;               // Ranks that share one copy of the state; 0 for all, -1 for a host's.
  double memory_gib = 0;             // What a rank may use; 0 to ask the machine.
};

}  // namespace kgtrain
