#include "kernels/cuda/piece.h"
#include "kernels/cuda_kernels.h"
#include "kernels/ops/activation_rule.h"

namespace kgtrain::cuda {
namespace {

__global__ void activate_pieces(Rows output, Rows input, Activation activation, DropoutRule dropout) {
  const Index width = output.width;
  const auto [row, column] = own_piece(width);
  if (row >= output.count) return;
  Piece x = load(input, row, column);
  for (float& value : x.values) value = activated(activation, value).value;
  if (input.width > width) {
    const Piece gate = load(input, row, width + column);
    for (int i = 0; i < kPiece; ++i) x[i] *= gate[i];
  }
  store(output, row, column, RowDropout(dropout, row)(x, column));
}

__global__ void differentiate_activation(Rows input_gradient, Rows output_gradient, Rows input,
                                         Activation activation, DropoutRule dropout) {
  const Index width = output_gradient.width;
  const auto [row, column] = own_piece(width);
  if (row >= input.count) return;
  const Piece gradient = RowDropout(dropout, row)(load(output_gradient, row, column), column);
  const Piece x = load(input, row, column);
  Piece of_x;
  Piece of_gate;
  for (int i = 0; i < kPiece; ++i) {
    const ValueAndSlope y = activated(activation, x[i]);
    of_x[i] = gradient[i] * y.slope;
    of_gate[i] = gradient[i] * y.value;
  }
  if (input.width > width) {
    const Piece gate = load(input, row, width + column);
    for (int i = 0; i < kPiece; ++i) of_x[i] *= gate[i];
    store(input_gradient, row, width + column, of_gate);
  }
  store(input_gradient.part(0, input.count, 0, width), row, column, of_x);
}

__global__ void fill_factors(Rows factors, Index groups, DropoutRule dropout) {
  const auto [line, column] = own_piece(factors.width);
  if (line >= factors.count) return;
  Piece ones;
  for (float& value : ones.values) value = 1;
  store(factors, line, column, RowDropout(dropout, line / groups, line % groups)(ones, column));
}

}  // namespace

void activate(const Rows& output, const Rows& input, Activation activation, const DropoutRule& dropout) {
  const unsigned blocks = blocks_for_pieces(output);
  if (blocks == 0) return;
  activate_pieces<<<blocks, kThreads, 0, current_stream()>>>(output, input, activation, dropout);
  check_launch();
}

void activate_backward(const Rows& input_gradient, const Rows& output_gradient, const Rows& input,
                       Activation activation, const DropoutRule& dropout) {
  const unsigned blocks = blocks_for_pieces(output_gradient);
  if (blocks == 0) return;
  differentiate_activation<<<blocks, kThreads, 0, current_stream()>>>(input_gradient, output_gradient, input,
                                                                      activation, dropout);
  check_launch();
}

void fill_dropout_factors(const Rows& factors, Index groups, const DropoutRule& dropout) {
  const unsigned blocks = blocks_for_pieces(factors);
  if (blocks == 0) return;
  fill_factors<<<blocks, kThreads, 0, current_stream()>>>(factors, groups, dropout);
  check_launch();
}

}  // namespace kgtrain::cuda
