#include <limits>

#include "kernels/cuda/reduce.h"
#include "kernels/cuda/tile_pair.h"
#include "kernels/cuda_kernels.h"

// Packed attention's forward pass. A block takes a tile of queries through their keys, a tile at a time, and
// rescales what it has mixed whenever a row's largest score grows. No score reaches global memory.
namespace kgtrain::cuda {
namespace {

template <class Value>
__global__ void attend_tile(Rows output, std::span<Softmax> softmax, AttentionOperands operands,
                            std::span<const RowTile> tiles) {
  __shared__ SharedTile<Value, kChunk> staged[3];
  __shared__ Intermediate<Value> weights;
  __shared__ SumTile mixed[2];
  StagedRows<Value> queries(staged[0]), keys(staged[1]), values(staged[2]);
  const RowTile tile = tiles.data()[blockIdx.x];
  TilePair pair(operands, tile.example, blockIdx.y);
  pair.first_query = tile.first;

  float top = std::numeric_limits<float>::lowest();
  float total = 0;  // Of this thread's keys.
  Piece result[2];
  for (; pair.any_visible(); pair.first_key += kTileRows) {
    multiply_rows(weights.sums, queries, pair.at_queries(operands.inputs.queries), keys,
                  pair.at_keys(operands.inputs.keys));
    values.fetch(pair.at_keys(operands.inputs.values), blockIdx.z);
    __syncthreads();

    const Piece scores = pair.scores(weights.sums);
    const float earlier = top;
    for (int i = 0; i < kPiece; ++i) top = i < pair.visible() ? std::max(top, scores[i]) : top;
    top = warp_max(top, kLanesOfARow);
    const float decay = exp_nonpositive(earlier - top);
    const Piece exponentials = pair.exponentials(scores, top);
    total = total * decay + exponentials.sum();
    weights.operand().set_own_piece(pair.dropped(exponentials));
    __syncthreads();

    ChunkProduct<Value> product;
    product.add(view_of(weights.operand(), pair.queries(), pair.keys()), values.view());
    Piece added[2];
    product.distribute(added, mixed[0], mixed[1]);
    for (int half = 0; half < 2; ++half) result[half] = added[half].add(result[half], decay);
  }

  total = warp_sum(total, kLanesOfARow);
  store_chunk(pair.at_queries(output), result, total == 0 ? 0 : 1 / total);
  if (!softmax.empty() && pair.has_query() && own_tile_column() == 0 && blockIdx.z == 0)
    softmax.data()[pair.query_row() * operands.heads + pair.head] = {top, total};
}

}  // namespace

void attend(const Rows& output, std::span<Softmax> softmax, const AttentionOperands& operands,
            std::span<const RowTile> query_tiles) {
  if (query_tiles.empty()) return;
  const dim3 grid = grid_of_tiles(query_tiles.size(), operands);
  if (output.bf16) {
    attend_tile<Bf16><<<grid, kTileThreads, 0, current_stream()>>>(output, softmax, operands, query_tiles);
  } else {
    attend_tile<float><<<grid, kTileThreads, 0, current_stream()>>>(output, softmax, operands, query_tiles);
  }
  check_launch();
}

}  // namespace kgtrain::cuda
