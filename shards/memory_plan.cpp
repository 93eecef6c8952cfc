#include "shards/memory_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "kernels/dispatch.h"
#include "kernels/ops/cross_entropy.h"
#include "shards/memory_budget.h"

namespace kgtrain {
namespace {

constexpr double kGib = 1 << 30;
constexpr double kMostGib = 1 << 30;  // Whose bytes an integer still holds.
// The libraries, the tokenizer and a data set, measured on the host.
constexpr std::int64_t kHostProgramBytes = std::int64_t{200} << 20;
// Allowances on a GPU, for what is allocated after the plan is made. None has been measured on one.
constexpr std::int64_t kGpuLibraryBytes = std::int64_t{512} << 20;  // cuBLAS's workspaces, and kernels' code.
constexpr std::int64_t kCommunicatorBytes = std::int64_t{512} << 20;
constexpr double kFragmentation = 0.1;  // Of the tensors that come and go.
constexpr int kMostRanksTried = 1 << 16;

// `vocabulary_matrix` is the number of its parameters.
std::int64_t loss_bytes(const Footprint& footprint, const DeviceAndPrecision& compute,
                        std::int64_t vocabulary_matrix) {
  if (use_tuned_kernels())
    return std::min(footprint.logits, logits_together(compute.device)) * (4 + compute.value_bytes() % 4);
  // Beside the logits, the log-probabilities and two fp32 gradients; and the matrix's gradient.
  return footprint.logits * 16 + vocabulary_matrix * 4;
}

std::array<std::int64_t, 2> two_largest(const std::vector<std::int64_t>& sizes) {
  std::array<std::int64_t, 2> largest{};
  std::ranges::partial_sort_copy(sizes, largest, std::greater());
  return largest;
}

// All that a rank needs beside its `tensors`.
std::int64_t overhead_bytes(std::int64_t tensors, const Layout& layout, const DeviceAndPrecision& compute) {
  if (compute.device.is_cpu()) return kHostProgramBytes;
  const std::array groups{layout.ranks, layout.shards(), layout.replicas(), layout.exact ? layout.ranks : 1};
  const std::int64_t communicators = std::ranges::count_if(groups, [](int size) { return size > 1; });
  return kGpuLibraryBytes + communicators * kCommunicatorBytes + std::llround(kFragmentation * tensors);
}

std::vector<std::string> ways_to_fit(Footprint footprint, const Layout& asked,
                                     const DeviceAndPrecision& compute, std::int64_t available) {
  const auto fits = [&](Layout layout) {
    layout.exact = asked.exact;
    return estimate_memory(footprint, layout, compute).peak() <= available;
  };
  std::vector<std::string> ways;
  for (const Sharding mode : {Sharding::kOptimizer, Sharding::kGradients, Sharding::kParameters}) {
    if (ways.empty() && fits({mode, asked.ranks, asked.shard_group}))
      ways.push_back(fmt::format("sharding={}", name_of(mode)));
  }
  if (asked.shard_group < asked.ranks && fits({Sharding::kParameters, asked.ranks, asked.ranks})) {
    ways.emplace_back("sharding=parameters with shard_group=all");
  }
  for (int ranks = std::min(asked.ranks, kMostRanksTried) + 1; ways.empty() && ranks <= kMostRanksTried;
       ++ranks) {
    if (fits({Sharding::kParameters, ranks, ranks}))
      ways.push_back(fmt::format("sharding=parameters on {} ranks with as much memory each", ranks));
  }
  footprint.recompute = true;
  if (fits(asked)) ways.emplace_back("the stage's recompute=true");
  footprint.recomputed_activation_bytes = footprint.attention_bytes = footprint.logits = 0;
  if (fits(asked)) ways.emplace_back(asked.exact ? "more `pieces`" : "a smaller micro_batch_tokens");
  if (ways.empty()) ways.emplace_back("a smaller model, or more memory");
  return ways;
}

}  // namespace

void Footprint::add_blocks(const Blocks& blocks) {
  for (const Block& block : blocks)
    (block.trainable() ? block_sizes : frozen_block_sizes).push_back(block.size());
  has_adapters = !blocks.empty() && blocks.front().holds_adapters();
}

std::int64_t Footprint::parameters() const {
  return std::accumulate(block_sizes.begin(), block_sizes.end(), std::int64_t{0});
}

std::int64_t Footprint::frozen_parameters() const {
  return std::accumulate(frozen_block_sizes.begin(), frozen_block_sizes.end(), std::int64_t{0});
}

MemoryEstimate estimate_memory(const Footprint& footprint, const Layout& layout,
                               const DeviceAndPrecision& compute) {
  const std::int64_t value_bytes = compute.value_bytes();
  const std::int64_t all = footprint.parameters();
  const std::int64_t own = all / layout.shards();
  const auto [largest, layer] = two_largest(footprint.block_sizes);
  const auto [largest_gathered, layer_gathered] =
      two_largest(footprint.has_adapters ? footprint.frozen_block_sizes : footprint.block_sizes);
  const bool gathers_trainable = layout.shards_parameters() && !footprint.has_adapters;

  MemoryEstimate estimate;
  const bool masters_are_values = value_bytes == 4 && !gathers_trainable;
  estimate.state = (gathers_trainable ? 0 : all * value_bytes) + (masters_are_values ? 0 : own * 4) +
                   (layout.shards_gradients() ? own : all) * 4 + own * 8;
  // A frozen block has its values and nothing else.
  const std::int64_t frozen = footprint.frozen_parameters() * value_bytes;
  const std::int64_t frozen_elsewhere = layout.shards_parameters() ? frozen - frozen / layout.shards() : 0;
  estimate.state += frozen - frozen_elsewhere;
  const std::int64_t frozen_gathered =
      frozen_elsewhere > 0 ? std::ranges::max(footprint.frozen_block_sizes) * value_bytes : 0;

  // Two moments compete for the peak: the turn to backward, when all activations and the largest block are in
  // memory, and the reduction of that block at the end of backward.
  const std::int64_t activations =
      footprint.recompute ? footprint.recomputed_activation_bytes : footprint.activation_bytes;
  const std::int64_t at_loss = activations +
                               std::max(loss_bytes(footprint, compute, largest), footprint.attention_bytes) +
                               (layout.shards_parameters() ? largest_gathered * value_bytes : 0);
  const std::int64_t received =
      (layout.exact ? largest : largest - largest / std::max(layout.shards(), layout.replicas())) * 4;
  // A layer is in use while the next is gathered and the last is reduced.
  const std::int64_t passing = (layout.shards_parameters() ? 2 * layer_gathered * value_bytes : 0) +
                               (layout.shards_gradients() ? 2 * layer * 4 : 0);
  const std::int64_t tensors = (layout.shards_gradients() ? largest * 4 : 0) + passing +
                               std::max({at_loss, received, frozen_gathered});
  estimate.working = tensors + overhead_bytes(tensors, layout, compute);

  const std::int64_t reduce = (all - (layout.exact ? all / layout.ranks : own)) * 4;
  const std::int64_t gather = (all - own) * value_bytes;
  const std::int64_t across_replicas = (layout.exact ? 1 : 2) * (own - own / layout.replicas()) * 4;
  const std::int64_t gather_frozen = frozen_elsewhere * (footprint.has_adapters ? 2 : 1);
  estimate.traffic = reduce + gather * (gathers_trainable ? 2 : 1) + across_replicas + gather_frozen;
  estimate.traffic_per_further_micro_batch =
      (layout.shards_gradients() ? reduce : 0) + (gathers_trainable ? 2 * gather : 0) + gather_frozen;
  return estimate;
}

Layout fit_layout(const Footprint& footprint, std::optional<Sharding> asked, Layout layout,
                  const DeviceAndPrecision& compute, std::int64_t available) {
  // `none` never sends less than `optimizer`, and repeats the update on every rank.
  std::vector modes{Sharding::kOptimizer, Sharding::kGradients, Sharding::kParameters};
  if (layout.shard_group == 1) modes = {Sharding::kNone};
  if (asked) modes = {*asked};
  for (const Sharding mode : modes) {
    layout.mode = mode;
    if (estimate_memory(footprint, layout, compute).peak() <= available) return layout;
  }
  throw InputError(
      {.cause =
           fmt::format("with sharding={} on {} rank(s), a rank needs about {} and has {}",
                       name_of(layout.mode), layout.ranks,
                       format_gib(estimate_memory(footprint, layout, compute).peak()), format_gib(available)),
       .remedy = fmt::format("it would fit with {} (see `kgtrain plan`; memory_gib sets what a rank has)",
                             fmt::join(ways_to_fit(footprint, layout, compute, available), ", or "))});
}

int shard_group_size(const LayoutSettings& settings, int ranks, int ranks_per_host) {
  int size = settings.shard_group < 0 ? ranks_per_host : settings.shard_group;
  if (size == 0 || size > ranks) size = ranks;
  if (ranks % size != 0) {
    throw InputError(
        {.cause = fmt::format("shard_group is {}, which does not divide the {} ranks", size, ranks),
         .remedy = "choose a divisor, or shard_group=all"});
  }
  return size;
}

std::optional<std::int64_t> configured_memory(const LayoutSettings& settings) {
  if (settings.memory_gib <= 0) return std::nullopt;
  return static_cast<std::int64_t>(std::min(settings.memory_gib, kMostGib) * kGib);
}

Layout choose_layout(Group& world, const Footprint& footprint, const LayoutSettings& settings,
                     const DeviceAndPrecision& compute) {
  int ranks_per_host = 1;
  if (settings.shard_group < 0) {
    const std::unique_ptr<Group> host = split_by_host(world);
    ranks_per_host = host->size();
    const bool scattered = host->max(world.rank() / ranks_per_host) != world.rank() / ranks_per_host;
    if (world.any(world.max(ranks_per_host) != ranks_per_host || scattered)) {
      throw InputError(
          {.cause = "shard_group=host needs the same number of consecutive ranks on every host",
           .remedy = "launch with --map-by slot (mpirun) or --distribution=block (srun), or give a number"});
    }
  }
  const std::int64_t available =
      MemoryBudget(world, compute.device, configured_memory(settings)).device_bytes();
  const Layout layout{.ranks = world.size(),
                      .shard_group = shard_group_size(settings, world.size(), ranks_per_host),
                      .exact = settings.exact};
  return fit_layout(footprint, settings.sharding, layout, compute, available);
}

std::string describe(const Layout& layout) {
  const std::string mode = fmt::format("sharding {}", name_of(layout.mode));
  return layout.shards() > 1 && layout.replicas() > 1
             ? fmt::format("{} in groups of {} ranks", mode, layout.shards())
             : mode;
}

std::string format_gib(std::int64_t bytes) {
  return fmt::format("{:.2f} GiB", static_cast<double>(bytes) / kGib);
}

}  // namespace kgtrain
