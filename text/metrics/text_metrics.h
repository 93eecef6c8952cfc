#pragma once

#include <filesystem>

#include "text/metrics/metric.h"
#include "text/metrics/words.h"

// Metrics of texts, as the official scorers compute them; docs/scoring.md has the definitions.
namespace kgtrain {

// The WebNLG 2020 challenge's. The names are of all that we compute, BERTScore too.
inline std::vector<std::string> webnlg_metric_names() {
  return {"bleu", "chrf++", "ter", "meteor", "bertscore_precision", "bertscore_recall", "bertscore_f1"};
}
Metric bleu(const Segments& segments);
Metric chrf_plus_plus(const Segments& segments);
Metric ter(const Segments& segments);
// TER against one reference, which is not empty.
double edit_rate(const Words& hypothesis, const Words& reference);

// The COCO caption scorer's, on spaCy's tokens as CommonGen runs it. BLEU is from 0 to 1, `orders` up to 4.
Metric coco_bleu(const Segments& segments, std::size_t orders);
// CIDEr-D. N-grams are weighted by their rarity among all of these segments, also in a resample.
Metric cider(const Segments& segments);

// Runs the official program, meteor-1.5.jar, with `java`.
Metric meteor(const Segments& segments, const std::filesystem::path& jar,
              WordSplitter split = treebank_words);

}  // namespace kgtrain
