#pragma once

#include <memory>

#include "kernels/ops/cross_entropy.h"
#include "models/architecture.h"
#include "models/decoder_view.h"
#include "shards/pass.h"

namespace kgtrain {

// An encoder and a decoder over one vocabulary. Parameters have the names that Transformers gives them.
class Seq2Seq {
 public:
  virtual ~Seq2Seq() = default;

  const Architecture& architecture() const { return architecture_; }
  Blocks& blocks() { return blocks_; }
  const Blocks& blocks() const { return blocks_; }

  // `lookup` is used only by a model with graph layers.
  Batch prepare(std::span<const Example> examples, const VectorLookup& lookup,
                const std::vector<RandomKey>& keys, at::Device device) const;

  // Runs backward too in a training pass.
  Tensor loss(Pass& pass, const Batch& batch, const LossSettings& settings);

  // For generation: the encoder's output, and then the fp32 logits after each of the view's tokens.
  Tensor encode(Pass& pass, const Batch& batch);
  Tensor logits(Pass& pass, const Batch& batch, const Tensor& encoded, const DecoderView& view);

 protected:
  explicit Seq2Seq(Architecture architecture);

  // Call after declaring the stacks' blocks.
  void add_output();

  virtual Tensor run_encoder(Pass& pass, const Tensor& embedded, const Batch& batch) = 0;
  virtual Tensor run_decoder(Pass& pass, const Tensor& embedded, const Batch& batch, const Tensor& encoded,
                             const DecoderView& view) = 0;

 private:
  Architecture architecture_;
  Blocks blocks_;
  Weight embedding_;
  Weight output_;
  Block* output_block_;
};

// Declares the blocks; it allocates no weights.
std::unique_ptr<Seq2Seq> make_seq2seq(const Architecture& architecture);

}  // namespace kgtrain
