#pragma once

#include "kernels/cpu/attention.h"

namespace kgtrain::cpu {

// attend() where each example has one query and there is no dropout, as in generation. It reads each key and
// value once, where it lies, for all heads.
void decode_attention(const Rows& output, const AttentionOperands& operands);

}  // namespace kgtrain::cpu
