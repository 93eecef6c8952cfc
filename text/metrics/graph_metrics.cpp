#include "text/metrics/graph_metrics.h"

#include <algorithm>
#include <set>

#include "text/metrics/assignment.h"
#include "text/metrics/triple_spans.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// The shorter list is filled with empty triples.
std::vector<SpanScores> best_pairs(TripleTexts candidates, TripleTexts references) {
  const std::size_t size = std::max(candidates.size(), references.size());
  candidates.resize(size);
  references.resize(size);
  std::vector<std::vector<SpanScores>> scores(size);
  std::vector<std::vector<double>> gains(size, std::vector<double>(size));
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      for (const SpanScore& score : scores[i].emplace_back(compare_triples(candidates[i], references[j])))
        gains[i][j] += score.f1;
    }
  }
  std::vector<SpanScores> pairs;
  for (const int column : best_assignment(gains)) pairs.push_back(scores[pairs.size()][column]);
  return pairs;
}

// Twice the triples that both have, and the number that each has.
Counts whole_triples(const TripleTexts& candidates, const TripleTexts& references) {
  std::set<std::string> ours, theirs;
  for (const std::string& triple : candidates) ours.insert(lower_case(triple));
  for (const std::string& triple : references) theirs.insert(lower_case(triple));
  const auto common =
      std::ranges::count_if(ours, [&](const std::string& triple) { return theirs.contains(triple); });
  return {2.0 * static_cast<double>(common), static_cast<double>(ours.size() + theirs.size())};
}

constexpr std::array kSpanMeasures{std::pair{"_f1", &SpanScore::f1},
                                   std::pair{"_precision", &SpanScore::precision},
                                   std::pair{"_recall", &SpanScore::recall}};

}  // namespace

std::vector<std::string> graph_metric_names() {
  std::vector<std::string> names;
  for (const auto& kind : kMatchKinds) {
    for (const auto& [suffix, member] : kSpanMeasures) names.push_back(std::string(kind) + suffix);
  }
  names.emplace_back("triple_f1");
  return names;
}

std::vector<Metric> graph_metrics(const std::vector<TripleTexts>& candidates,
                                  const std::vector<TripleTexts>& references) {
  std::vector<std::vector<SpanScores>> pairs;
  Metric whole{"triple_f1", mean_of};
  for (std::size_t entry = 0; entry < references.size(); ++entry) {
    pairs.push_back(best_pairs(candidates[entry], references[entry]));
    whole.counts.push_back(whole_triples(candidates[entry], references[entry]));
  }
  std::vector<Metric> metrics;
  for (std::size_t kind = 0; kind < kMatchKinds.size(); ++kind) {
    for (const auto& [suffix, member] : kSpanMeasures) {
      Metric& metric = metrics.emplace_back(std::string(kMatchKinds[kind]) + suffix, mean_of);
      for (const std::vector<SpanScores>& entry : pairs) {
        double sum = 0;
        for (const SpanScores& pair : entry) sum += pair[kind].*member;
        metric.counts.push_back({sum, static_cast<double>(entry.size())});
      }
    }
  }
  metrics.push_back(whole);
  return metrics;
}

}  // namespace kgtrain
