#pragma once

#include <immintrin.h>

#include <algorithm>
#include <cstdint>

#include "kernels/cpu/matmul/bf16_matmul.h"
#include "kernels/cpu/x86/chunks.h"

// GCC reports the deliberately undefined vector inside its own intrinsics.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// The last two are used only through intrinsics, on the paths that have checked for them.
#define KGTRAIN_BF16_TARGET \
  __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,avx512vnni,avx512bf16")))

// The operands of the bf16 matmul, laid out for instructions that multiply pairs of neighbours along the
// inner dimension.
namespace kgtrain::cpu::panels {

using Index = std::int64_t;
using Pair = std::uint32_t;

constexpr Index kLanes = 16;
constexpr Index kTileRows = 8;
constexpr Index kTileVectors = 3;
constexpr Index kTileColumns = kTileVectors * kLanes;

inline std::uint32_t first_lanes(Index count, Index lanes) {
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

}  // namespace kgtrain::cpu::panels
