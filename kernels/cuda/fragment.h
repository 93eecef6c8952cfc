#pragma once

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define KGTRAIN_TENSOR_CORES
#include <cuda_bf16.h>
#include <mma.h>
#endif

#include <type_traits>

#include "kernels/cuda/piece.h"

// The only code that knows of tensor cores.
namespace kgtrain::cuda {

constexpr int kFragment = 16;

// A kFragment by kFragment matrix in shared memory, or its transpose. It starts at a multiple of 32 bytes,
// and its rows at multiples of 16.
template <class Value, bool Transposed>
struct FragmentOperand {
  const Value* values;
  int stride;

  // The part of `Height` rows and `Width` columns from (row, column) on.
  template <int Height, int Width>
  __device__ void read(float (&part)[Height][Width], int row, int column) const {
    constexpr int kLines = Transposed ? Width : Height;
    constexpr int kLength = Transposed ? Height : Width;
    const Value* first = values + (Transposed ? column * stride + row : row * stride + column);
    for (int line = 0; line < kLines; ++line) {
      const auto packed = *reinterpret_cast<const Packed<Value, kLength>*>(first + line * stride);
      for (int i = 0; i < kLength; ++i)
        part[Transposed ? i : line][Transposed ? line : i] = to_fp32(packed.values[i]);
    }
  }
};

// A kFragment by kFragment sum of products in fp32, which a warp holds in its registers. All lanes make each
// call. This scalar version computes in fp32 on any GPU, and in both types on the simulated one.
template <class Value>
class Fragment {
 public:
  template <bool LeftTransposed, bool RightTransposed>
  __device__ void add_product(FragmentOperand<Value, LeftTransposed> left,
                              FragmentOperand<Value, RightTransposed> right) {
    for (int inner = 0; inner < kFragment; inner += kColumns) {
      float from_left[kRows][kColumns];
      float from_right[kColumns][kColumns];
      left.read(from_left, first_row(), inner);
      right.read(from_right, inner, first_column());
      for (int i = 0; i < kRows; ++i) {
        for (int k = 0; k < kColumns; ++k) {
          for (int j = 0; j < kColumns; ++j) sums_[i].values[j] += from_left[i][k] * from_right[k][j];
        }
      }
    }
  }

  // To shared memory, which is aligned as an operand is.
  __device__ void store(float* to, int stride) const {
    for (int i = 0; i < kRows; ++i)
      *reinterpret_cast<Packed<float, kColumns>*>(to + (first_row() + i) * stride + first_column()) =
          sums_[i];
  }

 private:
  // A lane's share.
  static constexpr int kRows = 2;
  static constexpr int kColumns = 4;

  __device__ static int first_row() { return lane() / (kFragment / kColumns) * kRows; }
  __device__ static int first_column() { return lane() % (kFragment / kColumns) * kColumns; }

  Packed<float, kColumns> sums_[kRows] = {};
};

#ifdef KGTRAIN_TENSOR_CORES
template <>
class Fragment<Bf16> {
 public:
  __device__ Fragment() { nvcuda::wmma::fill_fragment(sums_, 0.0F); }

  template <bool LeftTransposed, bool RightTransposed>
  __device__ void add_product(FragmentOperand<Bf16, LeftTransposed> left,
                              FragmentOperand<Bf16, RightTransposed> right) {
    nvcuda::wmma::mma_sync(sums_, loaded<nvcuda::wmma::matrix_a>(left), loaded<nvcuda::wmma::matrix_b>(right),
                           sums_);
  }

  __device__ void store(float* to, int stride) const {
    nvcuda::wmma::store_matrix_sync(to, sums_, stride, nvcuda::wmma::mem_row_major);
  }

 private:
  template <class Side, bool Transposed>
  __device__ static auto loaded(FragmentOperand<Bf16, Transposed> operand) {
    using Layout = std::conditional_t<Transposed, nvcuda::wmma::col_major, nvcuda::wmma::row_major>;
    nvcuda::wmma::fragment<Side, kFragment, kFragment, kFragment, __nv_bfloat16, Layout> fragment;
    nvcuda::wmma::load_matrix_sync(fragment, reinterpret_cast<const __nv_bfloat16*>(operand.values),
                                   operand.stride);
    return fragment;
  }

  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, kFragment, kFragment, kFragment, float> sums_;
};
#endif

}  // namespace kgtrain::cuda
