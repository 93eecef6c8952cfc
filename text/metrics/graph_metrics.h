#pragma once

#include <string>
#include <vector>

#include "text/metrics/metric.h"

namespace kgtrain {

// Triples as they are written, "s | p | o".
using TripleTexts = std::vector<std::string>;

std::vector<std::string> graph_metric_names();

// The challenge's four F1 scores with their precision and recall, such as `exact_f1`, and the micro-averaged
// `triple_f1` of whole triples. The two lists are of equal length, with a segment for each entry.
std::vector<Metric> graph_metrics(const std::vector<TripleTexts>& candidates,
                                  const std::vector<TripleTexts>& references);

}  // namespace kgtrain
