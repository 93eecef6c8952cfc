#include "models/batch.h"

namespace kgtrain {
namespace {

class SequencePacker {
 public:
  void add(const TokenIds& sequence) {
    lengths_.push_back(std::ssize(sequence));
    ids_.insert(ids_.end(), sequence.begin(), sequence.end());
    for (std::int64_t position = 0; position < lengths_.back(); ++position) positions_.push_back(position);
  }

  std::int64_t rows() const { return std::ssize(ids_); }

  Sequences finish(const std::vector<RandomKey>& keys, at::Device device) const {
    return {Packing::dense(lengths_, device, keys), to_tensor(ids_, device), to_tensor(positions_, device)};
  }

 private:
  std::vector<std::int64_t> lengths_;
  TokenIds ids_;
  std::vector<std::int64_t> positions_;
};

}  // namespace

Sequences pack_sources(std::span<const Example> examples, const std::vector<RandomKey>& keys,
                       at::Device device) {
  SequencePacker sources;
  for (const Example& example : examples) sources.add(example.source);
  return sources.finish(keys, device);
}

Batch make_batch(std::span<const Example> examples, const Architecture& model,
                 const std::vector<RandomKey>& keys, at::Device device) {
  SequencePacker targets;
  TokenIds labels;
  std::vector<std::int64_t> label_rows;
  for (const Example& example : examples) {
    TokenIds shifted = model.is_decoder_only() ? example.source : TokenIds{model.decoder_start_token};
    for (const std::int64_t label : example.target) {
      label_rows.push_back(targets.rows() + std::ssize(shifted) - 1);
      labels.push_back(label);
      shifted.push_back(label);
    }
    shifted.pop_back();
    targets.add(shifted);
  }
  // Sources and targets can share keys: no dropout site sees both.
  return {pack_sources(examples, keys, device), targets.finish(keys, device), to_tensor(labels, device),
          model.is_decoder_only() ? to_tensor(label_rows, device) : Tensor()};
}

}  // namespace kgtrain
