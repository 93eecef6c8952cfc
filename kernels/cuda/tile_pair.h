#pragma once

#include "kernels/cuda/tile.h"
#include "kernels/exponential.h"
#include "kernels/ops/attention_operands.h"

namespace kgtrain::cuda {

// A tile of one example's queries against a tile of its keys, in one head.
struct TilePair {
  const AttentionOperands& operands;
  Index head;
  RowSpan query_span;
  RowSpan key_span;
  Index first_query = 0;  // Within the example, as is the first key.
  Index first_key = 0;

  __device__ TilePair(const AttentionOperands& all, Index example, Index query_head)
      : operands(all),
        head(query_head),
        query_span(all.query_spans.data()[example]),
        key_span(all.key_spans.data()[example]) {}

  __device__ int queries() const {
    return static_cast<int>(std::min(Index{kTileRows}, query_span.length - first_query));
  }
  __device__ int keys() const {
    return static_cast<int>(std::min(Index{kTileRows}, key_span.length - first_key));
  }

  // The tile's part of a matrix that is laid out as the queries are, or as the keys.
  __device__ Rows at_queries(const Rows& rows) const {
    return rows.part(query_span.begin + first_query, queries(), head * operands.head_width(),
                     operands.head_width());
  }
  __device__ Rows at_keys(const Rows& rows) const {
    return rows.part(key_span.begin + first_key, keys(), head / operands.group_size() * operands.head_width(),
                     operands.head_width());
  }

  // Of a row of the tile. The queries stand at the last positions of the keys.
  __device__ Index position(int query) const {
    return first_query + query + key_span.length - query_span.length;
  }
  __device__ bool any_visible() const {
    return first_key < key_span.length && (!operands.causal || first_key <= position(queries() - 1));
  }
  // The column of the bias for the tile's first key.
  __device__ Index bias_column(int query) const {
    return operands.bias_width / 2 + first_key - position(query);
  }

  // The rest is about this thread's piece: one query, and kPiece keys.
  __device__ bool has_query() const { return own_tile_row() < queries(); }
  __device__ Index query_row() const { return query_span.begin + first_query + own_tile_row(); }

  // How many of its keys the query sees; they come first.
  __device__ Index visible() const {
    if (!has_query()) return 0;
    return (operands.causal ? position(own_tile_row()) + 1 : key_span.length) - first_key - own_tile_column();
  }

  __device__ Piece scores(SumTile& products) const {
    Piece piece = products.own_piece().times(operands.scale);
    if (operands.bias == nullptr) return piece;
    return piece.add(
        load(operands.bias + head * operands.bias_width + bias_column(own_tile_row()) + own_tile_column(),
             visible()));
  }

  // exp(score - top), and zero for the keys that are hidden.
  __device__ Piece exponentials(Piece piece, float top) const {
    const Index count = visible();
    for (int i = 0; i < kPiece; ++i) piece[i] = i < count ? exp_nonpositive(piece[i] - top) : 0;
    return piece;
  }

  __device__ Piece dropped(const Piece& piece) const {
    return has_query() ? RowDropout(operands.dropout, query_row(), head)(piece, first_key + own_tile_column())
                       : piece;
  }
};

// One block for each tile, head and chunk of a head's columns.
inline dim3 grid_of_tiles(std::size_t tiles, const AttentionOperands& operands) {
  return {static_cast<unsigned>(tiles), static_cast<unsigned>(operands.heads),
          blocks_for(operands.head_width(), kChunk)};
}

}  // namespace kgtrain::cuda
