#include "kernels/cpu/matmul/int8_matrix.h"

#include <array>
#include <cmath>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

// A tile's integer sums are still in L2 when they are scaled.
constexpr Index kTileTokens = 96;
constexpr Index kPanelOutputs = 512;
// Rows a power of two apart would compete for the same cache sets.
constexpr Index kSumStride = kPanelOutputs + kInt8InputUnit;

// With this many outputs, as the logits have, rotating a token costs little beside multiplying it.
constexpr Index kOutputsWorthRotating = 4096;

// A value is scale * (level - zero).
struct Grid {
  float scale = 0;
  std::int32_t zero = 0;
};

// The least and the largest of the values and 0. Both are NaN if a value is not finite, so that the fault
// reaches the logits.
inline std::array<float, 2> range_of(const float* values, Index count) {
  float low = 0;
  float high = 0;
  float fault = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(+ : fault)
  for (Index i = 0; i < count; ++i) {
    low = values[i] < low ? values[i] : low;
    high = values[i] > high ? values[i] : high;
    fault += values[i] * 0;
  }
  return {low + fault, high + fault};
}

// The levels span the token's own range, so that what follows a ReLU has all 256.
inline Grid quantise_token(std::uint8_t* __restrict levels, const float* __restrict values, Index count) {
  const auto [low, high] = range_of(values, count);
  const float scale = (high - low) / 255;
  if (!std::isnormal(scale)) return {std::isfinite(scale) ? 0 : NAN};
  const float inverse = 1 / scale;
  const float zero = std::round(-low * inverse);
  const float offset = zero + 0.5F;  // No level is negative, so truncation then rounds.
  for (Index i = 0; i < count; ++i)
    levels[i] = static_cast<std::uint8_t>(std::clamp(static_cast<int>(values[i] * inverse + offset), 0, 255));
  return {scale, static_cast<std::int32_t>(zero)};
}

// Hadamard butterflies, as in QuaRot (Ashkboos et al. 2024). They keep dot products, and spread a few huge
// channels over the rest, which would otherwise get only a handful of levels. `count` is even.
inline void rotate(float* __restrict values, float* __restrict spare, Index count) {
  const auto butterflies = [half = count / 2](float* __restrict to, const float* __restrict from,
                                              float scale) {
    for (Index i = 0; i < half; ++i) {
      to[i] = (from[2 * i] + from[2 * i + 1]) * scale;
      to[half + i] = (from[2 * i] - from[2 * i + 1]) * scale;
    }
  };
  for (int round = 0; round < 4; ++round) {
    butterflies(spare, values, 0.5F);
    butterflies(values, spare, 1);
  }
}

// A row of weights or a token as the matmul takes it, padded to `count`, in this thread's scratch space.
inline const float* load_for_matmul(const Rows& rows, Index row, Index count, Index outputs) {
  float* values = scratch(2 * count);
  rows.load(row, values);
  std::fill(values + rows.width, values + count, 0.0F);
  if (outputs >= kOutputsWorthRotating) rotate(values, values + count, count);
  return values;
}

}  // namespace

Int8Matrix::Int8Matrix(const Rows& weight)
    : inputs_(range_count(weight.width, kInt8InputUnit) * kInt8InputUnit),
      scales_(weight.count),
      level_sums_(weight.count) {
  const Int8Kernel kernel = needs_own_int8_kernel() ? avx2_int8_kernel() : onednn_int8_kernel();
  std::vector<std::int8_t> levels(kPanelOutputs * inputs_);
  for (Index first = 0; first < weight.count; first += kPanelOutputs) {
    const Index outputs = std::min(kPanelOutputs, weight.count - first);
    for_each_range(outputs, 1, [&](Index output, Index /*end*/, auto /*lanes*/) {
      const Index count = inputs_;
      const float* __restrict values = load_for_matmul(weight, first + output, count, weight.count);
      std::int8_t* __restrict own = &levels[output * count];
      const bool is_finite = std::isfinite(range_of(values, count)[0]);
      const float scale = scales_[first + output] =
          is_finite ? kernel.finest_step({values, values + count}) : NAN;
      std::int32_t sum = 0;
      if (std::isnormal(scale)) {
        for (Index i = 0; i < count; ++i)
          sum += own[i] = static_cast<std::int8_t>(std::nearbyint(values[i] / scale));
      } else {
        std::fill_n(own, count, 0);
      }
      level_sums_[first + output] = sum;
    });
    panels_.push_back(kernel.pack({levels.data(), outputs, inputs_, inputs_}));
  }
}

void Int8Matrix::multiply(const Rows& out, const Rows& x, const Rows& bias) const {
  thread_local std::vector<std::uint8_t> level_storage;
  thread_local std::vector<std::int32_t> sum_storage;
  std::uint8_t* const levels = aligned_buffer(level_storage, (x.count + kInt8SpareTokens) * inputs_);
  std::int32_t* const sums = aligned_buffer(sum_storage, kTileTokens * kSumStride);
  std::vector<Grid> grids(x.count);
  for_each_range(x.count, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
    for (Index token = begin; token < end; ++token) {
      const float* values = load_for_matmul(x, token, inputs_, out.width);
      grids[token] = quantise_token(levels + token * inputs_, values, inputs_);
    }
  });

  for (Index first = 0; first < out.width; first += kPanelOutputs) {
    const Index outputs = std::min(kPanelOutputs, out.width - first);
    std::array<float, kPanelOutputs> offsets{};
    if (bias) bias.part(0, 1, first, outputs).load(0, offsets.data());
    for (Index token = 0; token < x.count; token += kTileTokens) {
      const Rows tile = out.part(token, std::min(kTileTokens, x.count - token), first, outputs);
      panels_[first / kPanelOutputs]->multiply({sums, tile.count, outputs, kSumStride},
                                               levels + token * inputs_);
      for_each_range(tile.count, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
        const float* scales = &scales_[first];
        const std::int32_t* level_sums = &level_sums_[first];
        std::array<float, kPanelOutputs> values;
        for (Index row = begin; row < end; ++row) {
          const Grid grid = grids[token + row];
          const std::int32_t* own = sums + row * kSumStride;
          for (Index i = 0; i < outputs; ++i)
            values[i] = static_cast<float>(own[i] - grid.zero * level_sums[i]) * (grid.scale * scales[i]) +
                        offsets[i];
          tile.store(row, values.data());
        }
      });
    }
  }
}

}  // namespace kgtrain::cpu
