#include "kg_partition/embedding/transe_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

// On the host, with their copies while a batch is padded and routed.
constexpr double kPositiveBytes = 160;
constexpr double kNegativeBytes = 64;
constexpr double kGroupBytes = 256;
constexpr double kPairBytes = 4;

MemoryNeed transe_need(const TranseData& data, const TranseSettings& settings, at::Device device) {
  const double ranks = data.graph().group().size();
  const double entities = std::ssize(data.entities().nodes());
  const double relations = std::ssize(data.graph().relations());
  const double groups = std::min(settings.negative_groups, settings.batch_size);
  // Every rank draws all groups, and pads each to at least one positive.
  const double pieces = std::min<double>(settings.pieces, groups);
  const double own_pieces = pieces > 0 ? std::ceil(pieces / ranks) : 1;
  const double positives =
      std::max(groups, settings.batch_size * (pieces > 0 ? own_pieces / pieces : 1 / ranks));
  const double negatives = groups * settings.negatives;
  const double pairs = positives * settings.negatives;

  // A table has a normalised copy while it is scored. A step's rows have that, their gradients and the sums.
  double rows = 2 * entities / ranks + 4 * relations + 4 * std::min(entities, 2 * positives + negatives);
  // Each piece's gradients are kept until the last is done, and all ranks' of the relations are gathered.
  if (pieces > 0)
    rows += std::min(own_pieces * entities, 2 * positives + negatives) + (own_pieces + ranks) * relations;
  // The tuned kernel has the distances and slopes of 64 positives at a time.
  double distances = 2 * std::min(64.0, positives / groups) * settings.negatives;
  if (device.is_cuda() || !use_tuned_kernels()) {
    rows += 6 * positives + 3 * negatives;
    distances = 6 * pairs;
  }
  return {.host = kPositiveBytes * positives + kNegativeBytes * negatives + kGroupBytes * groups +
                  kPairBytes * pairs,
          .device = sizeof(float) * (rows * settings.dimensions + distances)};
}

}  // namespace

void check_transe_memory(const TranseData& data, const TranseSettings& settings, at::Device device,
                         const MemoryBudget& budget, const ConfigSection& config) {
  const MemoryNeed need = transe_need(data, settings, device);
  if (budget.share(need) <= 1) return;
  const std::array sizes{std::pair("dimensions", &TranseSettings::dimensions),
                         std::pair("batch_size", &TranseSettings::batch_size),
                         std::pair("negatives", &TranseSettings::negatives),
                         std::pair("negative_groups", &TranseSettings::negative_groups)};
  // The one whose default would save the most.
  const auto [key, size] = std::ranges::min(sizes, {}, [&](const auto& candidate) {
    TranseSettings usual = settings;
    usual.*candidate.second = TranseSettings().*candidate.second;
    return budget.share(transe_need(data, usual, device));
  });
  config.reject(key,
                fmt::format("with {}, TransE on {} entities needs {}", settings.*size,
                            data.entities().nodes().size(), budget.shortage(need)),
                "lower it, or use more hosts (memory_gib sets what a rank has)");
}

}  // namespace kgtrain
