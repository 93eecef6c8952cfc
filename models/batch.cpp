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

  Sequences finish(const std::vector<RandomKey>& keys, at::Device device) const {
    return {Packing::dense(lengths_, device, keys), to_tensor(ids_, device), to_tensor(positions_, device)};
  }

 private:
  std::vector<std::int64_t> lengths_;
  TokenIds ids_;
  std::vector<std::int64_t> positions_;
};

}  // namespace

Batch make_batch(std::span<const Example> examples, std::int64_t decoder_start_token,
                 const std::vector<RandomKey>& keys, at::Device device) {
  SequencePacker sources;
  SequencePacker targets;
  TokenIds labels;
  for (const Example& example : examples) {
    sources.add(example.source);
    TokenIds shifted{decoder_start_token};
    shifted.insert(shifted.end(), example.target.begin(), example.target.end());
    shifted.pop_back();
    targets.add(shifted);
    labels.insert(labels.end(), example.target.begin(), example.target.end());
  }
  // Sources and targets can share keys: no dropout site sees both.
  return {sources.finish(keys, device), targets.finish(keys, device), to_tensor(labels, device)};
}

}  // namespace kgtrain
