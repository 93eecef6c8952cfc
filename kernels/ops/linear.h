#pragma once

#include "kernels/block.h"

namespace kgtrain {

// LoRA's matrices for a linear layer, whose weight may be several projections' stacked.
struct Adapter {
  Weight down;              // Their A, stacked: [projections * rank, inputs].
  std::vector<Weight> ups;  // Each one's B: [its outputs, rank].
  double scale = 1;
};

struct Linear {
  Weight weight;    // [outputs, inputs]
  Weight bias;      // Optional [outputs].
  Adapter adapter;  // Optional.

  // Takes [tokens, inputs] and returns [tokens, outputs].
  Tensor operator()(const Tensor& x) const;
};

// An embedding look-up: the rows `ids` [tokens] of `table` [vocabulary, width], as [tokens, width].
Tensor look_up(const Weight& table, const Tensor& ids);

}  // namespace kgtrain
