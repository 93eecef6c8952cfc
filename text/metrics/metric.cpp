#include "text/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/keyed_random.h"

namespace kgtrain {

double Metric::score(std::span<const std::int64_t> segments) const {
  Counts sums(counts.front().size());
  for (const std::int64_t segment : segments)
    std::ranges::transform(sums, counts[segment], sums.begin(), std::plus());
  return of_sums(sums);
}

Comparison compare_systems(const Metric& first, const Metric& second, std::int64_t resamples,
                           std::uint64_t seed) {
  std::vector<std::int64_t> segments(first.counts.size());
  std::iota(segments.begin(), segments.end(), 0);
  const double observed = first.score(segments) - second.score(segments);
  std::vector<double> differences;
  for (std::int64_t resample = 0; resample < resamples; ++resample) {
    const RandomKey key = RandomKey(seed).with("bootstrap").with(resample);
    for (std::int64_t i = 0; i < std::ssize(segments); ++i) segments[i] = key.below(std::ssize(segments), i);
    differences.push_back(first.score(segments) - second.score(segments));
  }
  std::ranges::sort(differences);
  // Centred, the resamples stand for systems that do not differ.
  const auto as_extreme = std::ranges::count_if(
      differences, [&](double value) { return std::abs(value - observed) >= std::abs(observed); });
  return {observed, differences[resamples / 40], differences[resamples - 1 - resamples / 40],
          static_cast<double>(as_extreme + 1) / static_cast<double>(resamples + 1)};
}

}  // namespace kgtrain
