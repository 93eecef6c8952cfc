#pragma once

// Stands in for the headers of CUDA, cuBLAS, NCCL and c10/cuda, as far as the product's cuda/ folders use
// them. CMakeLists.txt makes each of those names include this file.

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming, modernize-avoid-c-arrays): the names are the libraries' own.
constexpr int CUDART_VERSION = 0;

enum cudaError_t { cudaSuccess, cudaErrorNoDevice };
using cudaStream_t = int;

struct cudaDeviceProp {
  char name[256];
  struct {
    char bytes[16];
  } uuid;
  std::size_t totalGlobalMem;
  int major;
};

// Eight GPUs, or those that CUDA_VISIBLE_DEVICES lists.
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total);
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline void cudaDriverGetVersion(int* version) { *version = 0; }
inline void ncclGetVersion(int* version) { *version = 0; }

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_INVALID_VALUE };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum cudaDataType { CUDA_R_32F, CUDA_R_16BF };
enum cublasComputeType_t { CUBLAS_COMPUTE_32F };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT };
using cublasHandle_t = int;

// C = alpha * op(A) * op(B) + beta * C, in column-major order, where C is m by n.
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                            int n, int k, const float* alpha, const void* a, cudaDataType a_type, int lda,
                            const void* b, cudaDataType b_type, int ldb, const float* beta, void* c,
                            cudaDataType c_type, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm);

namespace at::cuda {
inline cublasHandle_t getCurrentCUDABlasHandle() { return 0; }
}  // namespace at::cuda

#define C10_CUDA_CHECK(call) TORCH_CHECK((call) == cudaSuccess, #call)
// A launch throws by itself.
#define C10_CUDA_KERNEL_LAUNCH_CHECK()

namespace c10::cuda {

// Each thread has its own.
std::int8_t current_device();
void set_device(std::int8_t device);

void device_synchronize();
inline cudaStream_t getCurrentCUDAStream() { return 0; }

class CUDAGuard {
 public:
  explicit CUDAGuard(std::int8_t device) { set_device(device); }
  CUDAGuard(const CUDAGuard&) = delete;
  ~CUDAGuard() { set_device(earlier_); }

 private:
  std::int8_t earlier_ = current_device();
};

namespace CUDACachingAllocator {
inline void emptyCache() {}
}  // namespace CUDACachingAllocator

}  // namespace c10::cuda
// NOLINTEND(readability-identifier-naming, modernize-avoid-c-arrays)
