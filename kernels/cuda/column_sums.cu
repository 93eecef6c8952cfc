#include "kernels/cuda/column_sums.h"
#include "kernels/cuda/piece.h"
#include "kernels/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

constexpr int kBlockPieces = 4;
constexpr int kBlockColumns = kBlockPieces * kPiece;
constexpr int kRowsAtOnce = kThreads / kBlockPieces;
// A block sums at most so many rows. More are summed by ranges first, which keeps the whole GPU busy.
constexpr Index kMostRowsOfABlock = 2048;
constexpr Index kRowsOfARange = 512;

// blockIdx.y is the range. With `by_range` [ranges, 2 * width], its sums are written there: the plain ones,
// then the weighted.
__global__ void sum_columns(ColumnSums sums, Index range_rows, Rows by_range) {
  // The odd stride spreads a column over the banks.
  __shared__ float shares[2][kRowsAtOnce][kBlockColumns + 1];
  const Index width = sums.rows.width;
  const Index first_column = Index{blockIdx.x} * kBlockColumns;
  const int own_row = thread_in_block() / kBlockPieces;
  const int own_column = thread_in_block() % kBlockPieces * kPiece;
  const Index begin = blockIdx.y * range_rows;
  const Index end = std::min(sums.rows.count, begin + range_rows);

  Piece plain;
  Piece weighted;
  for (Index row = begin + own_row; row < end; row += kRowsAtOnce) {
    const Piece values = load(sums.rows, row, first_column + own_column);
    plain.add(values);
    if (sums.weighted.empty()) continue;
    const Piece x = load(sums.input, row, first_column + own_column);
    const float mean = fp32_at(sums.standardisations, row, 0);
    const float factor = fp32_at(sums.standardisations, row, 1);
    for (int i = 0; i < kPiece; ++i) weighted[i] += values[i] * ((x[i] - mean) * factor);
  }
  for (int i = 0; i < kPiece; ++i) {
    shares[0][own_row][own_column + i] = plain[i];
    shares[1][own_row][own_column + i] = weighted[i];
  }
  __syncthreads();

  const int kind = thread_in_block() / kBlockColumns;
  const int place = thread_in_block() % kBlockColumns;
  const Index column = first_column + place;
  const std::span<float> totals = kind == 0 ? sums.plain : sums.weighted;
  if (kind > 1 || totals.empty() || column >= width) return;
  float total = 0;
  for (int row = 0; row < kRowsAtOnce; ++row) total += shares[kind][row][place];
  if (by_range) {
    fp32_at(by_range, blockIdx.y, kind * width + column) = total;
  } else {
    totals.data()[column] += total;
  }
}

void launch_sums(const ColumnSums& sums, Index range_rows, const Rows& by_range) {
  const dim3 grid(blocks_for(sums.rows.width, kBlockColumns), blocks_for(sums.rows.count, range_rows));
  sum_columns<<<grid, kThreads, 0, current_stream()>>>(sums, range_rows, by_range);
  check_launch();
}

}  // namespace

void add_column_sums(const ColumnSums& sums) {
  const Index count = sums.rows.count;
  const Index width = sums.rows.width;
  if (count == 0 || (sums.plain.empty() && sums.weighted.empty())) return;
  if (count <= kMostRowsOfABlock) return launch_sums(sums, count, {});
  constexpr Index kMostRanges = 1024;
  const Index range_rows = std::max(kRowsOfARange, ceil_div(count, kMostRanges));
  const Index ranges = ceil_div(count, range_rows);
  const Scratch by_range(ranges, 2 * width);
  launch_sums(sums, range_rows, by_range.rows);
  add_column_sums(sums.plain, by_range.rows.part(0, ranges, 0, width));
  add_column_sums(sums.weighted, by_range.rows.part(0, ranges, width, width));
}

void add_column_sums(std::span<float> totals, const Rows& rows) {
  add_column_sums({.rows = rows, .plain = totals});
}

}  // namespace kgtrain::cuda
