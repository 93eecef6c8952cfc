// On AVX2, oneDNN runs the two matmuls of backward at a third to a half of the machine's rate. Here both
// operands are packed whatever their layout: a block of the right one stays in L2 while strips of the left
// pass through L1.
#include "kernels/cpu/matmul/fp32_matmul.h"

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "kernels/cpu/matmul/packed_operand.h"
#include "kernels/cpu/scratch.h"
#include "kernels/cpu/x86/avx2_panels.h"
#include "kernels/cpu/x86/chunks.h"
#include "kernels/cpu_features.h"

namespace kgtrain::cpu {
namespace {

using namespace avx2;
using Operand = Matrix<const float>;

constexpr Index kBlockDepth = 384;
constexpr Index kBlockColumns = 12 * kTileColumns;
constexpr Index kBlockRows = 512 * kTileRows;

// Fills one panel from step `first` on, with zeros for the lines that `source` lacks.
template <Index Width>
void pack_singly(const Operand& source, Index line, Index first, float* panel) {
  for (Index step = first; step < source.columns; ++step) {
    for (Index i = 0; i < Width; ++i)
      panel[step * Width + i] = line + i < source.rows ? *source.at(line + i, step) : 0;
  }
}

// Packs `source` [lines, depth] into panels of Width lines, each laid out [step][line].
template <Index Width>
KGTRAIN_AVX2_TARGET void pack(const Operand& source, float* packed) {
  const Index depth = source.columns;
  const Index whole = source.rows / Width * Width;
  if (source.column_stride == 1) {
    for (Index line = 0; line < whole; line += Width) {
      float* panel = packed + line * depth;
      Index step = 0;
      for (; step + kQuad <= depth; step += kQuad)
        transpose_quad<Width>(source.at(line, step), source.row_stride, panel + step * Width);
      pack_singly<Width>(source, line, step, panel);
    }
  } else {
    // Several steps at a time, so that each panel is written in whole cache lines.
    constexpr Index kStepsTogether = 8;
    for (Index first = 0; first < depth; first += kStepsTogether) {
      for (Index line = 0; line < whole; line += Width) {
        for (Index step = first; step < std::min(depth, first + kStepsTogether); ++step) {
          __builtin_prefetch(source.at(line, step + kStepsTogether));
          std::memcpy(packed + line * depth + step * Width, source.at(line, step), Width * sizeof(float));
        }
      }
    }
  }
  if (whole < source.rows) pack_singly<Width>(source, whole, 0, packed + whole * depth);
}

struct OutputTile {
  float* data;
  Index row_stride;
};

KGTRAIN_AVX2_TARGET void matmul_tile(const float* left, const float* right, Index depth, OutputTile tile,
                                     bool accumulate) {
  const auto [out, stride] = tile;
  for (Index i = 0; i < kTileRows; ++i) {
    __builtin_prefetch(out + i * stride);
    __builtin_prefetch(out + i * stride + kTileColumns - 1);
  }
  __m256 sums[kTileRows][kTileVectors] = {};
#pragma GCC unroll 4
  for (Index step = 0; step < depth; ++step, left += kTileRows, right += kTileColumns) {
    const __m256 across[kTileVectors] = {_mm256_load_ps(right), _mm256_load_ps(right + kLanes)};
#pragma GCC unroll 6
    for (Index i = 0; i < kTileRows; ++i) {
      const __m256 down = _mm256_set1_ps(left[i]);
      sums[i][0] = _mm256_fmadd_ps(down, across[0], sums[i][0]);
      sums[i][1] = _mm256_fmadd_ps(down, across[1], sums[i][1]);
    }
  }
#pragma GCC unroll 6
  for (Index i = 0; i < kTileRows; ++i) {
#pragma GCC unroll 2
    for (Index j = 0; j < kTileVectors; ++j) {
      float* at = out + i * stride + j * kLanes;
      _mm256_storeu_ps(at, accumulate ? sums[i][j] + _mm256_loadu_ps(at) : sums[i][j]);
    }
  }
}

// For an `out` that is smaller than a tile.
void matmul_edge(const float* left, const float* right, Index depth, const Matrix<float>& out,
                 bool accumulate) {
  std::array<float, kTileRows * kTileColumns> sums;
  matmul_tile(left, right, depth, {sums.data(), kTileColumns}, false);
  for (Index i = 0; i < out.rows; ++i) {
    for (Index j = 0; j < out.columns; ++j)
      *out.at(i, j) = sums[i * kTileColumns + j] + (accumulate ? *out.at(i, j) : 0);
  }
}

// The matmul over one chunk of the inner dimension.
void matmul_block(const Matrix<float>& out, const Operand& left, const RightOperand<float>& right,
                  bool accumulate) {
  thread_local std::vector<float> left_storage;
  const Index depth = left.columns;
  float* packed_left = aligned_buffer(left_storage, (left.rows + kTileRows) * depth);
  pack<kTileRows>(left, packed_left);
  for (Index first = 0; first < right.columns; first += kBlockColumns) {
    const Index width = std::min(kBlockColumns, right.columns - first);
    const Operand lines = right.part(0, depth, first, width).transposed();
    const Index bytes = divide_up(width, kTileColumns) * kTileColumns * depth * Index{sizeof(float)};
    const auto* packed_right = static_cast<const float*>(
        PackedOperand::block(right.kept, {lines.data, width, bytes},
                             [&](void* room) { pack<kTileColumns>(lines, static_cast<float*>(room)); }));
    for (Index row = 0; row < left.rows; row += kTileRows) {
      for (Index column = 0; column < width; column += kTileColumns) {
        const Matrix<float> tile = out.part(row, std::min(kTileRows, left.rows - row), first + column,
                                            std::min(kTileColumns, width - column));
        const float* strip = packed_left + row * depth;
        const float* panel = packed_right + column * depth;
        if (tile.rows == kTileRows && tile.columns == kTileColumns) {
          matmul_tile(strip, panel, depth, {tile.data, tile.row_stride}, accumulate);
        } else {
          matmul_edge(strip, panel, depth, tile, accumulate);
        }
      }
    }
  }
}

}  // namespace

bool has_own_fp32_matmul() { return vector_level() == VectorLevel::kAvx2; }

void fp32_matmul(const Matrix<float>& out, const Operand& left, const RightOperand<float>& right,
                 bool accumulate) {
  for_each_chunk<kTileRows>(out.rows, kBlockRows, [&](Index row, Index rows) {
    for_each_chunk<kLanes>(left.columns, kBlockDepth, [&](Index begin, Index depth) {
      matmul_block(out.part(row, rows, 0, out.columns), left.part(row, rows, begin, depth),
                   right.part(begin, depth, 0, right.columns), accumulate || begin > 0);
    });
  });
}

}  // namespace kgtrain::cpu
