#pragma once

#include <cstdint>

namespace kgtrain::cpu {

// A view of a matrix with one of its two strides equal to 1.
template <class Value>
struct Matrix {
  Value* data = nullptr;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t row_stride = 0;
  std::int64_t column_stride = 1;

  Value* at(std::int64_t row, std::int64_t column = 0) const {
    return data + row * row_stride + column * column_stride;
  }
  Matrix transposed() const { return {data, columns, rows, column_stride, row_stride}; }
  Matrix part(std::int64_t row, std::int64_t row_count, std::int64_t column,
              std::int64_t column_count) const {
    return {at(row, column), row_count, column_count, row_stride, column_stride};
  }
};

class PackedOperand;

// A matmul's right operand. With `kept`, it is packed only once.
template <class Value>
struct RightOperand : Matrix<const Value> {
  PackedOperand* kept = nullptr;

  RightOperand part(std::int64_t row, std::int64_t row_count, std::int64_t column,
                    std::int64_t column_count) const {
    return {Matrix<const Value>::part(row, row_count, column, column_count), kept};
  }
};

}  // namespace kgtrain::cpu
