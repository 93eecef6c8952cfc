#pragma once

#include <string>
#include <vector>

#include "kernels/ops/activation_kind.h"
#include "kernels/ops/dropout.h"
#include "kernels/ops/linear.h"
#include "models/decoder_view.h"

// The parts that the families' layers share. They differ in their norms and residual sums.
// Each takes and returns [tokens, width].
namespace kgtrain {

// A linear layer, named as PyTorch names it: NAME.weight and NAME.bias.
struct Projection {
  std::string name;
  std::int64_t outputs = 0;
  std::int64_t inputs = 0;
  Initial initial;
  bool biased = false;
  bool added = false;
};

// What follows a projection's name in those of its adapter's A and B.
constexpr const char* kLoraDown = ".lora_A.weight";
constexpr const char* kLoraUp = ".lora_B.weight";

// One matmul for all of `parts`, which have the same input. Each has an adapter if the block's model does.
Linear add_linear(Block& block, const std::vector<Projection>& parts);

struct AttentionSpec {
  Projection query, key, value, output;
  std::int64_t heads = 1;
  double scale = 1;
  double dropout = 0;
};

class SelfAttention {
 public:
  SelfAttention(Block& block, const AttentionSpec& spec);

  // `bias` is T5's position bias, [heads, distances], or undefined.
  Tensor in_encoder(const Tensor& x, const Packing& rows, const Tensor& bias = {}) const;
  Tensor in_decoder(const Tensor& y, const DecoderView& view, const Tensor& bias = {}) const {
    return attend_to_history(project(y), view, bias);
  }

  // The halves of in_decoder(), for a family that changes the queries and keys between them.
  Tensor project(const Tensor& y) const { return inputs_(y); }
  Tensor attend_to_history(const Tensor& projections, const DecoderView& view, const Tensor& bias = {}) const;

 private:
  Linear inputs_;
  Linear output_;
  std::int64_t query_width_;
  std::int64_t heads_;
  std::int64_t group_size_;
  double scale_;
  Dropout dropout_;
};

class CrossAttention {
 public:
  CrossAttention(Block& block, const AttentionSpec& spec);

  // `memory` gives what is attended to, [keys' rows, width]. Generation calls it once, and caches the result.
  Tensor operator()(const Tensor& y, const DecoderView& view, const Packing& keys,
                    const std::function<Tensor()>& memory) const;

 private:
  Linear query_;
  Linear keys_and_values_;
  Linear output_;
  std::int64_t heads_;
  double scale_;
  Dropout dropout_;
};

class FeedForward {
 public:
  // Two `inputs` make it gated.
  FeedForward(Block& block, const std::vector<Projection>& inputs, const Projection& output,
              Activation activation, double dropout);

  Tensor operator()(const Tensor& x, const Packing& rows) const;

 private:
  Linear inputs_;
  Linear output_;
  Activation activation_;
  bool gated_;
  Dropout dropout_;
};

}  // namespace kgtrain
