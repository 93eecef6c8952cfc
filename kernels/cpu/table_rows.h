#pragma once

#include <cstdint>

#include "kernels/cpu/matrix.h"

// As in kernels/optim/table_rows.h.
namespace kgtrain::cpu {

void unit_rows(const Matrix<float>& unit, const Matrix<float>& rows);
void back_through_unit_rows(const Matrix<float>& gradient, const Matrix<float>& rows);
void add_to_rows(const Matrix<float>& table, const std::int64_t* rows, const Matrix<float>& values);
// `squares` is null for plain SGD.
void update_rows(const Matrix<float>& table, float* squares, const std::int64_t* rows,
                 const Matrix<float>& gradient, float scale, float learning_rate);

}  // namespace kgtrain::cpu
