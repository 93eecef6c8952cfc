#pragma once

#include "kernels/ops/dropout_rule.h"
#include "kernels/ops/residual_operands.h"

namespace kgtrain::cpu {

void add_and_normalise(const ResidualRows& rows, const DropoutRule& dropout, const NormWeights& norm);
void add_and_normalise_backward(const ResidualGradients& gradients, const Rows& sum,
                                const DropoutRule& dropout, const NormWeights& norm);

// Adds the column sums of `rows` [tokens, width] to `totals` [width].
void add_column_sums(std::span<float> totals, const Rows& rows);

}  // namespace kgtrain::cpu
