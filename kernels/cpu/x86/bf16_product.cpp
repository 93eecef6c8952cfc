// Packed batches have a new row count at every step, for which oneDNN generates new code, and its weight
// gradients run well below the machine's rate. This product needs no code generation.
//
// vdpbf16ps multiplies pairs of neighbours along the inner dimension, so both operands are packed as
// 32-bit pairs. A block of the right operand stays in L2 while strips of the left pass through L1.
#include "kernels/cpu/bf16_product.h"

#include <immintrin.h>

#include <algorithm>
#include <vector>

#include "kernels/cpu/scratch.h"
#include "kernels/cpu/x86/stretches.h"
#include "kernels/cpu_features.h"

// GCC reports the deliberately undefined vector inside its own intrinsics.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#define KGTRAIN_BF16_TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,avx512bf16")))

namespace kgtrain::cpu {
namespace {

using Index = std::int64_t;
using Pair = std::uint32_t;

constexpr Index kLanes = 16;
constexpr Index kTileRows = 8;
constexpr Index kTileVectors = 3;
constexpr Index kTileColumns = kTileVectors * kLanes;
constexpr Index kBlockDepth = 1024;
constexpr Index kBlockColumns = 4 * kTileColumns;
constexpr Index kBlockRows = 2048;

std::uint32_t first_lanes(Index count, Index lanes) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << std::clamp<Index>(count, 0, lanes)) - 1);
}

// Transposes 8 vectors of 16 pairs into 16 groups of 8: vector i then holds groups 2i and 2i + 1.
KGTRAIN_BF16_TARGET inline void transpose_pairs(__m512i (&lines)[kTileRows]) {
  const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
  for (int round = 0; round < 3; ++round) {
    __m512i mixed[kTileRows];
    for (Index i = 0; i < kTileRows / 2; ++i) {
      mixed[2 * i] = _mm512_permutex2var_epi32(lines[i], low, lines[i + kTileRows / 2]);
      mixed[2 * i + 1] = _mm512_permutex2var_epi32(lines[i], high, lines[i + kTileRows / 2]);
    }
    for (Index i = 0; i < kTileRows; ++i) lines[i] = mixed[i];
  }
}

// Packs `source` [lines, depth] into panels of Width lines, each laid out [pair][line] and padded with zeros.
template <Index Width>
KGTRAIN_BF16_TARGET void pack(const Bf16Matrix& source, Pair* packed) {
  const Index pairs = divide_up(source.columns, 2);
  const Index lines = divide_up(source.rows, Width) * Width;
  const auto store = [&](Index line, Index pair) {
    return reinterpret_cast<__m256i*>(packed + (line / Width * pairs + pair) * Width + line % Width);
  };
  if (source.column_stride == 1) {
    for (Index line = 0; line < lines; line += kTileRows) {
      for (Index pair = 0; pair < pairs; pair += kLanes) {
        const std::uint32_t mask = first_lanes(source.columns - 2 * pair, 2 * kLanes);
        __m512i rows[kTileRows];
        for (Index i = 0; i < kTileRows; ++i) {
          rows[i] =
              _mm512_maskz_loadu_epi16(line + i < source.rows ? mask : 0, source.at(line + i, 2 * pair));
          __builtin_prefetch(source.at(line + kTileRows + i, 2 * pair));
        }
        transpose_pairs(rows);
        for (Index i = 0; i < kTileRows; ++i) {
          if (pair + 2 * i < pairs) *store(line, pair + 2 * i) = _mm512_castsi512_si256(rows[i]);
          if (pair + 2 * i + 1 < pairs)
            *store(line, pair + 2 * i + 1) = _mm512_extracti64x4_epi64(rows[i], 1);
        }
      }
    }
    return;
  }
  // Several pairs at a time, so that each panel is written in whole cache lines.
  constexpr Index kPairsTogether = 8;
  for (Index first = 0; first < pairs; first += kPairsTogether) {
    for (Index line = 0; line < lines; line += kLanes) {
      const auto mask = static_cast<__mmask16>(first_lanes(source.rows - line, kLanes));
      for (Index pair = first; pair < std::min(pairs, first + kPairsTogether); ++pair) {
        const __m256i even = _mm256_maskz_loadu_epi16(mask, source.at(line, 2 * pair));
        const __m256i odd =
            _mm256_maskz_loadu_epi16(2 * pair + 1 < source.columns ? mask : 0, source.at(line, 2 * pair + 1));
        __builtin_prefetch(source.at(line, 2 * (pair + kPairsTogether) + line / kLanes % 2));
        const __m512i both =
            _mm512_or_si512(_mm512_cvtepu16_epi32(even), _mm512_slli_epi32(_mm512_cvtepu16_epi32(odd), 16));
        *store(line, pair) = _mm512_castsi512_si256(both);
        if (line + kTileRows < lines) *store(line + kTileRows, pair) = _mm512_extracti64x4_epi64(both, 1);
      }
    }
  }
}

// Where a block's sums start from and go to. The views have the block's shape; empty ones are unused.
struct Destination {
  Matrix<float> addend;
  const std::uint16_t* bias = nullptr;
  Matrix<float> floats;
  Matrix<std::uint16_t> halves;
};

template <Index Vectors>
KGTRAIN_BF16_TARGET void multiply_tile(const Pair* left, const Pair* right, Index pairs,
                                       const Destination& to, Index row, Index rows, Index column,
                                       Index columns) {
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < Vectors; ++j) {
      if (to.floats.data != nullptr) __builtin_prefetch(to.floats.at(row + i, column + j * kLanes));
      if (to.halves.data != nullptr) __builtin_prefetch(to.halves.at(row + i, column + j * kLanes));
    }
  }
  __m512 sums[kTileRows][Vectors] = {};
  for (Index pair = 0; pair < pairs; ++pair, left += kTileRows, right += kTileColumns) {
    __m512i across[Vectors];
#pragma GCC unroll 4
    for (Index j = 0; j < Vectors; ++j) across[j] = _mm512_load_si512(right + j * kLanes);
#pragma GCC unroll 8
    for (Index i = 0; i < kTileRows; ++i) {
      const __m512i down = _mm512_set1_epi32(static_cast<int>(left[i]));
#pragma GCC unroll 4
      for (Index j = 0; j < Vectors; ++j) {
        sums[i][j] = _mm512_dpbf16_ps(sums[i][j], reinterpret_cast<__m512bh>(down),
                                      reinterpret_cast<__m512bh>(across[j]));
      }
    }
  }
#pragma GCC unroll 8
  for (Index i = 0; i < kTileRows; ++i) {
#pragma GCC unroll 4
    for (Index j = 0; j < Vectors; ++j) {
      if (i >= rows) continue;
      const Index at = column + j * kLanes;
      const auto mask = static_cast<__mmask16>(first_lanes(columns - j * kLanes, kLanes));
      __m512 sum = sums[i][j];
      if (to.addend.data != nullptr) sum += _mm512_maskz_loadu_ps(mask, to.addend.at(row + i, at));
      if (to.floats.data != nullptr) {
        _mm512_mask_storeu_ps(to.floats.at(row + i, at), mask, sum);
        continue;
      }
      if (to.bias != nullptr) {
        const __m512i bias = _mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16(mask, to.bias + at));
        sum += _mm512_castsi512_ps(_mm512_slli_epi32(bias, 16));
      }
      _mm256_mask_storeu_epi16(to.halves.at(row + i, at), mask,
                               reinterpret_cast<__m256i>(_mm512_cvtneps_pbh(sum)));
    }
  }
}

// One stretch of the inner dimension.
void multiply_block(const Bf16Matrix& left, const Bf16Matrix& right, const Destination& to) {
  thread_local std::vector<Pair> left_storage;
  thread_local std::vector<Pair> right_storage;
  const Index pairs = divide_up(left.columns, 2);
  Pair* packed_left = aligned_room(left_storage, (left.rows + kTileRows) * pairs);
  Pair* packed_right = aligned_room(right_storage, kBlockColumns * pairs);
  pack<kTileRows>(left, packed_left);
  for (Index first = 0; first < right.columns; first += kBlockColumns) {
    const Index width = std::min(kBlockColumns, right.columns - first);
    pack<kTileColumns>(right.part(0, right.rows, first, width).transposed(), packed_right);
    for (Index row = 0; row < left.rows; row += kTileRows) {
      for (Index column = 0; column < width; column += kTileColumns) {
        const Index columns = std::min(kTileColumns, width - column);
        const auto tile = columns > 2 * kLanes ? multiply_tile<3>
                          : columns > kLanes   ? multiply_tile<2>
                                               : multiply_tile<1>;
        tile(packed_left + row * pairs, packed_right + column * pairs, pairs, to, row,
             std::min(kTileRows, left.rows - row), first + column, columns);
      }
    }
  }
}

}  // namespace

bool has_own_bf16_product() { return cpu_has_bf16() && !cpu_has_matrix_unit(); }

void bf16_product(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Matrix& right,
                  const std::uint16_t* bias) {
  thread_local std::vector<float> partial_storage;
  for_each_stretch<kTileRows>(out.rows, kBlockRows, [&](Index row, Index rows) {
    Matrix<float> partial{nullptr, rows, out.columns, out.columns};
    if (left.columns > kBlockDepth) partial.data = aligned_room(partial_storage, rows * out.columns);
    for_each_stretch<kTileRows>(left.columns, kBlockDepth, [&](Index begin, Index depth) {
      Destination to{.addend = begin > 0 ? partial : Matrix<float>{}, .bias = bias};
      if (begin + depth < left.columns) {
        to.floats = partial;
      } else {
        to.halves = out.part(row, rows, 0, out.columns);
      }
      multiply_block(left.part(row, rows, begin, depth), right.part(begin, depth, 0, right.columns), to);
    });
  });
}

void bf16_product(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Matrix& right,
                  bool accumulate) {
  for_each_stretch<kTileRows>(out.rows, kBlockRows, [&](Index row, Index rows) {
    const Matrix<float> part = out.part(row, rows, 0, out.columns);
    for_each_stretch<kTileRows>(left.columns, kBlockDepth, [&](Index begin, Index depth) {
      multiply_block(left.part(row, rows, begin, depth), right.part(begin, depth, 0, right.columns),
                     {.addend = accumulate || begin > 0 ? part : Matrix<float>{}, .floats = part});
    });
  });
}

}  // namespace kgtrain::cpu
