#pragma once

#include "kernels/cpu/rows.h"
#include "kernels/optim/adamw_rule.h"

namespace kgtrain::cpu {

// Each array is [count].
struct AdamWArrays {
  Index count = 0;
  float* weights = nullptr;
  const float* gradients = nullptr;
  float* exp_avg = nullptr;
  float* exp_avg_sq = nullptr;
  std::uint16_t* bf16_copy = nullptr;  // Optional.
};

void adamw_update(const AdamWArrays& arrays, const AdamWRule& rule, float gradient_scale);

double sum_of_squares(const float* values, Index count);

}  // namespace kgtrain::cpu
