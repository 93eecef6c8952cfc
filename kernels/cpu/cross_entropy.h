#pragma once

#include "kernels/cpu/rows.h"

namespace kgtrain::cpu {

// Writes each row's loss and, unless `gradients` is absent, `weight` times its gradient. The fp32 logits
// are overwritten, and may be the gradients themselves.
void cross_entropy(float* losses, const Rows& gradients, const Rows& logits, const std::int64_t* labels,
                   float smoothing, float weight);

}  // namespace kgtrain::cpu
