#include <array>

#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

// Ranges travel in the launch's arguments, of which there may be 4 KiB.
constexpr std::size_t kRangesTogether = 48;

struct BlockedRange {
  Index begin;
  Index end;
  unsigned first_block;
  AdamWStep step;
};

struct BlockedRanges {
  std::array<BlockedRange, kRangesTogether> ranges;
  int count;
};

__global__ void update_pieces(AdamWArrays arrays, const __grid_constant__ BlockedRanges all,
                              const float* divisor) {
  const float clipping = *divisor;
  if (!std::isfinite(clipping)) return;
  int index = 0;
  while (index + 1 < all.count && all.ranges[index + 1].first_block <= blockIdx.x) ++index;
  const BlockedRange& range = all.ranges[index];
  const Index first =
      range.begin + (Index{blockIdx.x - range.first_block} * kThreads + thread_in_block()) * kPiece;
  const Index available = range.end - first;
  if (available <= 0) return;

  const Piece gradients = load(arrays.gradients.data() + first, available).times(1 / clipping);
  Piece weights = load(arrays.weights.data() + first, available);
  Piece exp_avg = load(arrays.exp_avg.data() + first, available);
  Piece exp_avg_sq = load(arrays.exp_avg_sq.data() + first, available);
  for (int i = 0; i < kPiece; ++i) range.step.apply(gradients[i], weights[i], exp_avg[i], exp_avg_sq[i]);
  store(arrays.weights.data() + first, available, weights);
  store(arrays.exp_avg.data() + first, available, exp_avg);
  store(arrays.exp_avg_sq.data() + first, available, exp_avg_sq);
  if (!arrays.bf16_copy.empty()) store(arrays.bf16_copy.data() + first, available, weights);
}

__global__ void sum_squares_by_block(std::span<float> sums, Rows values) {
  __shared__ BlockReducer<float> reducer;
  const Index begin = blockIdx.x * kSquaresTogether;
  const Index end = std::min(values.width, begin + kSquaresTogether);
  float sum = 0;
  for (Index first = begin + thread_in_block() * kPiece; first < end; first += kThreads * kPiece) {
    const Piece piece = load(values, 0, first);
    sum += piece.dot(piece);
  }
  sum = block_sum(sum, reducer);
  if (thread_in_block() == 0) sums.data()[blockIdx.x] = sum;
}

}  // namespace

void adamw_update(const AdamWArrays& arrays, std::span<const AdamWRange> ranges, const float* divisor) {
  for (std::size_t first = 0; first < ranges.size(); first += kRangesTogether) {
    BlockedRanges all{};
    unsigned blocks = 0;
    for (const AdamWRange& range : ranges.subspan(first, std::min(kRangesTogether, ranges.size() - first))) {
      all.ranges[all.count++] = {range.begin, range.begin + range.length, blocks, range.rule.constants()};
      blocks += blocks_for(pieces_in(range.length));
    }
    if (blocks == 0) continue;
    update_pieces<<<blocks, kThreads, 0, current_stream()>>>(arrays, all, divisor);
    check_launch();
  }
}

void sum_squares(std::span<float> sums, const Rows& values) {
  const unsigned blocks = blocks_for(values.width, kSquaresTogether);
  if (blocks == 0) return;
  sum_squares_by_block<<<blocks, kThreads, 0, current_stream()>>>(sums, values);
  check_launch();
}

}  // namespace kgtrain::cuda
