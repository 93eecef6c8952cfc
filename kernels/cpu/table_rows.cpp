#include "kernels/cpu/table_rows.h"

#include "kernels/cpu/loops.h"
#include "kernels/embedding/translation_rule.h"

namespace kgtrain::cpu {
namespace {

constexpr Index kColumnsTogether = 1024;

inline float dot(const float* left, const float* right, Index width) {
  return sum_of(width, [=](Index column) { return left[column] * right[column]; });
}

inline void add_multiple(float* total, const float* values, float factor, Index width) {
#pragma omp simd
  for (Index column = 0; column < width; ++column) total[column] += factor * values[column];
}

template <class Body>
void for_each_row(const Matrix<float>& rows, const Body& body) {
  for_each_range(rows.rows, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
    for (Index row = begin; row < end; ++row) body(row, rows.at(row), rows.columns);
  });
}

}  // namespace

void unit_rows(const Matrix<float>& unit, const Matrix<float>& rows) {
  for_each_row(rows, [&](Index row, const float* values, Index width) {
    const float scale = inverse_length(dot(values, values, width));
    float* out = unit.at(row);
#pragma omp simd
    for (Index column = 0; column < width; ++column) out[column] = values[column] * scale;
  });
}

void unit_rows_backward(const Matrix<float>& gradient, const Matrix<float>& rows) {
  for_each_row(rows, [&](Index row, const float* values, Index width) {
    float* out = gradient.at(row);
    const float scale = inverse_length(dot(values, values, width));
    const float along = dot(out, values, width) * scale * scale;
#pragma omp simd
    for (Index column = 0; column < width; ++column)
      out[column] = (out[column] - along * values[column]) * scale;
  });
}

void add_to_rows(const Matrix<float>& table, const Index* rows, const Matrix<float>& values) {
  for_each_range(table.columns, kColumnsTogether, [&](Index begin, Index end, auto /*lanes*/) {
    for (Index row = 0; row < values.rows; ++row)
      add_multiple(table.at(rows[row], begin), values.at(row, begin), 1, end - begin);
  });
}

void update_rows(const Matrix<float>& table, float* squares, const Index* rows, const Matrix<float>& gradient,
                 RowStep step) {
  const float scale = step.gradient_scale;
  const float learning_rate = step.learning_rate;
  for_each_row(gradient, [&](Index row, const float* values, Index width) {
    float rate = learning_rate * scale;
    if (squares != nullptr) {
      squares[rows[row]] += dot(values, values, width) * scale * scale;
      rate /= adagrad_divisor(squares[rows[row]]);
    }
    add_multiple(table.at(rows[row]), values, -rate, width);
  });
}

}  // namespace kgtrain::cpu
