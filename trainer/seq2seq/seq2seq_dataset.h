#pragma once

#include <functional>
#include <vector>

#include "models/footprint.h"
#include "models/seq2seq.h"
#include "trainer/neural/dataset.h"

namespace kgtrain {

struct Examples {
  std::int64_t count = 0;
  // The key decides what is masked, and must not change the example's length or its target.
  std::function<Example(std::int64_t index, RandomKey key)> at;
  // The input as a person reads it. Optional where the examples have concepts, which then stand for it.
  std::function<std::string(std::int64_t index)> input_text;

  static Examples of(std::vector<Example> examples);
  // There is at least one example.
  ExampleLengths lengths() const;
};

class Seq2SeqDataset final : public Dataset {
 public:
  Seq2SeqDataset(Seq2Seq& model, Examples examples, VectorLookup lookup, double label_smoothing,
                 at::Device device);

  // Leaves the tokens that no target has out of the softmax, and returns how many remain.
  std::int64_t narrow_softmax_to_targets();

  std::int64_t size() const override { return examples_.count; }
  ExampleCost cost(std::int64_t index) const override;
  Tensor loss(Pass& pass, const MicroBatch& batch) override;

 private:
  Batch prepare(const MicroBatch& batch) const;

  Seq2Seq& model_;
  Examples examples_;
  VectorLookup lookup_;
  double label_smoothing_;
  at::Device device_;
  Tensor classes_;  // Undefined for the whole vocabulary.
};

}  // namespace kgtrain
