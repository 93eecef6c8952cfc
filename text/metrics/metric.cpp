#include "text/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/keyed_random.h"

namespace kgtrain {
namespace {

// In rising order.
template <class Score>
std::vector<double> score_resamples(std::size_t size, std::int64_t resamples, std::uint64_t seed,
                                    const Score& score) {
  std::vector<std::int64_t> segments(size);
  std::vector<double> scores;
  scores.reserve(resamples);
  for (std::int64_t resample = 0; resample < resamples; ++resample) {
    const RandomKey key = RandomKey(seed).with("bootstrap").with(resample);
    for (std::int64_t i = 0; i < std::ssize(segments); ++i) segments[i] = key.below(std::ssize(segments), i);
    scores.push_back(score(segments));
  }
  std::ranges::sort(scores);
  return scores;
}

Interval middle_of(const std::vector<double>& sorted) {
  const std::size_t tail = sorted.size() / 40;
  return {sorted[tail], sorted[sorted.size() - 1 - tail]};
}

}  // namespace

double Metric::score(std::span<const std::int64_t> segments) const {
  Counts sums(counts.front().size());
  for (const std::int64_t segment : segments)
    std::ranges::transform(sums, counts[segment], sums.begin(), std::plus());
  return of_sums(sums);
}

double Metric::score_of_all() const {
  std::vector<std::int64_t> all(counts.size());
  std::iota(all.begin(), all.end(), 0);
  return score(all);
}

Interval bootstrap_interval(const Metric& metric, std::int64_t resamples, std::uint64_t seed) {
  return middle_of(score_resamples(metric.counts.size(), resamples, seed,
                                   [&](const auto& segments) { return metric.score(segments); }));
}

Comparison compare_systems(const Metric& first, const Metric& second, std::int64_t resamples,
                           std::uint64_t seed) {
  std::vector<std::int64_t> segments(first.counts.size());
  std::iota(segments.begin(), segments.end(), 0);
  const auto difference = [&](const auto& chosen) { return first.score(chosen) - second.score(chosen); };
  const double observed = difference(segments);
  const std::vector<double> differences = score_resamples(segments.size(), resamples, seed, difference);
  const auto [low, high] = middle_of(differences);
  // Centring the resampled differences gives their distribution under the null hypothesis.
  const auto as_extreme = std::ranges::count_if(
      differences, [&](double value) { return std::abs(value - observed) >= std::abs(observed); });
  return {observed, low, high, static_cast<double>(as_extreme + 1) / static_cast<double>(resamples + 1)};
}

}  // namespace kgtrain
