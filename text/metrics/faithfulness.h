#pragma once

#include "text/metrics/metric.h"
#include "text/triples/triple.h"

// Metrics that compare a text with its triples, and need no model. Each takes a graph for each segment.
namespace kgtrain {

// PARENT (Dhingra et al. 2019) by word overlap, with a λ of 0.5: precision, recall and F1.
std::vector<Metric> parent(const Segments& segments, const std::vector<Triples>& graphs);

// The values that the texts leave out, and those that they invent, for each subject or object.
std::vector<Metric> value_rates(const Segments& segments, const std::vector<Triples>& graphs);

}  // namespace kgtrain
