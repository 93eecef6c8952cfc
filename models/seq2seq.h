#pragma once

#include <memory>

#include "kernels/ops/cross_entropy.h"
#include "models/architecture.h"
#include "models/decoder_view.h"
#include "shards/pass.h"

namespace kgtrain {

struct DeviceAndPrecision;

// A decoder, with or without an encoder, over one vocabulary. Parameters have the names that Transformers
// gives them.
class Seq2Seq {
 public:
  virtual ~Seq2Seq() = default;

  const Architecture& architecture() const { return architecture_; }
  Blocks& blocks() { return blocks_; }
  const Blocks& blocks() const { return blocks_; }

  // `lookup` is used only by a model with graph layers.
  Batch prepare(std::span<const Example> examples, const VectorLookup& lookup,
                const std::vector<RandomKey>& keys, at::Device device) const;

  // The weighted sum of the labels' losses, as a scalar. Runs backward too in a training pass.
  Tensor loss(Pass& pass, const Batch& batch, const LossSettings& settings);

  // The decoder's output before each label, [labels, width]. Not for training.
  Tensor states_before_labels(Pass& pass, const Batch& batch);

  // The encoder's output, [source tokens, width].
  Tensor encode(Pass& pass, const Batch& batch);
  // In its place, a model without an encoder reads the view's prompts into the view's cache.
  void prefill(Pass& pass, const Batch& batch, const DecoderView& view);
  // After each of the view's tokens: [target tokens, vocabulary] in fp32.
  Tensor logits(Pass& pass, const Batch& batch, const Tensor& encoded, const DecoderView& view);

  // What the family's layers cost beyond a plain Transformer's: multiplications in an example's forward pass,
  virtual double extra_multiplications(const Example& /*example*/) const { return 0; }
  // and memory that is kept for backward, for so many tokens.
  struct ExtraMemory {
    std::int64_t layers = 0;
    double bytes_per_layer = 0;
  };
  virtual ExtraMemory extra_memory(double /*source*/, double /*target*/,
                                   const DeviceAndPrecision& /*compute*/) const {
    return {};
  }

 protected:
  explicit Seq2Seq(Architecture architecture);

  // Call after declaring the stacks' blocks.
  void add_output();

  // From [tokens, width] to the same shape.
  virtual Tensor run_encoder(Pass& pass, const Tensor& embedded, const Batch& batch) = 0;
  virtual Tensor run_decoder(Pass& pass, const Tensor& embedded, const Batch& batch, const Tensor& encoded,
                             const DecoderView& view) = 0;

 private:
  Tensor embed(Pass& pass, const Tensor& ids);
  Tensor states_before_labels(Pass& pass, const Batch& batch, const DecoderView& view);

  Architecture architecture_;
  Blocks blocks_;
  Weight embedding_;
  Weight output_;
  Block* embedding_block_ = nullptr;
  Block* output_block_ = nullptr;
};

// Declares the blocks; it allocates no weights.
std::unique_ptr<Seq2Seq> make_seq2seq(const Architecture& architecture);

}  // namespace kgtrain
