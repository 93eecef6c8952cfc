// The fixed-point matmul of fixed_point.h without AVX-512. Multiplying pairs of 16-bit integers takes two
// instructions here, but they run on different units.
#include <limits>
#include <vector>

#include "kernels/cpu/matmul/packed_operand.h"
#include "kernels/cpu/scratch.h"
#include "kernels/cpu/x86/avx2_panels.h"
#include "kernels/cpu/x86/bf16_block.h"
#include "kernels/cpu/x86/chunks.h"

namespace kgtrain::cpu {
namespace {

using namespace avx2;
using Pair = std::uint32_t;

constexpr Index kBlockColumns = 8 * kTileColumns;

// Fills one panel from pair `first` on, with zeros for what `source` lacks.
template <Index Width>
void pack_singly(const Bf16Matrix& source, Index line, Index first, Pair* panel) {
  const auto value = [&](Index row, Index column) -> Pair {
    return row < source.rows && column < source.columns ? *source.at(row, column) : 0;
  };
  for (Index pair = first; 2 * pair < source.columns; ++pair) {
    for (Index i = 0; i < Width; ++i)
      panel[pair * Width + i] = value(line + i, 2 * pair) | value(line + i, 2 * pair + 1) << 16;
  }
}

// Reads whole vectors, so up to two values past the Width of `even` and `odd`.
template <Index Width>
KGTRAIN_AVX2_TARGET inline void interleave(const std::uint16_t* even, const std::uint16_t* odd, Pair* to) {
  for (Index i = 0; i < Width; i += kLanes) {
    const __m128i first = _mm_loadu_si128(reinterpret_cast<const __m128i*>(even + i));
    const __m128i second = _mm_loadu_si128(reinterpret_cast<const __m128i*>(odd + i));
    const __m128i early = _mm_unpacklo_epi16(first, second);
    const __m128i late = _mm_unpackhi_epi16(first, second);
    std::memcpy(to + i, &early, sizeof early);
    std::memcpy(to + i + kQuad, &late, (std::min(Width, kLanes) - kQuad) * sizeof(Pair));
  }
}

// Packs `source` [lines, depth] into panels of Width lines, each laid out [pair][line].
template <Index Width>
KGTRAIN_AVX2_TARGET void pack(const Bf16Matrix& source, Pair* packed) {
  const Index pairs = divide_up(source.columns, 2);
  const bool dense_lines = source.column_stride == 1;
  // This much is packed with vector instructions, and the rest one value at a time.
  const Index read_past = dense_lines ? 0 : divide_up(Width, kLanes) * kLanes - Width;
  const Index most_lines = (source.rows - read_past) / Width * Width;
  const Index most_pairs = dense_lines ? source.columns / (2 * kQuad) * kQuad : source.columns / 2;
  if (dense_lines) {
    for (Index line = 0; line < most_lines; line += Width) {
      for (Index pair = 0; pair < most_pairs; pair += kQuad)
        transpose_quad<Width>(source.at(line, 2 * pair), source.row_stride,
                              packed + line * pairs + pair * Width);
    }
  } else {
    // Several pairs at a time, so that each panel is written in whole cache lines.
    constexpr Index kPairsTogether = 8;
    for (Index first = 0; first < most_pairs; first += kPairsTogether) {
      for (Index line = 0; line < most_lines; line += Width) {
        for (Index pair = first; pair < std::min(most_pairs, first + kPairsTogether); ++pair) {
          __builtin_prefetch(source.at(line, 2 * (pair + kPairsTogether) + line / Width % 2));
          interleave<Width>(source.at(line, 2 * pair), source.at(line, 2 * pair + 1),
                            packed + line * pairs + pair * Width);
        }
      }
    }
  }
  for (Index line = 0; line < source.rows; line += Width)
    pack_singly<Width>(source, line, line < most_lines ? most_pairs : 0, packed + line * pairs);
}

KGTRAIN_AVX2_TARGET inline __m256i load_pairs(const Pair* lanes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lanes));
}

KGTRAIN_AVX2_TARGET inline __m256 even_values(__m256i pairs) {
  return _mm256_castsi256_ps(_mm256_slli_epi32(pairs, 16));
}

KGTRAIN_AVX2_TARGET inline __m256 odd_values(__m256i pairs) {
  return _mm256_castsi256_ps(_mm256_and_si256(pairs, _mm256_set1_epi32(~0xffff)));
}

KGTRAIN_AVX2_TARGET inline __m256 power_of_two_below(__m256 values) {
  return _mm256_and_ps(values, _mm256_set1_ps(std::numeric_limits<float>::infinity()));
}

// Converts the lines that share a vector; in a narrow panel its last lanes are read and ignored. Returns what
// each line's integer 1 stands for, which is NaN for a line that is not finite.
template <Index Width>
KGTRAIN_AVX2_TARGET __m256 lanes_to_fixed_point(Pair* lanes, Index pairs) {
  const Index end = pairs * Width;
  __m256i largest = _mm256_setzero_si256();
  for (Index at = 0; at < end; at += Width)
    largest = _mm256_max_epu16(largest, _mm256_and_si256(load_pairs(lanes + at), _mm256_set1_epi16(0x7fff)));
  const __m256 peak =
      power_of_two_below(odd_values(_mm256_max_epu16(largest, _mm256_slli_epi32(largest, 16))));
  // The squares would leave fp32's range unless the largest value were brought near 1 first.
  const __m256 scale =
      _mm256_min_ps(_mm256_max_ps(peak, _mm256_set1_ps(0x1p-110F)), _mm256_set1_ps(0x1p126F));
  const __m256 to_unit = 1.0F / scale;

  __m256 squares = _mm256_setzero_ps();
  for (Index at = 0; at < end; at += Width) {
    const __m256 even = even_values(load_pairs(lanes + at)) * to_unit;
    const __m256 odd = odd_values(load_pairs(lanes + at)) * to_unit;
    squares += _mm256_fmadd_ps(even, even, odd * odd);
  }
  const __m256 norm = power_of_two_below(_mm256_sqrt_ps(_mm256_max_ps(squares, _mm256_set1_ps(1))));
  const __m256 unit = scale * (norm * 0x1p-14F);
  const __m256 to_integer = 1.0F / unit;

  for (Index at = 0; at < end; at += Width) {
    const __m256i even = _mm256_cvtps_epi32(even_values(load_pairs(lanes + at)) * to_integer);
    const __m256i odd = _mm256_cvtps_epi32(odd_values(load_pairs(lanes + at)) * to_integer);
    const __m256i both = _mm256_blend_epi16(even, _mm256_slli_epi32(odd, 16), 0xaa);
    std::memcpy(lanes + at, &both, std::min(Width, kLanes) * sizeof(Pair));
  }
  return unit + 0.0F * peak;
}

// Packed lines in fixed point.
struct Panels {
  const Pair* values;
  const float* units;
};

// Lines in panels of Width, and then their units, in one buffer. Each part has a vector's slack.
template <Index Width>
class FixedPointLayout {
 public:
  explicit FixedPointLayout(const Bf16Matrix& source)
      : source_(source),
        pairs_(divide_up(source.columns, 2)),
        first_unit_(divide_up(source.rows, Width) * Width * pairs_ + kLanes) {}

  Index size() const { return first_unit_ + source_.rows + kLanes; }
  Panels panels(const Pair* packed) const {
    return {packed, reinterpret_cast<const float*>(packed + first_unit_)};
  }

  KGTRAIN_AVX2_TARGET void fill(Pair* packed) const {
    pack<Width>(source_, packed);
    auto* units = reinterpret_cast<float*>(packed + first_unit_);
    for (Index line = 0; line < source_.rows; line += std::min(Width, kLanes)) {
      Pair* lanes = packed + line / Width * pairs_ * Width + line % Width;
      _mm256_storeu_ps(units + line, lanes_to_fixed_point<Width>(lanes, pairs_));
    }
  }

 private:
  Bf16Matrix source_;
  Index pairs_;
  Index first_unit_;
};

Panels pack_left(const Bf16Matrix& left) {
  thread_local std::vector<Pair> storage;
  const FixedPointLayout<kTileRows> layout(left);
  Pair* packed = aligned_buffer(storage, layout.size());
  layout.fill(packed);
  return layout.panels(packed);
}

Panels pack_right(const Bf16Right& right) {
  const FixedPointLayout<kTileColumns> layout(right.transposed());
  return layout.panels(static_cast<const Pair*>(
      PackedOperand::block(right.kept, {right.data, right.columns, layout.size() * Index{sizeof(Pair)}},
                           [&](void* room) { layout.fill(static_cast<Pair*>(room)); })));
}

// To the nearest, ties to even.
KGTRAIN_AVX2_TARGET inline __m128i round_to_bf16(__m256 values) {
  const __m256i bits = _mm256_castps_si256(values);
  const __m256i odd = _mm256_and_si256(_mm256_srli_epi32(bits, 16), _mm256_set1_epi32(1));
  const __m256i rounded =
      _mm256_srli_epi32(_mm256_add_epi32(bits, _mm256_add_epi32(odd, _mm256_set1_epi32(0x7fff))), 16);
  return _mm_packus_epi32(_mm256_castsi256_si128(rounded), _mm256_extracti128_si256(rounded, 1));
}

// Writes the first `count` lanes of `sum`.
KGTRAIN_AVX2_TARGET __attribute__((always_inline)) inline void store_sums(__m256 sum, const Destination& to,
                                                                          Index row, Index column,
                                                                          Index count) {
  if (to.addend.data != nullptr) {
    __m256 addend{};
    std::memcpy(&addend, to.addend.at(row, column), count * sizeof(float));
    sum += addend;
  }
  if (to.floats.data != nullptr) {
    std::memcpy(to.floats.at(row, column), &sum, count * sizeof(float));
    return;
  }
  if (to.bias != nullptr) {
    __m128i bias{};
    std::memcpy(&bias, to.bias + column, count * sizeof(std::uint16_t));
    sum += even_values(_mm256_cvtepu16_epi32(bias));
  }
  const __m128i halves = round_to_bf16(sum);
  std::memcpy(to.halves.at(row, column), &halves, count * sizeof(std::uint16_t));
}

using TileSums = __m256i[kTileRows][kTileVectors];

// This needs all 16 registers, which GCC does not manage with the intrinsics.
KGTRAIN_AVX2_TARGET __attribute__((noinline)) void matmul_tile(const Pair* left, const Pair* right,
                                                               Index pairs, TileSums& out) {
  TileSums sums = {};
#pragma GCC unroll 4
  for (Index pair = 0; pair < pairs; ++pair, left += kTileRows, right += kTileColumns) {
    const __m256i first = load_pairs(right);
    const __m256i second = load_pairs(right + kLanes);
#pragma GCC unroll 6
    for (Index i = 0; i < kTileRows; ++i) {
      asm("vpbroadcastd %4, %%ymm14\n"
          "vpmaddwd %2, %%ymm14, %%ymm15\n"
          "vpaddd %%ymm15, %0, %0\n"
          "vpmaddwd %3, %%ymm14, %%ymm14\n"
          "vpaddd %%ymm14, %1, %1"
          : "+&x"(sums[i][0]), "+&x"(sums[i][1])
          : "x"(first), "x"(second), "m"(left[i])
          : "xmm14", "xmm15");
    }
  }
#pragma GCC unroll 12
  for (Index i = 0; i < kTileRows * kTileVectors; ++i) out[i / 2][i % 2] = sums[i / 2][i % 2];
}

// Fills `region` with a strip of the left operand times a block of the right one.
KGTRAIN_AVX2_TARGET void matmul_strip(Panels left, Panels right, Index pairs, const Destination& to,
                                      Region region) {
  const auto [row, rows, first, width] = region;
  for (Index column = 0; column < width; column += kTileColumns) {
    for (Index i = 0; i < rows; ++i) {
      const Index last = first + column + kTileColumns - 1;
      if (to.floats.data != nullptr) __builtin_prefetch(to.floats.at(row + i, last));
      if (to.halves.data != nullptr) __builtin_prefetch(to.halves.at(row + i, last));
    }
    TileSums sums;
    matmul_tile(left.values + row * pairs, right.values + column * pairs, pairs, sums);
    for (Index at = column; at < std::min(width, column + kTileColumns); at += kLanes) {
      for (Index i = 0; i < rows; ++i) {
        const __m256 sum = _mm256_cvtepi32_ps(sums[i][(at - column) / kLanes]) * left.units[row + i] *
                           _mm256_loadu_ps(right.units + at);
        // A constant count makes each copy one instruction.
        if (at + kLanes <= width) {
          store_sums(sum, to, row + i, first + at, kLanes);
        } else {
          store_sums(sum, to, row + i, first + at, width - at);
        }
      }
    }
  }
}

}  // namespace

void matmul_block_on_avx2(const Bf16Matrix& left, const Bf16Right& right, const Destination& to) {
  const Index pairs = divide_up(left.columns, 2);
  const Panels strips = pack_left(left);
  for (Index first = 0; first < right.columns; first += kBlockColumns) {
    const Index width = std::min(kBlockColumns, right.columns - first);
    const Panels block = pack_right(right.part(0, right.rows, first, width));
    for (Index row = 0; row < left.rows; row += kTileRows)
      matmul_strip(strips, block, pairs, to, {row, std::min(kTileRows, left.rows - row), first, width});
  }
}

}  // namespace kgtrain::cpu
