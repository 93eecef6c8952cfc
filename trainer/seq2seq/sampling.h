#pragma once

#include <vector>

#include "inference/search/search.h"
#include "monitor/sample.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {

// Shows what a model in training writes for held-out examples.
struct Sampler {
  LoadedModel loaded;
  const Tokenizer& tokenizer;
  Examples examples;

  // For `count` examples, spread evenly over all. Collective.
  std::vector<Sample> operator()(std::int64_t count) const;
};

}  // namespace kgtrain
