#include "kernels/cuda/reduce.h"
#include "kernels/cuda/tile_pair.h"
#include "kernels/cuda_kernels.h"

// Packed attention's backward pass. In the first launch a block owns a tile of queries, and in the second a
// tile of keys and values. Both compute the scores again, which costs less than adding to each other's
// gradients in a fixed order.
namespace kgtrain::cuda {
namespace {

template <class Value>
struct BackwardTiles {
  SharedTile<Value, kChunk> staged[4];
  Intermediate<Value> weights;  // After dropout.
  Intermediate<Value> slopes;   // The scores' gradient.
};

// A thread's piece of a pair of tiles.
struct WeightedKeys {
  Piece weights;
  Piece kept;      // The weights after dropout.
  Piece gradient;  // Of those.
};

template <class Value>
class TileBackward {
 public:
  __device__ TileBackward(const AttentionBackward& backward, const AttentionOperands& operands,
                          BackwardTiles<Value>& tiles)
      : backward_(backward),
        operands_(operands),
        tiles_(tiles),
        queries_(tiles.staged[0]),
        keys_(tiles.staged[1]),
        values_(tiles.staged[2]),
        output_gradient_(tiles.staged[3]) {}

  // Also writes `means` [query tokens, heads]: the mean of each query's weights' gradients under those
  // weights. It equals the output times its gradient, but from a bf16 output that would drown the gradient of
  // sharp attention.
  __device__ void for_queries(const RowTile& tile, const Rows& means) {
    TilePair pair(operands_, tile.example, blockIdx.y);
    pair.first_query = tile.first;
    const bool sums_bias = operands_.bias != nullptr && blockIdx.z == 0;
    float* bias_gradient = backward_.bias_gradients.data() +
                           (Index{blockIdx.x} * operands_.heads + pair.head) * operands_.bias_width;
    for (Index i = thread_in_block(); sums_bias && i < operands_.bias_width; i += kTileThreads)
      bias_gradient[i] = 0;

    WeightedKeys piece;
    float mean = 0;
    for (; pair.any_visible(); pair.first_key += kTileRows) {
      piece = weigh(pair);
      mean += piece.kept.dot(piece.gradient);
    }
    mean = warp_sum(mean, kLanesOfARow);
    if (pair.has_query() && own_tile_column() == 0 && blockIdx.z == 0)
      fp32_at(means, pair.query_row(), pair.head) = mean;

    // Backwards, since the last tile is still at hand.
    ChunkProduct<Value> of_queries;
    for (bool at_hand = true; (pair.first_key -= kTileRows) >= 0; at_hand = false) {
      if (!at_hand) piece = weigh(pair);
      share(piece, mean);
      of_queries.add(slopes(pair), keys_.view());
      if (sums_bias) add_diagonals(bias_gradient, pair);
    }
    write(pair.at_queries(backward_.gradients.queries), of_queries, operands_.scale);
  }

  // blockIdx.y is a head of the keys, which gets a gradient from each query head of its group.
  __device__ void for_keys(const RowTile& tile, const Rows& means) {
    const Index first_head = blockIdx.y * operands_.group_size();
    TilePair pair(operands_, tile.example, first_head);
    pair.first_key = tile.first;
    ChunkProduct<Value> of_keys;
    ChunkProduct<Value> of_values;
    for (; pair.head < first_head + operands_.group_size(); ++pair.head) {
      for (pair.first_query = 0; pair.first_query < pair.query_span.length; pair.first_query += kTileRows) {
        if (!pair.any_visible()) continue;
        share(weigh(pair), pair.has_query() ? fp32_at(means, pair.query_row(), pair.head) : 0);
        of_keys.add(slopes(pair).transposed(), queries_.view());
        of_values.add(view_of(tiles_.weights.operand(), pair.queries(), pair.keys()).transposed(),
                      output_gradient_.view());
      }
    }
    pair.head = first_head;
    write(pair.at_keys(backward_.gradients.keys), of_keys, operands_.scale);
    write(pair.at_keys(backward_.gradients.values), of_values, 1);
  }

 private:
  __device__ TileView<Value> slopes(const TilePair& pair) const {
    return view_of(tiles_.slopes.operand(), pair.queries(), pair.keys());
  }

  // Leaves the block's chunk of all four operands staged.
  __device__ WeightedKeys weigh(const TilePair& pair) {
    const AttentionRows& inputs = operands_.inputs;
    multiply_rows(tiles_.weights.sums, queries_, pair.at_queries(inputs.queries), keys_,
                  pair.at_keys(inputs.keys));
    multiply_rows(tiles_.slopes.sums, output_gradient_, pair.at_queries(backward_.output_gradient), values_,
                  pair.at_keys(inputs.values));
    const Softmax softmax = pair.has_query()
                                ? backward_.softmax.data()[pair.query_row() * operands_.heads + pair.head]
                                : Softmax{0, 1};
    __syncthreads();

    const Piece weights =
        pair.exponentials(pair.scores(tiles_.weights.sums), softmax.top).times(1 / softmax.total);
    return {weights, pair.dropped(weights), tiles_.slopes.sums.own_piece()};
  }

  // Fills the tiles of the weights and the slopes.
  __device__ void share(const WeightedKeys& piece, float mean) const {
    Piece slope;
    for (int i = 0; i < kPiece; ++i) slope[i] = piece.kept[i] * piece.gradient[i] - piece.weights[i] * mean;
    tiles_.weights.operand().set_own_piece(piece.kept);
    tiles_.slopes.sums.set_own_piece(slope);  // The bias takes them in fp32.
    if constexpr (!std::is_same_v<Value, float>) tiles_.slopes.operand().set_own_piece(slope);
    __syncthreads();
  }

  // The scores on one diagonal have one bias, and a thread sums each diagonal.
  __device__ void add_diagonals(float* bias_gradient, const TilePair& pair) const {
    const int offset = thread_in_block() - (pair.queries() - 1);  // The key less the query.
    if (offset >= pair.keys()) return;
    float sum = 0;
    for (int query = std::max(0, -offset); query < pair.queries() && query + offset < pair.keys(); ++query)
      sum += *tiles_.slopes.sums.at(query, query + offset);
    bias_gradient[pair.bias_column(0) + offset] += sum;
  }

  __device__ void write(const Rows& gradient, const ChunkProduct<Value>& product, float factor) const {
    __syncthreads();
    Piece pieces[2];
    product.distribute(pieces, tiles_.weights.sums, tiles_.slopes.sums);
    store_chunk(gradient, pieces, factor);
  }

  const AttentionBackward& backward_;
  const AttentionOperands& operands_;
  BackwardTiles<Value>& tiles_;
  StagedRows<Value> queries_, keys_, values_, output_gradient_;
};

template <class Value>
__global__ void differentiate_queries(AttentionBackward backward, AttentionOperands operands, Rows means) {
  __shared__ BackwardTiles<Value> tiles;
  TileBackward<Value>(backward, operands, tiles).for_queries(backward.query_tiles.data()[blockIdx.x], means);
}

template <class Value>
__global__ void differentiate_keys(AttentionBackward backward, AttentionOperands operands, Rows means) {
  __shared__ BackwardTiles<Value> tiles;
  TileBackward<Value>(backward, operands, tiles).for_keys(backward.key_tiles.data()[blockIdx.x], means);
}

template <class Value>
void launch_backward(const AttentionBackward& backward, const AttentionOperands& operands) {
  const Scratch means(backward.output_gradient.count, operands.heads);
  // Each kernel is given only the gradients that it writes.
  AttentionBackward of_queries = backward;
  of_queries.gradients = {.queries = backward.gradients.queries};
  dim3 grid = grid_of_tiles(backward.query_tiles.size(), operands);
  if (grid.x > 0)
    differentiate_queries<Value>
        <<<grid, kTileThreads, 0, current_stream()>>>(of_queries, operands, means.rows);

  AttentionBackward of_keys = backward;
  of_keys.gradients.queries = {};
  of_keys.bias_gradients = {};
  grid = grid_of_tiles(backward.key_tiles.size(), operands);
  grid.y /= operands.group_size();
  if (grid.x > 0)
    differentiate_keys<Value><<<grid, kTileThreads, 0, current_stream()>>>(of_keys, operands, means.rows);
  check_launch();
}

}  // namespace

void attend_backward(const AttentionBackward& backward, const AttentionOperands& operands) {
  (backward.output_gradient.bf16 ? launch_backward<Bf16> : launch_backward<float>)(backward, operands);
}

}  // namespace kgtrain::cuda
