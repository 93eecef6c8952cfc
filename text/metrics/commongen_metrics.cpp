#include "text/metrics/commongen_metrics.h"

#include <algorithm>
#include <map>

#include "text/english/inflection.h"
#include "text/metrics/rouge.h"
#include "text/metrics/text_metrics.h"

namespace kgtrain {
namespace {

// The mean of a share over all lines, so that a set weighs as many as it has references.
template <class Share>
Metric mean_over_lines(const std::string& name, const PredictedSets& sets, const Share& share_of) {
  Metric metric{name, mean_of};
  for (const PredictedSet& set : sets) {
    double sum = 0;
    for (std::size_t line = 0; line < set.references.size(); ++line) sum += share_of(set, line);
    metric.counts.push_back({sum, static_cast<double>(set.references.size())});
  }
  return metric;
}

double covered_share(const PredictedSet& set, std::size_t line) {
  const std::size_t missing = missing_concepts(set.predictions[line], set.concepts).size();
  return 1 - static_cast<double>(missing) / static_cast<double>(set.concepts.size());
}

Metric scaled(double factor, Metric metric) {
  metric.of_sums = [factor, plain = metric.of_sums](const Counts& sums) { return factor * plain(sums); };
  return metric;
}

}  // namespace

PredictedSets merge_repeated_sets(const PredictedSets& sets) {
  PredictedSets merged;
  std::map<std::vector<std::string>, std::size_t> places;
  for (const PredictedSet& set : sets) {
    const auto [place, is_new] = places.emplace(set.concepts, merged.size());
    if (is_new) merged.push_back({set.concepts});
    std::ranges::copy(set.references, std::back_inserter(merged[place->second].references));
    std::ranges::copy(set.predictions, std::back_inserter(merged[place->second].predictions));
  }
  return merged;
}

std::vector<std::string> commongen_metric_names() {
  return {"bleu-3", "bleu-4", "rouge-2", "rouge-l", "meteor", "cider", "coverage"};
}

std::vector<Metric> commongen_metrics(const PredictedSets& sets, const MetricChoice& choice,
                                      const std::filesystem::path& meteor_jar) {
  Segments segments;
  for (const PredictedSet& set : sets) segments.push_back({set.predictions.front(), set.references});
  const auto rouge = [&](const std::string& name, const auto& f1) {
    return mean_over_lines(name, sets, [&](const PredictedSet& set, std::size_t line) {
      return f1(rouge_words(as_official_prediction(set.predictions[line])),
                rouge_words(set.references[line]));
    });
  };
  std::vector<Metric> metrics;
  if (choice.has("bleu-3")) metrics.push_back(scaled(100, coco_bleu(segments, 3)));
  if (choice.has("bleu-4")) metrics.push_back(scaled(100, coco_bleu(segments, 4)));
  if (choice.has("rouge-2")) metrics.push_back(scaled(100, rouge("rouge-2", rouge_2)));
  if (choice.has("rouge-l")) metrics.push_back(scaled(100, rouge("rouge-l", rouge_l)));
  if (choice.has("meteor") && !meteor_jar.empty())
    metrics.push_back(scaled(100, meteor(segments, meteor_jar, spacy_words)));
  if (choice.has("cider")) metrics.push_back(scaled(10, cider(segments)));
  if (choice.has("coverage"))
    metrics.push_back(scaled(100, mean_over_lines("coverage", sets, covered_share)));
  return metrics;
}

}  // namespace kgtrain
