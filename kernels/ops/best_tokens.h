#pragma once

#include "kernels/tensor.h"

namespace kgtrain {

// Both are [rows, count], likeliest first.
struct BestTokens {
  Tensor log_probabilities;
  Tensor tokens;
};

// The `count` likeliest tokens of each row of fp32 `logits` [rows, vocabulary].
BestTokens best_tokens(const Tensor& logits, std::int64_t count);

}  // namespace kgtrain
