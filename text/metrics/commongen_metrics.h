#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/metrics/metric.h"
#include "text/metrics/metric_choice.h"

// CommonGen's metrics, on the scale of its tables; docs/scoring.md has the definitions.
namespace kgtrain {

// The lines that the official scorer would read for one concept set.
struct PredictedSet {
  std::vector<std::string> concepts;
  std::vector<std::string> references;   // At least one.
  std::vector<std::string> predictions;  // One for each reference.
};
using PredictedSets = std::vector<PredictedSet>;

// As the official scorer groups them: a set with an earlier one's concepts, in the same order, joins it.
PredictedSets merge_repeated_sets(const PredictedSets& sets);

std::vector<std::string> commongen_metric_names();

// Each has a segment for each set. METEOR is left out without the path of its program.
std::vector<Metric> commongen_metrics(const PredictedSets& sets, const MetricChoice& choice,
                                      const std::filesystem::path& meteor_jar);

}  // namespace kgtrain
