#pragma once

#include <cstdint>

#include "kernels/cpu/matrix.h"

// kernels/optim/table_rows.h explains these and gives their shapes.
namespace kgtrain::cpu {

void unit_rows(const Matrix<float>& unit, const Matrix<float>& rows);
void unit_rows_backward(const Matrix<float>& gradient, const Matrix<float>& rows);
void add_to_rows(const Matrix<float>& table, const std::int64_t* rows, const Matrix<float>& values);

struct RowStep {
  float gradient_scale = 1;
  float learning_rate = 0;
};
// `squares` [table rows] is null for plain SGD.
void update_rows(const Matrix<float>& table, float* squares, const std::int64_t* rows,
                 const Matrix<float>& gradient, RowStep step);

}  // namespace kgtrain::cpu
