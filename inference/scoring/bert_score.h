#pragma once

#include <memory>
#include <optional>
#include <string>

#include "models/roberta/roberta.h"
#include "shards/parameter_store.h"
#include "text/metrics/metric.h"

namespace kgtrain {

// BERTScore (Zhang et al. 2020) without idf or rescaling, in fp32.
class BertScorer {
 public:
  // `model` is a RoBERTa's name or folder. Without `layer`, takes the one that the authors chose for its
  // depth. Collective.
  BertScorer(Group& world, const std::string& model, std::optional<std::int64_t> layer, at::Device device);

  // Precision, recall and F1, each the best over a segment's references. Collective.
  std::vector<Metric> measure(const Segments& segments);

 private:
  Tensors unit_states(const Segments& segments, std::span<const std::int64_t> chosen);

  Group& world_;
  std::filesystem::path folder_;
  std::unique_ptr<Tokenizer> tokenizer_;
  Roberta model_;
  ParameterStore store_;
};

}  // namespace kgtrain
