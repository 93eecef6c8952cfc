#include "trainer/seq2seq/seq2seq_dataset.h"

#include <set>

#include "cluster/activity.h"
#include "models/cost.h"

namespace kgtrain {

Examples Examples::of(std::vector<Example> examples) {
  const auto stored = std::make_shared<std::vector<Example>>(std::move(examples));
  return {std::ssize(*stored), [stored](std::int64_t index, RandomKey /*key*/) { return (*stored)[index]; }};
}

ExampleLengths Examples::lengths() const {
  ExampleLengths lengths;
  double sources = 0;
  double targets = 0;
  for (std::int64_t index = 0; index < count; ++index) {
    const Example example = at(index, RandomKey(index));
    sources += std::ssize(example.source);
    targets += std::ssize(example.target);
    lengths.longest_source = std::max(lengths.longest_source, std::ssize(example.source));
    lengths.longest_target = std::max(lengths.longest_target, std::ssize(example.target));
  }
  lengths.mean = (sources + targets) / count;
  lengths.target_share = targets / (sources + targets);
  return lengths;
}

Seq2SeqDataset::Seq2SeqDataset(Seq2Seq& model, Examples examples, VectorLookup lookup, double label_smoothing,
                               at::Device device)
    : model_(model),
      examples_(std::move(examples)),
      lookup_(std::move(lookup)),
      label_smoothing_(label_smoothing),
      device_(device) {}

std::int64_t Seq2SeqDataset::narrow_softmax_to_targets() {
  std::set<std::int64_t> tokens;
  for (std::int64_t index = 0; index < size(); ++index) {
    const Example example = examples_.at(index, RandomKey(index));
    tokens.insert(example.target.begin(), example.target.end());
  }
  classes_ = to_tensor(std::vector(tokens.begin(), tokens.end()), device_);
  return classes_.size(0);
}

ExampleCost Seq2SeqDataset::cost(std::int64_t index) const {
  const std::int64_t classes = classes_.defined() ? classes_.size(0) : model_.architecture().vocabulary;
  const Example example = examples_.at(index, RandomKey(index));
  return {std::ssize(example.source) + std::ssize(example.target), std::ssize(example.target),
          training_flops(model_, example, classes)};
}

Batch Seq2SeqDataset::prepare(const MicroBatch& batch) const {
  const Activity activity("packing", Activity::Kind::kData);
  std::vector<Example> examples;
  examples.reserve(batch.examples.size());
  for (std::size_t i = 0; i < batch.examples.size(); ++i) {
    // Evaluation masks an example the same way every time.
    examples.push_back(
        examples_.at(batch.examples[i], batch.keys.empty() ? RandomKey(batch.examples[i]) : batch.keys[i]));
  }
  return model_.prepare(examples, lookup_, batch.keys, device_);
}

Tensor Seq2SeqDataset::loss(Pass& pass, const MicroBatch& batch) {
  return model_.loss(pass, prepare(batch), {batch.label_weight, label_smoothing_, classes_});
}

}  // namespace kgtrain
