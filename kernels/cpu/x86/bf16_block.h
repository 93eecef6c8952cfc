#pragma once

#include "kernels/cpu/matmul/bf16_matmul.h"

// The bf16 matmul over one chunk of the inner dimension, which each instruction set does in its own way.
namespace kgtrain::cpu {

// Where a block's sums start from and go to. The views have the block's shape; empty ones are unused.
struct Destination {
  Matrix<float> addend;
  const std::uint16_t* bias = nullptr;
  Matrix<float> floats;
  Matrix<std::uint16_t> halves;
};

// A rectangle within a Destination.
struct Region {
  std::int64_t row;
  std::int64_t rows;
  std::int64_t column;
  std::int64_t columns;
};

// `left` is [rows, inner] and `right` is [inner, columns].
void matmul_block_on_avx2(const Bf16Matrix& left, const Bf16Right& right, const Destination& to);

}  // namespace kgtrain::cpu
