#pragma once

#include <limits>

#include "kernels/cpu/x86/bf16_panels.h"

// Turns packed bf16 into 16-bit integers, which VNNI multiplies at twice the rate of fp32.
//
// Each line is scaled by a power of two to a Euclidean norm in [2^14, 2^15). So every value fits, and by
// Cauchy-Schwarz no sum of products overflows 32 bits. Values above 1/128 of the norm stay exact, and the
// others move by at most 2^-15 of it.
namespace kgtrain::cpu::panels {

KGTRAIN_BF16_TARGET inline __m512 even_values(__m512i pairs) {
  return _mm512_castsi512_ps(_mm512_slli_epi32(pairs, 16));
}

KGTRAIN_BF16_TARGET inline __m512 odd_values(__m512i pairs) {
  return _mm512_castsi512_ps(_mm512_and_si512(pairs, _mm512_set1_epi32(~0xffff)));
}

// Converts the lines that share a vector: 16 of a wide panel, or all 8 of a narrow one, two pairs at a time.
// Returns each line's exponent: a value is its integer times two to that power. It is NaN for a line that is
// not finite, so that the line's products are.
template <Index Width>
KGTRAIN_BF16_TARGET __m512 lanes_to_fixed_point(Pair* lanes, Index pairs) {
  constexpr bool kNarrow = Width < kLanes;
  constexpr Index kStride = std::max(Width, kLanes);
  constexpr int kSwapHalves = 0x4e;
  const Index end = pairs * Width;
  const auto inside = [&](Index at) -> __mmask16 { return kNarrow && at + kLanes > end ? 0xff : 0xffff; };

  // The squares would leave fp32's range unless the largest value were brought near 1 first.
  __m512i largest = _mm512_set1_epi16(1);
  for (Index at = 0; at < end; at += kStride) {
    const __m512i both = _mm512_maskz_loadu_epi32(inside(at), lanes + at);
    largest = _mm512_max_epu16(largest, _mm512_and_si512(both, _mm512_set1_epi16(0x7fff)));
  }
  if (kNarrow) largest = _mm512_max_epu16(largest, _mm512_shuffle_i32x4(largest, largest, kSwapHalves));
  const __m512 peak = odd_values(_mm512_max_epu16(largest, _mm512_slli_epi32(largest, 16)));
  const __m512 to_unit = -_mm512_getexp_ps(peak);

  __m512 squares = _mm512_setzero_ps();
  for (Index at = 0; at < end; at += kStride) {
    const __m512i both = _mm512_maskz_loadu_epi32(inside(at), lanes + at);
    const __m512 even = _mm512_scalef_ps(even_values(both), to_unit);
    const __m512 odd = _mm512_scalef_ps(odd_values(both), to_unit);
    squares += _mm512_fmadd_ps(even, even, odd * odd);
  }
  if (kNarrow) squares += _mm512_shuffle_f32x4(squares, squares, kSwapHalves);
  const __m512 norm = _mm512_sqrt_ps(_mm512_max_ps(squares, _mm512_set1_ps(1)));
  const __m512 to_integer = to_unit - _mm512_getexp_ps(norm) + 14.0F;

  for (Index at = 0; at < end; at += kStride) {
    const __m512i both = _mm512_maskz_loadu_epi32(inside(at), lanes + at);
    const __m512i even = _mm512_cvtps_epi32(_mm512_scalef_ps(even_values(both), to_integer));
    const __m512i odd = _mm512_cvtps_epi32(_mm512_scalef_ps(odd_values(both), to_integer));
    _mm512_mask_storeu_epi32(lanes + at, inside(at),
                             _mm512_mask_blend_epi16(0xaaaaaaaa, even, _mm512_slli_epi32(odd, 16)));
  }
  using Limits = std::numeric_limits<float>;
  const __mmask16 finite = _mm512_cmp_ps_mask(peak, _mm512_set1_ps(Limits::infinity()), _CMP_LT_OQ);
  return _mm512_mask_blend_ps(finite, _mm512_set1_ps(Limits::quiet_NaN()), -to_integer);
}

// Converts what pack<Width> wrote. `exponents` has room for `lines` and a vector more.
template <Index Width>
KGTRAIN_BF16_TARGET void to_fixed_point(Pair* packed, Index lines, Index pairs, float* exponents) {
  for (Index line = 0; line < lines; line += std::min(Width, kLanes)) {
    Pair* lanes = packed + line / Width * pairs * Width + line % Width;
    _mm512_storeu_ps(exponents + line, lanes_to_fixed_point<Width>(lanes, pairs));
  }
}

}  // namespace kgtrain::cpu::panels
