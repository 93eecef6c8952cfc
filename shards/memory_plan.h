#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cluster/devices/devices.h"
#include "kernels/block.h"
#include "shards/layout.h"

namespace kgtrain {

// What training a model takes on one kind of device and in one precision, known without allocating it.
struct Footprint {
  std::vector<std::int64_t> block_sizes;         // The parameters of each trainable block,
  std::vector<std::int64_t> frozen_block_sizes;  // and of each frozen one.
  // For a full micro-batch:
  std::int64_t activation_bytes = 0;             // all that is kept for backward,
  std::int64_t recomputed_activation_bytes = 0;  // or what is kept with recomputation;
  std::int64_t attention_bytes = 0;              // what one layer's attention holds while it runs;
  std::int64_t logits = 0;                       // the rows times the classes.
  bool recompute = false;
  bool has_adapters = false;  // Then the trainable block stays gathered, and backward visits the frozen ones.

  void add_blocks(const Blocks& blocks);
  // The trainable ones.
  std::int64_t parameters() const;
  std::int64_t frozen_parameters() const;
};

// Bytes for one rank.
struct MemoryEstimate {
  std::int64_t state = 0;    // Weights, gradients and moments that last from step to step.
  std::int64_t working = 0;  // Activations, gathered blocks, buffers and the program itself.
  // Sent in a step of one micro-batch, and for each further one.
  std::int64_t traffic = 0;
  std::int64_t traffic_per_further_micro_batch = 0;

  std::int64_t peak() const { return state + working; }
};

MemoryEstimate estimate_memory(const Footprint& footprint, const Layout& layout,
                               const DeviceAndPrecision& compute);

// `layout` with the mode that is `asked` for; if none is, with the mode of the least traffic that fits in
// `available` bytes a rank. If it does not fit, throws an InputError that says what would.
Layout fit_layout(const Footprint& footprint, std::optional<Sharding> asked, Layout layout,
                  const DeviceAndPrecision& compute, std::int64_t available);

// The size of the shard groups of `ranks` ranks, with `ranks_per_host` for `shard_group: host`.
int shard_group_size(const LayoutSettings& settings, int ranks, int ranks_per_host);

// The bytes that `memory_gib` gives a rank, if it is set.
std::optional<std::int64_t> configured_memory(const LayoutSettings& settings);

// fit_layout for the running job. Collective.
Layout choose_layout(Group& world, const Footprint& footprint, const LayoutSettings& settings,
                     const DeviceAndPrecision& compute);

// For the log.
std::string describe(const Layout& layout);
std::string format_gib(std::int64_t bytes);

}  // namespace kgtrain
