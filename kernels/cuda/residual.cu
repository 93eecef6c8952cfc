#include "kernels/cuda/column_sums.h"
#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

// A warp takes a row. It passes over the row several times, and after the first finds it in L1.
namespace kgtrain::cuda {
namespace {

// (x - mean) * factor has a mean square of 1. RMS norm does not centre.
struct Standardisation {
  float mean;
  float factor;

  __device__ Piece operator()(Piece x) const {
    for (float& value : x.values) value = (value - mean) * factor;
    return x;
  }
};

__device__ Standardisation standardisation_of(const Rows& rows, Index row, const NormWeights& norm) {
  const auto width = static_cast<float>(rows.width);
  float mean = 0;
  if (norm.shift) {
    for_lane_pieces(rows.width, [&](Index column) { mean += load(rows, row, column).sum(); });
    mean = warp_sum(mean) / width;
  }
  float squares = 0;
  for_lane_pieces(rows.width, [&](Index column) {
    const Piece x = load(rows, row, column);
    for (int i = 0; i < kPiece; ++i) squares += column + i < rows.width ? (x[i] - mean) * (x[i] - mean) : 0;
  });
  return {mean, 1 / std::sqrt(warp_sum(squares) / width + norm.epsilon)};
}

__device__ Piece load_scaled(const Rows& rows, Index row, Index column, const NormWeights& norm) {
  Piece x = load(rows, row, column);
  const Piece scale = load(norm.scale, 0, column);
  for (int i = 0; i < kPiece; ++i) x[i] *= scale[i];
  return x;
}

__global__ void add_and_normalise_rows(ResidualRows rows, DropoutRule dropout, NormWeights norm) {
  const Index row = warp_index();
  if (row >= rows.input.count) return;
  const Index width = rows.input.width;
  if (rows.branch) {
    const RowDropout drop(dropout, row);
    for_lane_pieces(width, [&](Index column) {
      store(rows.sum, row, column,
            load(rows.input, row, column).add(drop(load(rows.branch, row, column), column)));
    });
  }
  if (!rows.normed) return;
  // A lane reads only the pieces that it wrote itself.
  const Rows sum = rows.branch ? rows.sum : rows.input;
  const Standardisation standardise = standardisation_of(sum, row, norm);
  for_lane_pieces(width, [&](Index column) {
    const Piece x = standardise(load(sum, row, column));
    const Piece scale = load(norm.scale, 0, column);
    Piece normed = norm.shift ? load(norm.shift, 0, column) : Piece();
    for (int i = 0; i < kPiece; ++i) normed[i] += x[i] * scale[i];
    store(rows.normed, row, column, normed);
  });
}

__global__ void differentiate_residual(ResidualGradients gradients, Rows sum, DropoutRule dropout,
                                       NormWeights norm, Rows standardisations) {
  const Index row = warp_index();
  if (row >= gradients.input.count) return;
  const Index width = gradients.input.width;
  Standardisation standardise{};
  float mean = 0;
  float along = 0;
  if (gradients.normed) {
    standardise = standardisation_of(sum, row, norm);
    if (lane() < 2)
      fp32_at(standardisations, row, lane()) = lane() == 0 ? standardise.mean : standardise.factor;
    for_lane_pieces(width, [&](Index column) {
      const Piece gradient = load_scaled(gradients.normed, row, column, norm);
      mean += gradient.sum();
      along += gradient.dot(standardise(load(sum, row, column)));
    });
    mean = norm.shift ? warp_sum(mean) / static_cast<float>(width) : 0;
    along = warp_sum(along) / static_cast<float>(width);
  }
  const RowDropout drop(dropout, row);
  for_lane_pieces(width, [&](Index column) {
    Piece total = gradients.sum ? load(gradients.sum, row, column) : Piece();
    if (gradients.normed) {
      const Piece gradient = load_scaled(gradients.normed, row, column, norm);
      const Piece x = standardise(load(sum, row, column));
      for (int i = 0; i < kPiece; ++i) total[i] += standardise.factor * (gradient[i] - mean - x[i] * along);
    }
    store(gradients.input, row, column, total);
    if (gradients.branch) store(gradients.branch, row, column, drop(total, column));
  });
}

}  // namespace

void add_and_normalise(const ResidualRows& rows, const DropoutRule& dropout, const NormWeights& norm) {
  const unsigned blocks = blocks_for(rows.input.count, kWarps);
  if (blocks == 0) return;
  ResidualRows used = rows;
  if (!rows.branch) used.sum = {};
  add_and_normalise_rows<<<blocks, kThreads, 0, current_stream()>>>(used, dropout, norm);
  check_launch();
}

void add_and_normalise_backward(const ResidualGradients& gradients, const Rows& sum,
                                const DropoutRule& dropout, const NormWeights& norm) {
  const unsigned blocks = blocks_for(gradients.input.count, kWarps);
  if (blocks == 0) return;
  const Scratch standardisations(gradients.input.count, 2);
  differentiate_residual<<<blocks, kThreads, 0, current_stream()>>>(
      gradients, gradients.normed ? sum : Rows(), dropout, norm, standardisations.rows);
  check_launch();
  add_column_sums({.rows = gradients.normed,
                   .plain = gradients.shift,
                   .weighted = gradients.scale,
                   .input = sum,
                   .standardisations = standardisations.rows});
}

}  // namespace kgtrain::cuda
