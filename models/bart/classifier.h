#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kernels/ops/linear.h"
#include "models/seq2seq.h"

namespace kgtrain {

// For inference alone.
class BartForSequenceClassification {
 public:
  // A folder with another kind of model is an InputError.
  explicit BartForSequenceClassification(const std::filesystem::path& folder);

  const Architecture& architecture() const { return bart_->architecture(); }
  Blocks& blocks() { return bart_->blocks(); }
  // By index, in lower case.
  const std::vector<std::string>& labels() const { return labels_; }

  // [sequences, labels]
  Tensor logits(Pass& pass, std::span<const TokenIds> sequences, at::Device device);

 private:
  std::vector<std::string> labels_;
  std::unique_ptr<Seq2Seq> bart_;
  Block& head_;
  Linear dense_;
  Linear output_;
};

}  // namespace kgtrain
