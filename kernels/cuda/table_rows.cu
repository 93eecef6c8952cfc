#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

// By the whole warp.
__device__ float dot_rows(const Rows& left, const Rows& right, Index row) {
  float sum = 0;
  for_lane_pieces(left.width,
                  [&](Index column) { sum += load(left, row, column).dot(load(right, row, column)); });
  return warp_sum(sum);
}

__global__ void scale_to_unit(Rows unit, Rows rows) {
  const Index row = warp_index();
  if (row >= rows.count) return;
  const float scale = inverse_length(dot_rows(rows, rows, row));
  for_lane_pieces(rows.width,
                  [&](Index column) { store(unit, row, column, load(rows, row, column).times(scale)); });
}

__global__ void differentiate_unit(Rows gradient, Rows rows) {
  const Index row = warp_index();
  if (row >= rows.count) return;
  const float scale = inverse_length(dot_rows(rows, rows, row));
  const float along = dot_rows(gradient, rows, row) * scale * scale;
  for_lane_pieces(rows.width, [&](Index column) {
    store(gradient, row, column,
          load(gradient, row, column).add(load(rows, row, column), -along).times(scale));
  });
}

// The thread at the start of a run of equal rows adds the whole run, so no element has two writers.
__global__ void add_runs(Rows table, SortedAddends addends) {
  const auto [first, column] = own_piece(table.width);
  if (first >= addends.values.count) return;
  const Index row = addends.rows[first];
  if (first > 0 && addends.rows[first - 1] == row) return;
  Piece sum = load(table, row, column);
  for (Index next = first; next < addends.values.count && addends.rows[next] == row; ++next)
    sum.add(load(addends.values, addends.sources[next], column));
  store(table, row, column, sum);
}

__global__ void copy_pieces(Rows table, std::span<const std::int64_t> from,
                            std::span<const std::int64_t> to) {
  const auto [index, column] = own_piece(table.width);
  if (index >= std::ssize(from)) return;
  store(table, to.data()[index], column, load(table, from.data()[index], column));
}

__global__ void step_rows(RowStep step) {
  const Index index = warp_index();
  const float scale = *step.scale;
  if (index >= step.gradient.count || scale == 0) return;
  const Index row = step.rows[index];
  float rate = step.learning_rate * scale;
  if (!step.squares.empty()) {
    const float added = dot_rows(step.gradient, step.gradient, index) * scale * scale;
    float squares = 0;
    if (lane() == 0) squares = step.squares.data()[row] += added;
    rate /= adagrad_divisor(warp_sum(squares));
  }
  for_lane_pieces(step.table.width, [&](Index column) {
    store(step.table, row, column,
          load(step.table, row, column).add(load(step.gradient, index, column), -rate));
  });
}

}  // namespace

void unit_rows(const Rows& unit, const Rows& rows) {
  if (rows.count == 0) return;
  scale_to_unit<<<blocks_for(rows.count, kWarps), kThreads, 0, current_stream()>>>(unit, rows);
  check_launch();
}

void unit_rows_backward(const Rows& gradient, const Rows& rows) {
  if (rows.count == 0) return;
  differentiate_unit<<<blocks_for(rows.count, kWarps), kThreads, 0, current_stream()>>>(gradient, rows);
  check_launch();
}

void add_to_rows(const Rows& table, const SortedAddends& addends) {
  const unsigned blocks = blocks_for_pieces(addends.values);
  if (blocks == 0) return;
  add_runs<<<blocks, kThreads, 0, current_stream()>>>(table, addends);
  check_launch();
}

void copy_rows(const Rows& table, std::span<const std::int64_t> from, std::span<const std::int64_t> to) {
  const unsigned blocks = blocks_for(std::ssize(from) * pieces_in(table.width));
  if (blocks == 0) return;
  copy_pieces<<<blocks, kThreads, 0, current_stream()>>>(table, from, to);
  check_launch();
}

void update_rows(const RowStep& step) {
  if (step.gradient.count == 0) return;
  step_rows<<<blocks_for(step.gradient.count, kWarps), kThreads, 0, current_stream()>>>(step);
  check_launch();
}

}  // namespace kgtrain::cuda
