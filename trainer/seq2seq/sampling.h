#pragma once

#include <vector>

#include "cluster/collectives/group.h"
#include "monitor/sample.h"
#include "shards/parameter_store.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {

// Shows what a model in training writes for held-out examples.
struct Sampler {
  Group& world;
  Seq2Seq& model;
  ParameterStore& store;
  const Tokenizer& tokenizer;
  Examples examples;
  VectorLookup lookup;

  // For `count` examples, spread evenly over all. Collective.
  std::vector<Sample> operator()(std::int64_t count) const;
};

}  // namespace kgtrain
