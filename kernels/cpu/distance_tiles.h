#pragma once

#include <array>
#include <cstring>

#include "kernels/cpu/loops.h"
#include "kernels/cpu/matrix.h"
#include "kernels/embedding/translation_rule.h"

// Distances between a few points and a few targets at a time, so that each loaded vector serves several
// pairs.
namespace kgtrain::cpu {

constexpr int kTileTargets = 4;

template <int Width>
struct Registers {
  using Floats [[gnu::vector_size(Width * sizeof(float))]] = float;
  using Bits [[gnu::vector_size(Width * sizeof(float))]] = std::uint32_t;
  static constexpr int kTilePoints = Width == 16 ? 4 : 2;  // What the registers hold.
};

// Adds each pair's summed absolute or squared differences over whole vectors from `column` on to `sums`.
// `points` is [Points, width], and each target [width]. Returns the first column that is left.
template <Norm Kind, int Width, int Points>
Index sum_tile(float (&sums)[Points][kTileTargets], const Matrix<const float>& points,
               const float* const (&targets)[kTileTargets], Index column) {
  using Floats = typename Registers<Width>::Floats;
  using Bits = typename Registers<Width>::Bits;
  const Index end = points.columns;
  if (column + Width > end) return column;
  Floats totals[Points][kTileTargets] = {};
  for (; column + Width <= end; column += Width) {
    Floats target[kTileTargets];
#pragma GCC unroll 4
    for (int j = 0; j < kTileTargets; ++j) std::memcpy(&target[j], targets[j] + column, sizeof(Floats));
#pragma GCC unroll 4
    for (int i = 0; i < Points; ++i) {
      Floats point;
      std::memcpy(&point, points.data + i * points.row_stride + column, sizeof(point));
#pragma GCC unroll 4
      for (int j = 0; j < kTileTargets; ++j) {
        const Floats gap = point - target[j];
        if constexpr (Kind == Norm::kL1) {
          totals[i][j] += reinterpret_cast<Floats>(reinterpret_cast<Bits>(gap) & 0x7fffffffU);
        } else {
          totals[i][j] += gap * gap;
        }
      }
    }
  }
#pragma GCC unroll 4
  for (int i = 0; i < Points; ++i) {
#pragma GCC unroll 4
    for (int j = 0; j < kTileTargets; ++j) {
      const auto lanes = std::bit_cast<std::array<float, Width>>(totals[i][j]);
      sums[i][j] += sum_of(Width, [&](Index lane) { return lanes[lane]; });
    }
  }
  return column;
}

// The rows that add_tile_gradients() reads and adds to. Targets may repeat.
struct GradientTile {
  const float* points;
  float* point_gradients;
  Index stride;  // Of both.
  const float* targets[kTileTargets];
  float* target_gradients[kTileTargets];
};

// Adds the gradient of minus the weighted sum of the pairs' L1 distances, or of half their squared L2
// distances. Returns the first column that is left.
template <Norm Kind, int Width, int Points>
Index add_tile_gradients(const GradientTile rows, const float (&given)[Points][kTileTargets], Index column,
                         Index end) {
  using Floats = typename Registers<Width>::Floats;
  using Bits = typename Registers<Width>::Bits;
  float weights[Points][kTileTargets];  // A copy, which no store below can alias.
  std::memcpy(weights, given, sizeof(weights));
  for (; column + Width <= end; column += Width) {
    Floats target[kTileTargets];
    Floats pushes[kTileTargets] = {};
#pragma GCC unroll 4
    for (int j = 0; j < kTileTargets; ++j) std::memcpy(&target[j], rows.targets[j] + column, sizeof(Floats));
#pragma GCC unroll 4
    for (int i = 0; i < Points; ++i) {
      Floats point, gradient;
      std::memcpy(&point, rows.points + i * rows.stride + column, sizeof(point));
      std::memcpy(&gradient, rows.point_gradients + i * rows.stride + column, sizeof(gradient));
#pragma GCC unroll 4
      for (int j = 0; j < kTileTargets; ++j) {
        Floats slope = point - target[j];
        if constexpr (Kind == Norm::kL1)  // 1.0 with the gap's sign.
          slope = reinterpret_cast<Floats>((reinterpret_cast<Bits>(slope) & 0x80000000U) | 0x3f800000U);
        gradient -= weights[i][j] * slope;
        pushes[j] += weights[i][j] * slope;
      }
      std::memcpy(rows.point_gradients + i * rows.stride + column, &gradient, sizeof(gradient));
    }
#pragma GCC unroll 4
    for (int j = 0; j < kTileTargets; ++j) {
      Floats gradient;
      std::memcpy(&gradient, rows.target_gradients[j] + column, sizeof(gradient));
      gradient += pushes[j];
      std::memcpy(rows.target_gradients[j] + column, &gradient, sizeof(gradient));
    }
  }
  return column;
}

// Calls tile(first, points) on whole tiles of `count` points and then on single ones; `points` is a constant.
template <int Width, class Tile>
void for_each_point_tile(Index count, const Tile& tile) {
  constexpr int kPoints = Registers<Width>::kTilePoints;
  Index first = 0;
  for (; first + kPoints <= count; first += kPoints) tile(first, std::integral_constant<int, kPoints>{});
  for (; first < count; ++first) tile(first, std::integral_constant<int, 1>{});
}

}  // namespace kgtrain::cpu
