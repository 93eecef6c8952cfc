#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"

namespace kgtrain {

struct Segment {
  std::string hypothesis;
  std::vector<std::string> references;  // At least one, and none empty.
  // The WebNLG challenge's scorers read as many reference files for every segment, so they see an empty line
  // where a segment has fewer. It flatters a very short text in BLEU, and a very long one in TER.
  bool has_empty_reference = false;
  Location origin;
};
using Segments = std::vector<Segment>;

using Counts = std::vector<double>;

// A corpus's score is a function of its segments' summed counts, so parts and resamples cost little.
struct Metric {
  std::string name;
  std::function<double(const Counts&)> of_sums;
  std::vector<Counts> counts;  // By segment.

  // Of these segments, which may repeat; at least one.
  double score(std::span<const std::int64_t> segments) const;
  double score_of_all() const;
};

// For counts that are a sum and its number of terms.
inline double mean_of(const Counts& sums) { return sums[0] / sums[1]; }

// The middle 95% of the scores of resampled segments.
struct Interval {
  double low = 0;
  double high = 0;
};
Interval bootstrap_interval(const Metric& metric, std::int64_t resamples, std::uint64_t seed);

// The paired bootstrap (Koehn 2004).
struct Comparison {
  double difference = 0;  // The first system's score less the second's.
  double low = 0;         // Its 95% interval.
  double high = 0;
  double p = 1;  // Two-sided.
};
Comparison compare_systems(const Metric& first, const Metric& second, std::int64_t resamples,
                           std::uint64_t seed);

}  // namespace kgtrain
