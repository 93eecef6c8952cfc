#pragma once

#include <cstring>

#include "kernels/cpu/loops.h"
#include "kernels/cpu/matrix.h"

// fp32 matmuls of matrices that fit in L1, where a library's call would cost more than the arithmetic.
namespace kgtrain::cpu {

constexpr Index kSmallTileRows = 4;

// Both sizes of a small matmul's matrices are allocated in these units.
constexpr Index padded(Index size) { return (size + 15) / 16 * 16; }

template <int Width, int Vectors>
void small_matmul_tile(const Matrix<float>& out, const Matrix<float>& left, const Matrix<float>& right,
                       Index row, Index column) {
  using Vector [[gnu::vector_size(Width * sizeof(float))]] = float;
  Vector sums[kSmallTileRows][Vectors] = {};
  for (Index k = 0; k < left.columns; ++k) {
#pragma GCC unroll 4
    for (int j = 0; j < Vectors; ++j) {
      Vector across;
      std::memcpy(&across, right.data + k * right.row_stride + column + j * Width, sizeof(across));
#pragma GCC unroll 4
      for (Index i = 0; i < kSmallTileRows; ++i) sums[i][j] += *left.at(row + i, k) * across;
    }
  }
#pragma GCC unroll 4
  for (Index i = 0; i < kSmallTileRows; ++i) {
#pragma GCC unroll 4
    for (int j = 0; j < Vectors; ++j) {
      const Vector sum = sums[i][j];
      std::memcpy(out.data + (row + i) * out.row_stride + column + j * Width, &sum, sizeof(sum));
    }
  }
}

// out [rows, columns] = left [rows, inner] * right [inner, columns]; `left` may be a transposed view. Whole
// tiles are read and written, so the padding of `out` receives garbage; it never reaches the other elements.
template <int Width>
void small_matmul(Matrix<float> out, Matrix<float> left, Matrix<float> right, Lanes<Width> /*lanes*/) {
  constexpr int kWidest = Width == 16 ? 4 : 2;  // What the registers hold.
  for (Index column = 0; column < out.columns; column += kWidest * Width) {
    const Index vectors = range_count(out.columns - column, Width);
    for (Index row = 0; row < out.rows; row += kSmallTileRows) {
      if (vectors >= kWidest) {
        small_matmul_tile<Width, kWidest>(out, left, right, row, column);
      } else if (vectors == 3) {
        small_matmul_tile<Width, 3>(out, left, right, row, column);
      } else if (vectors == 2) {
        small_matmul_tile<Width, 2>(out, left, right, row, column);
      } else {
        small_matmul_tile<Width, 1>(out, left, right, row, column);
      }
    }
  }
}

// out = the transpose of `in`, in squares of 8 that may reach into the padding of both.
inline void transpose_small(const Matrix<float>& out, const Matrix<float>& in) {
  using Eight [[gnu::vector_size(32)]] = float;
  for (Index row = 0; row < in.rows; row += 8) {
    for (Index column = 0; column < in.columns; column += 8) {
      Eight lines[8];
      for (int i = 0; i < 8; ++i)
        std::memcpy(&lines[i], in.data + (row + i) * in.row_stride + column, sizeof(Eight));
      for (int round = 0; round < 3; ++round) {
        Eight mixed[8];
        for (int i = 0; i < 4; ++i) {
          mixed[2 * i] = __builtin_shufflevector(lines[i], lines[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
          mixed[2 * i + 1] = __builtin_shufflevector(lines[i], lines[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
        }
        for (int i = 0; i < 8; ++i) lines[i] = mixed[i];
      }
      for (int i = 0; i < 8; ++i)
        std::memcpy(out.data + (column + i) * out.row_stride + row, &lines[i], sizeof(Eight));
    }
  }
}

}  // namespace kgtrain::cpu
