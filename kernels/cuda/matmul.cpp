#include <ATen/cuda/CUDAContextLight.h>
#include <cublas_v2.h>

#include "kernels/cuda_kernels.h"
#include "kernels/tensor.h"

namespace kgtrain::cuda {

// LibTorch 2.10's addmm refuses to add a bf16 product to an fp32 matrix, so this calls cuBLAS itself.
void add_matmul(const Rows& total, const Factor& left, const Factor& right) {
  const auto operation = [](const Factor& factor) { return factor.transposed ? CUBLAS_OP_T : CUBLAS_OP_N; };
  // The stride of a lone row may be anything.
  const auto leading = [](const Rows& rows) { return static_cast<int>(std::max(rows.stride, rows.width)); };
  const auto inner = static_cast<int>(left.transposed ? left.rows.count : left.rows.width);
  const float one = 1;
  // cuBLAS reads our rows as columns, so it is asked for the transpose: right^T * left^T.
  const cublasStatus_t status =
      cublasGemmEx(at::cuda::getCurrentCUDABlasHandle(), operation(right), operation(left),
                   static_cast<int>(total.width), static_cast<int>(total.count), inner, &one, right.rows.data,
                   CUDA_R_16BF, leading(right.rows), left.rows.data, CUDA_R_16BF, leading(left.rows), &one,
                   total.data, CUDA_R_32F, leading(total), CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  TORCH_CHECK(status == CUBLAS_STATUS_SUCCESS, "cuBLAS failed with status ", static_cast<int>(status));
}

}  // namespace kgtrain::cuda
