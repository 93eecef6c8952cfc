#pragma once

#include "kernels/ops/rotary_rule.h"

namespace kgtrain::cpu {

void rotate(const Rows& output, const Rows& input, const RotaryRule& rule);

}  // namespace kgtrain::cpu
