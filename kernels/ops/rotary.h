#pragma once

#include "kernels/tensor.h"

// Rotary positions (Su et al. 2021), in Transformers' layout: column i of a head turns with column i + half.
namespace kgtrain {

// fp32 [tokens, head width]: the cosines and then the sines of `positions` [tokens] times `frequencies`
// [half].
Tensor rotary_turns(const Tensor& positions, const Tensor& frequencies);

// Turns the first `heads` heads of each row of `x` [tokens, width], and keeps the columns after them.
Tensor rotate(const Tensor& x, const Tensor& turns, std::int64_t heads);

}  // namespace kgtrain
