#pragma once

#include "kernels/optim/adamw_rule.h"
#include "kernels/rows.h"

namespace kgtrain::cpu {

void adamw_update(const AdamWArrays& arrays, const AdamWRange& range, float gradient_scale);

double sum_of_squares(const float* values, Index count);

}  // namespace kgtrain::cpu
