#pragma once

#include <map>
#include <string>
#include <vector>

#include "text/metrics/metric.h"
#include "text/metrics/metric_choice.h"

namespace kgtrain {

// What `kgtrain score` prints.
struct ScoreSheet {
  std::vector<std::vector<Metric>> systems;  // The first is scored, and compared with any second.
  std::map<std::string, std::vector<std::int64_t>> parts;  // Named sets of segments.
  std::map<std::string, std::string> missing;              // Metrics, with how to get each.
  std::int64_t resamples = 1;
  std::uint64_t seed = 1;
  int decimals = 4;  // In the table.

  // Lists a metric that cannot be computed. If the user asked for it by name, that is an InputError.
  void note_missing(const std::string& metric, const MetricChoice& choice, const std::string& remedy);

  std::string table() const;
  std::string json() const;
};

}  // namespace kgtrain
