#pragma once

#include <cstdint>

#include "kernels/rows.h"

namespace kgtrain::cpu {

// From fp32 `logits` [rows, vocabulary], fills both outputs [rows, count], likeliest first. Of equal logits,
// the first wins.
void best_tokens(float* log_probabilities, std::int64_t* tokens, std::int64_t count, const Rows& logits);

}  // namespace kgtrain::cpu
