#include "kg_partition/embedding/transe_pieces.h"

#include <algorithm>
#include <numeric>

#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

struct GroupedPositive {
  std::int32_t group = 0;
  Fact fact;
  auto operator<=>(const GroupedPositive&) const = default;
};

}  // namespace

std::vector<std::vector<SampledGroup>> deal_pieces(Group& ranks, std::vector<SampledGroup> groups,
                                                   std::int64_t pieces) {
  pieces = std::min(pieces, std::ssize(groups));
  const auto piece_of = [&](std::int64_t group) { return group * pieces / std::ssize(groups); };
  std::vector<std::vector<GroupedPositive>> positives(ranks.size());
  std::vector<std::vector<std::uint8_t>> counted(ranks.size());
  for (std::int32_t group = 0; group < std::ssize(groups); ++group) {
    const std::int64_t rank = piece_of(group) % ranks.size();
    for (const Fact& fact : std::exchange(groups[group].positives, {}))
      positives[rank].push_back({group, fact});
    std::ranges::copy(std::exchange(groups[group].counted, {}), std::back_inserter(counted[rank]));
  }
  const std::vector<GroupedPositive> arrived = exchange_values(ranks, positives);
  const std::vector<std::uint8_t> arrived_counted = exchange_values(ranks, counted);

  // Sorted, so that it no longer shows who sent what.
  std::vector<std::size_t> order(arrived.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t place) { return arrived[place]; });
  for (const std::size_t place : order) {
    SampledGroup& group = groups[arrived[place].group];
    group.positives.push_back(arrived[place].fact);
    std::ranges::copy(
        std::span(arrived_counted).subspan(place * group.negatives.size(), group.negatives.size()),
        std::back_inserter(group.counted));
  }
  std::vector<std::vector<SampledGroup>> own((pieces + ranks.size() - 1) / ranks.size());
  for (std::int64_t group = 0; group < std::ssize(groups); ++group) {
    if (piece_of(group) % ranks.size() == ranks.rank())
      own[piece_of(group) / ranks.size()].push_back(groups[group]);
  }
  return own;
}

}  // namespace kgtrain
