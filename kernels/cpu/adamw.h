#pragma once

#include "kernels/optim/adamw_rule.h"
#include "kernels/rows.h"

namespace kgtrain::cpu {

void adamw_update(const AdamWArrays& arrays, const AdamWRange& range, float gradient_scale);

double sum_of_squares(const float* values, Index count);

// Of fp32 rows.
void sum_squares_by_row(float* sums, const Rows& rows);

}  // namespace kgtrain::cpu
