#pragma once

#include "kernels/cpu/attention.h"

namespace kgtrain::cpu {

// attend() where each example has one query and there is no dropout, as in generation. It reads the KV cache
// in place, once for all heads. `output` is [examples, heads * head width].
void decode_attention(const Rows& output, const AttentionOperands& operands);

}  // namespace kgtrain::cpu
