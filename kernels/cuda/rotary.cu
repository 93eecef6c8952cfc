#include "kernels/cuda/piece.h"
#include "kernels/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

// A thread takes a piece of a head's first half with its partner in the second, or a piece that does not
// turn.
__global__ void rotate_pieces(Rows output, Rows input, RotaryRule rule, Index threads_per_row) {
  const Index row = element_index() / threads_per_row;
  if (row >= input.count) return;
  const Index half = rule.turns.width / 2;
  const Index piece = element_index() % threads_per_row;
  const Index turning_pieces = rule.heads * pieces_in(half);
  if (piece >= turning_pieces) {
    const Index column = rule.heads * 2 * half + (piece - turning_pieces) * kPiece;
    store(output, row, column, load(input, row, column));
    return;
  }
  const Index head = piece / pieces_in(half) * 2 * half;
  const Index column = piece % pieces_in(half) * kPiece;
  const Piece cosine = load(rule.turns.part(row, 1, 0, half), 0, column);
  const Piece sine = load(rule.turns.part(row, 1, half, half), 0, column);
  Piece first = load(input.part(row, 1, head, half), 0, column);
  Piece second = load(input.part(row, 1, head + half, half), 0, column);
  for (int i = 0; i < kPiece; ++i) {
    const RotaryRule::Pair turned = rule({first[i], second[i]}, cosine[i], sine[i]);
    first[i] = turned.first;
    second[i] = turned.second;
  }
  store(output.part(row, 1, head, half), 0, column, first);
  store(output.part(row, 1, head + half, half), 0, column, second);
}

}  // namespace

void rotate(const Rows& output, const Rows& input, const RotaryRule& rule) {
  const Index threads_per_row =
      rule.heads * pieces_in(rule.turns.width / 2) + pieces_in(input.width - rule.heads * rule.turns.width);
  const unsigned blocks = blocks_for(input.count * threads_per_row);
  if (blocks == 0) return;
  rotate_pieces<<<blocks, kThreads, 0, current_stream()>>>(output, input, rule, threads_per_row);
  check_launch();
}

}  // namespace kgtrain::cuda
