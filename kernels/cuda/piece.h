#pragma once

#include <span>

#include "kernels/cuda/grid.h"
#include "kernels/ops/dropout_rule.h"

// A thread works on a piece of a row at a time: eight neighbouring values, in fp32. A whole piece at an
// aligned address moves in 16-byte accesses, and any other value by value, so rows may have any width and
// stride.
namespace kgtrain::cuda {

constexpr int kPiece = 8;

using Bf16 = std::uint16_t;

__device__ inline float to_fp32(float value) { return value; }
__device__ inline float to_fp32(Bf16 value) { return widen(value); }

__device__ inline void convert(float& to, float value) { to = value; }
// A GPU's NaN has all its low bits set, which rounding would carry into a zero.
__device__ inline void convert(Bf16& to, float value) { to = value != value ? Bf16{0x7fc0} : narrow(value); }

// Values that move in one access, or in two if they are more than 16 bytes.
template <class Value, int Count>
struct alignas(Count * sizeof(Value) < 16 ? Count * sizeof(Value) : 16) Packed {
  Value values[Count];
};

struct Piece {
  float values[kPiece] = {};

  __device__ float& operator[](int i) { return values[i]; }
  __device__ float operator[](int i) const { return values[i]; }

  __device__ float sum() const {
    float total = 0;
    for (const float value : values) total += value;
    return total;
  }
  __device__ float dot(const Piece& other) const {
    float total = 0;
    for (int i = 0; i < kPiece; ++i) total += values[i] * other[i];
    return total;
  }
  __device__ Piece times(float factor) const {
    Piece result;
    for (int i = 0; i < kPiece; ++i) result[i] = values[i] * factor;
    return result;
  }
  __device__ Piece& add(const Piece& other, float factor = 1) {
    for (int i = 0; i < kPiece; ++i) values[i] += factor * other[i];
    return *this;
  }
};

template <class Value>
__device__ Piece load_aligned(const Value* from) {
  const auto packed = *reinterpret_cast<const Packed<Value, kPiece>*>(from);
  Piece piece;
  for (int i = 0; i < kPiece; ++i) piece[i] = to_fp32(packed.values[i]);
  return piece;
}

template <class Value>
__device__ void store_aligned(Value* to, const Piece& piece) {
  Packed<Value, kPiece> packed;
  for (int i = 0; i < kPiece; ++i) convert(packed.values[i], piece[i]);
  *reinterpret_cast<Packed<Value, kPiece>*>(to) = packed;
}

__device__ inline bool is_whole_and_aligned(const void* address, Index available) {
  return available >= kPiece && reinterpret_cast<std::uintptr_t>(address) % 16 == 0;
}

// What lies beyond the `available` values is read as zero, and is not written.
template <class Value>
__device__ Piece load(const Value* from, Index available) {
  if (is_whole_and_aligned(from, available)) return load_aligned(from);
  Piece piece;
  for (int i = 0; i < kPiece; ++i) piece[i] = i < available ? to_fp32(from[i]) : 0;
  return piece;
}

template <class Value>
__device__ void store(Value* to, Index available, const Piece& piece) {
  if (is_whole_and_aligned(to, available)) return store_aligned(to, piece);
  for (int i = 0; i < kPiece; ++i) {
    if (i < available) convert(to[i], piece[i]);
  }
}

template <class Value>
__device__ Value* address_of(const Rows& rows, Index row, Index column) {
  return static_cast<Value*>(rows.data) + row * rows.stride + column;
}

__device__ inline Piece load(const Rows& rows, Index row, Index column) {
  return rows.bf16 ? load(address_of<const Bf16>(rows, row, column), rows.width - column)
                   : load(address_of<const float>(rows, row, column), rows.width - column);
}

__device__ inline void store(const Rows& rows, Index row, Index column, const Piece& piece) {
  if (rows.bf16) return store(address_of<Bf16>(rows, row, column), rows.width - column, piece);
  store(address_of<float>(rows, row, column), rows.width - column, piece);
}

__device__ inline float value_at(const Rows& rows, Index row, Index column) {
  return rows.bf16 ? to_fp32(*address_of<const Bf16>(rows, row, column))
                   : *address_of<const float>(rows, row, column);
}

__device__ inline float& fp32_at(const Rows& rows, Index row, Index column) {
  return *address_of<float>(rows, row, column);
}

KGTRAIN_HOST_DEVICE constexpr Index pieces_in(Index width) { return ceil_div(width, kPiece); }

// For a kernel with one thread for each piece of `rows`. A surplus thread's row is past the last.
inline unsigned blocks_for_pieces(const Rows& rows) { return blocks_for(rows.count * pieces_in(rows.width)); }
struct Place {
  Index row;
  Index column;
};
__device__ inline Place own_piece(Index width) {
  return {element_index() / pieces_in(width), element_index() % pieces_in(width) * kPiece};
}

// For a kernel with one warp for each row: calls visit(column) on this lane's pieces.
template <class Visit>
__device__ void for_lane_pieces(Index width, const Visit& visit) {
  for (Index column = lane() * kPiece; column < width; column += kLanes * kPiece) visit(column);
}

// The dropout of one row, or of one of its groups of columns.
class RowDropout {
 public:
  __device__ RowDropout(const DropoutRule& rule, Index row, Index group = 0)
      : rule_(rule), seed_(rule.row_keys != nullptr ? rule.seed(row, group) : 0) {}

  __device__ Piece operator()(Piece piece, Index column) const {
    if (rule_.row_keys == nullptr) return piece;
    for (int i = 0; i < kPiece; ++i) piece[i] *= rule_.factor(seed_, static_cast<std::uint32_t>(column + i));
    return piece;
  }

 private:
  DropoutRule rule_;
  std::uint32_t seed_;
};

}  // namespace kgtrain::cuda
