// The one function of cuBLAS that the product calls itself.
#include <ATen/ops/from_blob.h>

#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/cuda_api.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

struct ColumnMajor {
  const void* data;
  cudaDataType type;
  int leading;
  std::int64_t rows;
  std::int64_t columns;

  std::int64_t element_bytes() const { return type == CUDA_R_32F ? 4 : 2; }
  std::int64_t bytes() const { return rows * columns * element_bytes(); }
  bool is_valid() const { return leading >= std::max<std::int64_t>(1, rows); }
  bool is_aligned() const { return leading * element_bytes() % 16 == 0; }

  Tensor on_host() const {
    const std::optional<Allocation> allocation = find_allocation(data);
    TORCH_CHECK(allocation && ((columns - 1) * leading + rows) * element_bytes() <= allocation->bytes_to_end,
                "simulated GPU: a matrix for cuBLAS is not within the GPU's memory");
    return at::from_blob(allocation->bytes, {rows, columns}, {1, leading},
                         type == CUDA_R_32F ? at::kFloat : at::kBFloat16);
  }
};

}  // namespace
}  // namespace kgtrain::simulated

cublasStatus_t cublasGemmEx(cublasHandle_t /*handle*/, cublasOperation_t transa, cublasOperation_t transb,
                            int m, int n, int k, const float* alpha, const void* a, cudaDataType a_type,
                            int lda, const void* b, cudaDataType b_type, int ldb, const float* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t /*compute*/,
                            cublasGemmAlgo_t /*algorithm*/) {
  using namespace kgtrain::simulated;
  const bool turn_a = transa == CUBLAS_OP_T;
  const bool turn_b = transb == CUBLAS_OP_T;
  const ColumnMajor left{a, a_type, lda, turn_a ? k : m, turn_a ? m : k};
  const ColumnMajor right{b, b_type, ldb, turn_b ? n : k, turn_b ? k : n};
  const ColumnMajor total{c, c_type, ldc, m, n};
  if (!left.is_valid() || !right.is_valid() || !total.is_valid()) return CUBLAS_STATUS_INVALID_VALUE;
  count_launch("cublasGemmEx", left.bytes() + right.bytes() + (*beta == 0 ? 1 : 2) * total.bytes());
  if (!left.is_aligned() || !right.is_aligned() || !total.is_aligned()) count_misaligned_product();
  enqueue([first = turn_a ? left.on_host().t() : left.on_host(),
           second = turn_b ? right.on_host().t() : right.on_host(), sums = total.on_host(), scale = *alpha,
           kept = *beta] { sums.addmm_(first.to(at::kFloat), second.to(at::kFloat), kept, scale); });
  return CUBLAS_STATUS_SUCCESS;
}
