#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/keyed_random.h"
#include "kernels/low_rank.h"
#include "kernels/tensor.h"

namespace kgtrain {

using Shape = std::vector<std::int64_t>;

// How a parameter starts when nothing is imported for it.
struct Initial {
  enum class Kind { kConstant, kNormal, kUniform, kRightIdentity };  // The last is the matrix [0 | I].

  Kind kind = Kind::kConstant;
  double scale = 0;  // The constant, the standard deviation, or the bound.

  static Initial constant(double value) { return {Kind::kConstant, value}; }
  static Initial normal(double deviation) { return {Kind::kNormal, deviation}; }
  static Initial uniform(double bound) { return {Kind::kUniform, bound}; }
};

struct Parameter {
  std::string name;
  Shape shape;
  Initial initial;
  bool added = false;  // Not part of the published model.
  // The rows of the published tensor, if they may differ: further rows start from `initial`, and surplus
  // ones are left unread.
  std::optional<std::int64_t> published_rows;
  std::int64_t offset = 0;  // Within its block.

  std::int64_t size() const;
  // The initial values of the flattened tensor from `first` on: any rank can compute any slice.
  void initialise(RandomKey seed, std::int64_t first, std::span<float> values) const;
};

class Block;

// cuBLAS uses its fast kernels only if the rows of the logits are aligned, which BART's 50,265 tokens would
// prevent.
constexpr std::int64_t padded_vocabulary(std::int64_t tokens) { return (tokens + 63) / 64 * 64; }

// One or more neighbouring parameters of a block, as operators see them; or none, for an absent bias.
// Weights are not autograd's leaves: they may be freed between forward and backward, and backward adds
// straight into the block's gradients.
class Weight {
 public:
  Weight() = default;
  Weight(const Block& block, std::int64_t offset, Shape shape)
      : block_(&block), offset_(offset), shape_(std::move(shape)) {}

  explicit operator bool() const { return block_ != nullptr; }
  std::int64_t size() const;
  bool trainable() const;

  // Views in the weight's shape. They are valid only while the block's parameters are gathered, so take them
  // anew in backward. Both are undefined for an absent weight, and the gradient for a frozen one.
  Tensor value() const;
  Tensor gradient() const;
  // gradient() += left * right. Where that is the first term, it is written without zeros being read.
  void add_product_to_gradient(const Tensor& left, const Tensor& right) const;

  // With the rows of zeros that Block::add_vocabulary put after it, if it did.
  Weight padded() const;

  // An fp32 copy whose gradient reaches the block's, for a small weight in plain ATen code.
  Tensor variable() const;

 private:
  Tensor view_of(const Tensor& flat) const;

  const Block* block_ = nullptr;
  std::int64_t offset_ = 0;
  Shape shape_;
};

// Parameters that are gathered, released and reduced together, in one flat buffer. Declaring them allocates
// nothing: a ParameterStore provides the memory.
class Block {
 public:
  // A frozen block has no gradients, fp32 masters or optimizer state, and is in no checkpoint.
  explicit Block(std::string name, bool trainable = true) : name_(std::move(name)), trainable_(trainable) {}
  // A model's first block may hold all that it trains: the adapters of the blocks after it, and their `added`
  // parameters. It is small, so it stays gathered, and every visit may use it.
  explicit Block(LowRank low_rank) : name_("adapters"), trainable_(true), low_rank_(low_rank) {}
  // One of those frozen blocks.
  Block(std::string name, Block& adapters)
      : name_(std::move(name)), trainable_(false), adapters_(&adapters) {}
  Block(const Block&) = delete;

  Weight add(const Parameter& parameter) { return add_stacked({parameter}); }
  // Parameters with the same trailing sizes, as one weight with all their rows: one matmul serves them all.
  Weight add_stacked(const std::vector<Parameter>& parts);

  // A matrix [tokens, width] that is the block's only parameter, with room for padded_vocabulary() rows.
  Weight add_vocabulary(const Parameter& parameter);

  const std::string& name() const { return name_; }
  bool trainable() const { return trainable_; }
  bool holds_adapters() const { return low_rank_.rank > 0; }
  const LowRank& low_rank() const { return low_rank_; }
  // The block that holds this one's; null if it has none.
  Block* adapters() const { return adapters_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }
  std::int64_t size() const { return size_; }
  std::int64_t padded_size() const { return size_ + padding_; }

  // Starts the gradients from zero. On the CPU, the zeros are written only where they are read: by
  // Weight::gradient(), or else by settle_gradients(), which must follow.
  void clear_gradients();
  void settle_gradients() const { write_zeros(0, gradients.numel()); }

  // Each has at least padded_size() elements. Those that belong to no parameter are zero.
  Tensor values;     // In the compute type.
  Tensor gradients;  // In fp32.

 private:
  friend class Weight;

  // Both take the elements from `begin` to `end` out of `unwritten_`. The first does so only if all are in
  // it.
  bool take_unwritten(std::int64_t begin, std::int64_t end) const;
  void write_zeros(std::int64_t begin, std::int64_t end) const;

  std::string name_;
  bool trainable_;
  LowRank low_rank_;
  Block* adapters_ = nullptr;
  std::vector<Parameter> parameters_;
  std::int64_t size_ = 0;
  std::int64_t padding_ = 0;
  mutable std::map<std::int64_t, std::int64_t>
      unwritten_;  // Runs of gradients: each one's begin, by its end.
};

// A model's blocks in the order that it runs them. A deque, because weights point to their block.
using Blocks = std::deque<Block>;

// The next block: a frozen one if the first holds adapters.
Block& add_block(Blocks& blocks, std::string name);

}  // namespace kgtrain
