#pragma once

#include <map>
#include <string>
#include <vector>

#include "text/metrics/metric.h"

namespace kgtrain {

// What `kgtrain score` prints.
struct ScoreSheet {
  std::vector<std::vector<Metric>> systems;  // The first is scored, and compared with any second.
  std::map<std::string, std::vector<std::int64_t>> parts;  // Named sets of segments.
  std::map<std::string, std::string> missing;              // Metrics, with how to get each.
  std::int64_t resamples = 1;
  std::uint64_t seed = 1;
  int decimals = 4;  // In the table.

  std::string table() const;
  std::string json() const;
};

}  // namespace kgtrain
