#pragma once

#include <memory>
#include <string>
#include <vector>

#include "models/bart/classifier.h"
#include "shards/parameter_store.h"
#include "text/metrics/metric.h"
#include "text/triples/triple.h"

namespace kgtrain {

struct EntailmentCheck {
  std::string premise;
  std::string hypothesis;
  std::vector<float> logits;  // By the model's labels.
  bool entailed = false;      // That label is the likeliest.
};

// Whether the text entails each of its facts, and they together entail the text (Dušek and Kasner 2020).
struct EntailmentVerdict {
  std::vector<EntailmentCheck> facts;
  EntailmentCheck text;
};

// Everything is collective, and in fp32.
class EntailmentScorer {
 public:
  // `model` is a name or a folder.
  EntailmentScorer(Group& world, const std::string& model, at::Device device);

  std::vector<EntailmentVerdict> judge(const Segments& segments, const std::vector<Triples>& graphs);

 private:
  TokenIds encode(const EntailmentCheck& check, const Location& origin) const;

  Group& world_;
  std::filesystem::path folder_;
  BartForSequenceClassification model_;
  std::unique_ptr<Tokenizer> tokenizer_;
  ParameterStore store_;
  std::int64_t entailed_label_;
};

// The shares of facts and of texts that are entailed.
std::vector<Metric> entailment_metrics(const std::vector<EntailmentVerdict>& verdicts);

}  // namespace kgtrain
