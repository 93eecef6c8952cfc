#pragma once

#include "kernels/cuda/fragment.h"
#include "kernels/row_span.h"

// Matrices of kTileRows rows in shared memory, and their products by a block of four warps. Fragments that
// lie wholly outside a short sequence or a narrow head are neither loaded nor multiplied.
namespace kgtrain::cuda {

constexpr int kTileThreads = 4 * kLanes;
// So many columns of a head are in shared memory at a time.
constexpr int kChunk = 2 * kTileRows;
// In a square tile, a thread has one piece, and so many neighbouring lanes share a row.
constexpr int kLanesOfARow = kTileRows / kPiece;

__device__ inline int own_tile_row() { return thread_in_block() / kLanesOfARow; }
__device__ inline int own_tile_column() { return thread_in_block() % kLanesOfARow * kPiece; }

template <class Value, int Columns>
struct alignas(32) SharedTile {
  // The padding spreads a column over the banks.
  static constexpr int kStride = Columns + 16 / sizeof(Value);

  Value values[kTileRows * kStride];

  __device__ Value* at(int row, int column) { return values + row * kStride + column; }
  // Of a square tile.
  __device__ Piece own_piece() { return load_aligned(at(own_tile_row(), own_tile_column())); }
  __device__ void set_own_piece(const Piece& piece) {
    store_aligned(at(own_tile_row(), own_tile_column()), piece);
  }
};

using SumTile = SharedTile<float, kTileRows>;

// A matrix in a tile, or the transpose of one. Up to the next multiple of kFragment, it is followed by zeros.
template <class Value, bool Transposed = false>
struct TileView {
  const Value* values;
  int stride;
  int rows;
  int columns;

  __device__ TileView<Value, !Transposed> transposed() const { return {values, stride, columns, rows}; }
  __device__ const Value* at(int row, int column) const {
    return values + (Transposed ? column * stride + row : row * stride + column);
  }
  __device__ TileView from_column(int column) const {
    return {at(0, column), stride, rows, columns - column};
  }
  __device__ FragmentOperand<Value, Transposed> fragment(int row, int column) const {
    return {at(row, column), stride};
  }
};

// Sums that threads change and then multiply, in the operands' type.
template <class Value>
struct Intermediate {
  SumTile sums;
  SharedTile<Value, kTileRows> narrowed;

  __device__ SharedTile<Value, kTileRows>& operand() { return narrowed; }
};
template <>
struct Intermediate<float> {
  SumTile sums;

  __device__ SumTile& operand() { return sums; }
};

template <class Value>
__device__ TileView<Value> view_of(SharedTile<Value, kTileRows>& tile, int rows, int columns) {
  return {tile.values, tile.kStride, rows, columns};
}

// A square sum of products, of which each warp holds one fragment.
template <class Value>
class TileProduct {
 public:
  // Takes the first kTileRows columns of `right`.
  template <class Left, class Right>
  __device__ void add(const Left& left, const Right& right) {
    if (first_row() >= left.rows || first_column() >= right.columns) return;
    for (int inner = 0; inner < left.columns; inner += kFragment)
      sum_.add_product(left.fragment(first_row(), inner), right.fragment(inner, first_column()));
  }

  __device__ void store(SumTile& tile) const {
    sum_.store(tile.at(first_row(), first_column()), tile.kStride);
  }

 private:
  __device__ static int first_row() { return warp_in_block() / 2 * kFragment; }
  __device__ static int first_column() { return warp_in_block() % 2 * kFragment; }

  Fragment<Value> sum_;
};

// The same, as wide as a chunk.
template <class Value>
struct ChunkProduct {
  TileProduct<Value> halves[2];

  template <class Left>
  __device__ void add(const Left& left, const TileView<Value>& right) {
    halves[0].add(left, right);
    halves[1].add(left, right.from_column(kTileRows));
  }

  // Gives each thread its piece of both halves, by way of two tiles that nobody is using. A barrier must come
  // before these are written again.
  __device__ void distribute(Piece (&pieces)[2], SumTile& first, SumTile& second) const {
    halves[0].store(first);
    halves[1].store(second);
    __syncthreads();
    pieces[0] = first.own_piece();
    pieces[1] = second.own_piece();
  }
};

// A tile's copy of one chunk of up to kTileRows rows in global memory.
template <class Value>
class StagedRows {
 public:
  __device__ explicit StagedRows(SharedTile<Value, kChunk>& tile) : tile_(tile) {}

  // Does nothing if the tile has them already. The caller puts a barrier on each side.
  __device__ void fetch(const Rows& rows, Index chunk) {
    const Value* source = address_of<const Value>(rows, 0, chunk * kChunk);
    if (source == source_) return;
    source_ = source;
    rows_ = static_cast<int>(rows.count);
    columns_ = static_cast<int>(std::min(Index{kChunk}, rows.width - chunk * kChunk));
    constexpr int kPieces = kChunk / kPiece;
    for (int index = thread_in_block(); index < kTileRows * kPieces; index += kTileThreads) {
      const int row = index / kPieces;
      const int column = index % kPieces * kPiece;
      if (row / kFragment * kFragment >= rows_ || column / kFragment * kFragment >= columns_) continue;
      const Value* from = source + row * rows.stride + column;
      const Index available = row < rows_ ? columns_ - column : 0;
      using Bits = Packed<Value, kPiece>;
      if (is_whole_and_aligned(from, available)) {
        *reinterpret_cast<Bits*>(tile_.at(row, column)) = *reinterpret_cast<const Bits*>(from);
      } else {
        store_aligned(tile_.at(row, column), load(from, available));
      }
    }
  }

  __device__ TileView<Value> view() const { return {tile_.values, tile_.kStride, rows_, columns_}; }

 private:
  SharedTile<Value, kChunk>& tile_;
  const Value* source_ = nullptr;
  int rows_ = 0;
  int columns_ = 0;
};

// Writes the dot product of each row of `left` with each row of `right`, however wide they are. Their chunk
// blockIdx.z comes last, and so stays in the two tiles. It begins with a barrier, and needs one after it.
template <class Value>
__device__ void multiply_rows(SumTile& products, StagedRows<Value>& left_tile, const Rows& left,
                              StagedRows<Value>& right_tile, const Rows& right) {
  TileProduct<Value> sum;
  for (unsigned step = 1; step <= gridDim.z; ++step) {
    const unsigned chunk = (blockIdx.z + step) % gridDim.z;
    __syncthreads();
    left_tile.fetch(left, chunk);
    right_tile.fetch(right, chunk);
    __syncthreads();
    sum.add(left_tile.view(), right_tile.view().transposed());
  }
  sum.store(products);
}

// Writes a thread's pieces of chunk blockIdx.z of up to kTileRows rows.
__device__ inline void store_chunk(const Rows& rows, const Piece (&pieces)[2], float factor) {
  if (own_tile_row() >= rows.count) return;
  const Index column = Index{blockIdx.z} * kChunk + own_tile_column();
  store(rows, own_tile_row(), column, pieces[0].times(factor));
  store(rows, own_tile_row(), column + kTileRows, pieces[1].times(factor));
}

}  // namespace kgtrain::cuda
