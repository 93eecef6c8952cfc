#pragma once

#include <immintrin.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#define KGTRAIN_AVX2_TARGET __attribute__((target("avx2,fma")))

// What the matmuls on AVX2 share. A step along the inner dimension is 32 bits: one fp32, or a pair of bf16.
namespace kgtrain::cpu::avx2 {

using Index = std::int64_t;

constexpr Index kLanes = 8;
constexpr Index kTileRows = 6;
constexpr Index kTileVectors = 2;
constexpr Index kTileColumns = kTileVectors * kLanes;
constexpr Index kQuad = 4;

// Moves four steps of Width dense lines into a panel that is laid out [step][line].
template <Index Width, class Value, class Step>
KGTRAIN_AVX2_TARGET inline void transpose_quad(const Value* source, Index stride, Step* panel) {
  constexpr Index kCount = std::min(Width, kLanes);
  for (Index first = 0; first < Width; first += kLanes) {
    const auto line = [&](Index i) {
      return reinterpret_cast<const float*>(source + (first + std::min(i, kCount - 1)) * stride);
    };
    __m256 lines[kQuad];
    for (Index i = 0; i < kQuad; ++i) lines[i] = _mm256_loadu2_m128(line(i + kQuad), line(i));
    const __m256 early_first = _mm256_unpacklo_ps(lines[0], lines[1]);
    const __m256 late_first = _mm256_unpackhi_ps(lines[0], lines[1]);
    const __m256 early_second = _mm256_unpacklo_ps(lines[2], lines[3]);
    const __m256 late_second = _mm256_unpackhi_ps(lines[2], lines[3]);
    const __m256 steps[kQuad] = {_mm256_shuffle_ps(early_first, early_second, 0x44),
                                 _mm256_shuffle_ps(early_first, early_second, 0xee),
                                 _mm256_shuffle_ps(late_first, late_second, 0x44),
                                 _mm256_shuffle_ps(late_first, late_second, 0xee)};
    for (Index i = 0; i < kQuad; ++i)
      std::memcpy(panel + i * Width + first, &steps[i], kCount * sizeof(Step));
  }
}

}  // namespace kgtrain::cpu::avx2
