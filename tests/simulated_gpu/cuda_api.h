#pragma once

// Stands in for the headers of CUDA, NCCL and c10/cuda, as far as the product's cuda/ folders use them.
// CMakeLists.txt makes each of those names include this file.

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
