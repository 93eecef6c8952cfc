#include "trainer/neural/batch_schedule.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace kgtrain {
namespace {

using Places = std::vector<std::int64_t>;

constexpr std::int64_t kMostSwappedAmong = 64;  // Examples in a share.

std::vector<Places> cut(const Places& share, const std::vector<ExampleCost>& costs,
                        std::int64_t token_limit) {
  std::vector<Places> micro_batches;
  std::vector<std::int64_t> tokens;
  // By an example's tokens. Micro-batches only fill, so no search need start over.
  std::map<std::int64_t, std::size_t> searched;
  for (const std::int64_t place : share) {
    std::size_t& first_with_room = searched[costs[place].tokens];
    while (first_with_room < tokens.size() && tokens[first_with_room] + costs[place].tokens > token_limit)
      ++first_with_room;
    if (first_with_room == tokens.size()) {
      tokens.push_back(0);
      micro_batches.emplace_back();
    }
    tokens[first_with_room] += costs[place].tokens;
    micro_batches[first_with_room].push_back(place);
  }
  return micro_batches;
}

// Swaps the two examples that bring the heaviest and the lightest share nearest. Returns false if none does.
bool swap_to_even(std::vector<Places>& shares, std::vector<double>& loads,
                  const std::vector<ExampleCost>& costs) {
  const auto [light, heavy] = std::ranges::minmax_element(loads);
  const double gap = *heavy - *light;
  double best = gap;
  std::pair<std::int64_t*, std::int64_t*> chosen;
  for (std::int64_t& given : shares[heavy - loads.begin()]) {
    for (std::int64_t& taken : shares[light - loads.begin()]) {
      const double left = std::abs(gap - 2 * (costs[given].flops - costs[taken].flops));
      if (left >= best) continue;
      best = left;
      chosen = {&given, &taken};
    }
  }
  if (chosen.first == nullptr) return false;
  const double moved = costs[*chosen.first].flops - costs[*chosen.second].flops;
  *heavy -= moved;
  *light += moved;
  std::swap(*chosen.first, *chosen.second);
  return true;
}

}  // namespace

BatchSchedule::BatchSchedule(RandomKey seed, std::int64_t examples, std::int64_t batch_size)
    : key_(seed.with("batches")),
      examples_(examples),
      batch_size_(std::min(batch_size, std::max<std::int64_t>(examples, 1))) {}

std::vector<std::int64_t> BatchSchedule::batch(std::int64_t step) {
  const std::int64_t epoch = (step - 1) / steps_per_epoch();
  if (epoch != epoch_) {
    order_ = Places();  // So that two are never held at once.
    order_ = key_.with(epoch).permutation(examples_);
  }
  epoch_ = epoch;
  const std::int64_t first = (step - 1) % steps_per_epoch() * batch_size_;
  return {order_.begin() + first, order_.begin() + std::min(examples_, first + batch_size_)};
}

std::vector<Places> even_shares(const std::vector<ExampleCost>& costs, std::int64_t count) {
  // The costliest example left goes to the share with the least work.
  Places by_cost(costs.size());
  std::iota(by_cost.begin(), by_cost.end(), 0);
  std::ranges::stable_sort(by_cost, std::greater{}, [&](std::int64_t place) { return costs[place].flops; });
  std::vector<Places> shares(count);
  std::vector<double> loads(count);
  for (const std::int64_t place : by_cost) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += costs[place].flops;
    shares[lightest - loads.begin()].push_back(place);
  }
  // Larger shares are even already.
  const std::int64_t swaps = std::ssize(costs) <= kMostSwappedAmong * count ? count : 0;
  for (std::int64_t swap = 0; swap < swaps; ++swap) {
    if (!swap_to_even(shares, loads, costs)) break;
  }
  return shares;
}

std::vector<Places> take_in_turn(const std::vector<Places>& pieces, int ranks, int rank) {
  std::vector<Places> own((pieces.size() + ranks - 1) / ranks);
  for (std::size_t piece = rank; piece < pieces.size(); piece += ranks) own[piece / ranks] = pieces[piece];
  return own;
}

std::vector<Places> balance_across_ranks(const std::vector<ExampleCost>& costs, int ranks, int rank,
                                         std::int64_t token_limit) {
  const std::vector<Places> shares = even_shares(costs, ranks);
  std::size_t count = 1;
  for (const Places& share : shares) count = std::max(count, cut(share, costs, token_limit).size());
  std::vector<Places> own = cut(shares[rank], costs, token_limit);
  own.resize(count);
  return own;
}

}  // namespace kgtrain
