// Packed batches have a new row count at every step, for which oneDNN generates new code, and its weight
// gradients run well below the machine's rate. This matmul needs no code generation.
//
// A block of the right operand stays in L2 while strips of the left pass through L1.
#include "kernels/cpu/matmul/bf16_matmul.h"

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/cpu/matmul/packed_operand.h"
#include "kernels/cpu/scratch.h"
#include "kernels/cpu/x86/bf16_block.h"
#include "kernels/cpu/x86/bf16_panels.h"
#include "kernels/cpu/x86/chunks.h"
#include "kernels/cpu/x86/fixed_point.h"

namespace kgtrain::cpu {
namespace {

using namespace panels;

constexpr Index kBlockDepth = 1024;
constexpr Index kBlockColumns = 4 * kTileColumns;
constexpr Index kBlockRows = 2048;

// One packed panel; in fixed point, also its lines' exponents.
struct Panel {
  const Pair* values;
  const float* exponents;
};

// With the intrinsics, GCC moves the sums between registers and the stack at every step, at half the speed.
template <Bf16Engine Engine>
KGTRAIN_BF16_TARGET inline __m512i add_pair_products(__m512i sums, __m512i left, __m512i right) {
  // NOLINTNEXTLINE(bugprone-branch-clone): the check does not read the instructions.
  if constexpr (Engine == Bf16Engine::kFixedPoint) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(left), "v"(right));
  } else {
    asm("vdpbf16ps %2, %1, %0" : "+v"(sums) : "v"(left), "v"(right));
  }
  return sums;
}

// To the nearest, ties to even.
template <Bf16Engine Engine>
KGTRAIN_BF16_TARGET inline __m256i round_to_bf16(__m512 values) {
  if constexpr (Engine == Bf16Engine::kFixedPoint) {
    const __m512i bits = _mm512_castps_si512(values);
    const __m512i odd = _mm512_and_si512(_mm512_srli_epi32(bits, 16), _mm512_set1_epi32(1));
    const __m512i raised = _mm512_add_epi32(bits, _mm512_add_epi32(odd, _mm512_set1_epi32(0x7fff)));
    return _mm512_cvtepi32_epi16(_mm512_srli_epi32(raised, 16));
  } else {
    return reinterpret_cast<__m256i>(_mm512_cvtneps_pbh(values));
  }
}

template <Bf16Engine Engine, Index Vectors>
KGTRAIN_BF16_TARGET void matmul_tile(Panel left, Panel right, Index pairs, const Destination& to,
                                     Region region) {
  const auto [row, rows, column, columns] = region;
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < Vectors; ++j) {
      if (to.floats.data != nullptr) __builtin_prefetch(to.floats.at(row + i, column + j * kLanes));
      if (to.halves.data != nullptr) __builtin_prefetch(to.halves.at(row + i, column + j * kLanes));
    }
  }
  __m512i sums[kTileRows][Vectors] = {};
  for (Index pair = 0; pair < pairs; ++pair, left.values += kTileRows, right.values += kTileColumns) {
    if constexpr (Engine == Bf16Engine::kFixedPoint) {
      // At this rate Intel's own prefetching falls behind.
      __builtin_prefetch(left.values + 16 * kTileRows);
      for (Index j = 0; j < Vectors; ++j) __builtin_prefetch(right.values + 8 * kTileColumns + j * kLanes);
    }
    __m512i across[Vectors];
#pragma GCC unroll 4
    for (Index j = 0; j < Vectors; ++j) across[j] = _mm512_load_si512(right.values + j * kLanes);
#pragma GCC unroll 8
    for (Index i = 0; i < kTileRows; ++i) {
      const __m512i down = _mm512_set1_epi32(static_cast<int>(left.values[i]));
#pragma GCC unroll 4
      for (Index j = 0; j < Vectors; ++j) sums[i][j] = add_pair_products<Engine>(sums[i][j], down, across[j]);
    }
  }
#pragma GCC unroll 8
  for (Index i = 0; i < kTileRows; ++i) {
#pragma GCC unroll 4
    for (Index j = 0; j < Vectors; ++j) {
      if (i >= rows) continue;
      const Index at = column + j * kLanes;
      const auto mask = static_cast<__mmask16>(first_lanes(columns - j * kLanes, kLanes));
      __m512 sum = _mm512_castsi512_ps(sums[i][j]);
      if constexpr (Engine == Bf16Engine::kFixedPoint) {
        sum = _mm512_scalef_ps(_mm512_cvtepi32_ps(sums[i][j]),
                               _mm512_loadu_ps(right.exponents + j * kLanes) + left.exponents[i]);
      }
      if (to.addend.data != nullptr) sum += _mm512_maskz_loadu_ps(mask, to.addend.at(row + i, at));
      if (to.floats.data != nullptr) {
        _mm512_mask_storeu_ps(to.floats.at(row + i, at), mask, sum);
        continue;
      }
      if (to.bias != nullptr) {
        const __m512i bias = _mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16(mask, to.bias + at));
        sum += _mm512_castsi512_ps(_mm512_slli_epi32(bias, 16));
      }
      _mm256_mask_storeu_epi16(to.halves.at(row + i, at), mask, round_to_bf16<Engine>(sum));
    }
  }
}

// The exponents follow the panels in one buffer.
template <Bf16Engine Engine>
Panel pack_right(const Bf16Right& right) {
  const Index pairs = divide_up(right.rows, 2);
  const Index lines = divide_up(right.columns, kTileColumns) * kTileColumns;
  const Index bytes = (lines * pairs + lines + kLanes) * Index{sizeof(Pair)};
  const auto* values = static_cast<const Pair*>(
      PackedOperand::block(right.kept, {right.data, right.columns, bytes}, [&](void* room) {
        auto* packed = static_cast<Pair*>(room);
        pack<kTileColumns>(right.transposed(), packed);
        if (Engine == Bf16Engine::kFixedPoint)
          to_fixed_point<kTileColumns>(packed, right.columns, pairs,
                                       reinterpret_cast<float*>(packed + lines * pairs));
      }));
  return {values, reinterpret_cast<const float*>(values + lines * pairs)};
}

// The matmul over one chunk of the inner dimension.
template <Bf16Engine Engine>
void matmul_block(const Bf16Matrix& left, const Bf16Right& right, const Destination& to) {
  constexpr bool kFixedPoint = Engine == Bf16Engine::kFixedPoint;
  std::array<float, kBlockRows + kLanes> left_exponents;
  thread_local std::vector<Pair> left_storage;
  const Index pairs = divide_up(left.columns, 2);
  Pair* packed_left = aligned_buffer(left_storage, (left.rows + kTileRows) * pairs);
  pack<kTileRows>(left, packed_left);
  if (kFixedPoint) to_fixed_point<kTileRows>(packed_left, left.rows, pairs, left_exponents.data());
  for (Index first = 0; first < right.columns; first += kBlockColumns) {
    const Index width = std::min(kBlockColumns, right.columns - first);
    const Panel block = pack_right<Engine>(right.part(0, right.rows, first, width));
    for (Index row = 0; row < left.rows; row += kTileRows) {
      for (Index column = 0; column < width; column += kTileColumns) {
        const Index columns = std::min(kTileColumns, width - column);
        const auto tile = columns > 2 * kLanes ? matmul_tile<Engine, 3>
                          : columns > kLanes   ? matmul_tile<Engine, 2>
                                               : matmul_tile<Engine, 1>;
        tile({packed_left + row * pairs, &left_exponents[row]},
             {block.values + column * pairs, block.exponents + column}, pairs, to,
             {row, std::min(kTileRows, left.rows - row), first + column, columns});
      }
    }
  }
}

void matmul_block(const Bf16Matrix& left, const Bf16Right& right, const Destination& to, Bf16Engine engine) {
  if (engine == Bf16Engine::kAvx2FixedPoint) return matmul_block_on_avx2(left, right, to);
  if (engine == Bf16Engine::kFixedPoint) return matmul_block<Bf16Engine::kFixedPoint>(left, right, to);
  matmul_block<Bf16Engine::kAvx512Bf16>(left, right, to);
}

}  // namespace

void bf16_matmul(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Right& right,
                 const std::uint16_t* bias, Bf16Engine engine) {
  thread_local std::vector<float> partial_storage;
  for_each_chunk<kTileRows>(out.rows, kBlockRows, [&](Index row, Index rows) {
    Matrix<float> partial{nullptr, rows, out.columns, out.columns};
    if (left.columns > kBlockDepth) partial.data = aligned_buffer(partial_storage, rows * out.columns);
    for_each_chunk<kTileRows>(left.columns, kBlockDepth, [&](Index begin, Index depth) {
      Destination to{.addend = begin > 0 ? partial : Matrix<float>{}, .bias = bias};
      if (begin + depth < left.columns) {
        to.floats = partial;
      } else {
        to.halves = out.part(row, rows, 0, out.columns);
      }
      matmul_block(left.part(row, rows, begin, depth), right.part(begin, depth, 0, right.columns), to,
                   engine);
    });
  });
}

void bf16_matmul(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Right& right, bool accumulate,
                 Bf16Engine engine) {
  for_each_chunk<kTileRows>(out.rows, kBlockRows, [&](Index row, Index rows) {
    const Matrix<float> part = out.part(row, rows, 0, out.columns);
    for_each_chunk<kTileRows>(left.columns, kBlockDepth, [&](Index begin, Index depth) {
      matmul_block(left.part(row, rows, begin, depth), right.part(begin, depth, 0, right.columns),
                   {.addend = accumulate || begin > 0 ? part : Matrix<float>{}, .floats = part}, engine);
    });
  });
}

}  // namespace kgtrain::cpu
