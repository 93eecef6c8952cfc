#pragma once

#include <array>
#include <optional>

namespace kgtrain {

// What a rank keeps only its slice of. Each mode includes the one before it (ZeRO 0 to 3).
enum class Sharding { kNone, kOptimizer, kGradients, kParameters };

constexpr std::array kShardingNames{"none", "optimizer", "gradients", "parameters"};
constexpr const char* name_of(Sharding mode) { return kShardingNames.at(static_cast<int>(mode)); }

// How the user asks for a job to be spread. Nothing here changes a run's result beyond rounding.
struct LayoutSettings {
  std::optional<Sharding> sharding;  // Empty for `auto`: the cheapest mode that fits.
  int shard_group = 0;               // Ranks that share one copy of the state; 0 for all, -1 for a host's.
  bool exact = false;                // Then it does not even change the rounding.
  double memory_gib = 0;             // What a rank may use; 0 to ask the machine.
};

struct Layout {
  Sharding mode = Sharding::kNone;
  int ranks = 1;
  int shard_group = 1;  // Consecutive ranks that share one copy of the state; it divides `ranks`.
  bool exact = false;   // Every micro-batch's gradients are then added by themselves, in one order.

  int shards() const { return mode == Sharding::kNone ? 1 : shard_group; }
  int replicas() const { return ranks / shards(); }
  // Then a whole block's gradients last only until they are reduced, after each micro-batch.
  bool shards_gradients() const { return exact || mode >= Sharding::kGradients; }
  // How many blocks' gradient reductions may be in flight. More of them let a rank run ahead of a slower one,
  // but with sharded gradients each holds a whole block's memory.
  int blocks_under_way() const { return shards_gradients() ? 1 : 4; }
  bool shards_parameters() const { return mode == Sharding::kParameters; }
};

}  // namespace kgtrain
