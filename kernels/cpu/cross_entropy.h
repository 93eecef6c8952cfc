#pragma once

#include "kernels/ops/cross_entropy_rule.h"
#include "kernels/rows.h"

namespace kgtrain::cpu {

// Writes each row's loss and, unless `gradients` is absent, the rule's weight times its gradient. `losses`
// and `labels` are [rows]; `gradients` and `logits` are [rows, classes]. The fp32 logits are overwritten, and
// may be the gradients themselves.
void cross_entropy(float* losses, const Rows& gradients, const Rows& logits, const std::int64_t* labels,
                   const CrossEntropyRule& rule);

}  // namespace kgtrain::cpu
