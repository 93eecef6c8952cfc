#pragma once

#include <cstdint>

#include "kernels/dropout_rule.h"

namespace kgtrain {

// Fills `factors` [rows, groups, columns], which is on the current GPU, on the current stream.
void fill_dropout_factors_on_cuda(const DropoutRule& rule, float* factors, std::int64_t rows,
                                  std::int64_t groups, std::int64_t columns);

}  // namespace kgtrain
