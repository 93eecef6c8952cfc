#include "cluster/devices/gpus.h"

#include <ATen/Context.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAGuard.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fmt/std.h>
#include <nccl.h>

#include <span>

namespace kgtrain {
namespace {

constexpr int kFirstGenerationWithBf16 = 8;  // Ampere.

std::string dotted(int cuda_version) {
  return fmt::format("{}.{}", cuda_version / 1000, cuda_version % 1000 / 10);
}

}  // namespace

bool built_with_cuda() { return true; }

bool gpus_are_simulated() {
#ifdef KGTRAIN_SIMULATED_GPU
  return true;
#else
  return false;
#endif
}

std::vector<Gpu> visible_gpus() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) {
    cudaGetLastError();  // Clears it.
    return {};
  }
  std::vector<Gpu> gpus;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties{};
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, index));
    gpus.push_back(
        {.uuid = fmt::format("{:02x}", fmt::join(std::as_bytes(std::span(properties.uuid.bytes)), "")),
         .name = properties.name,
         .bytes = static_cast<std::int64_t>(properties.totalGlobalMem),
         .has_bf16 = properties.major >= kFirstGenerationWithBf16});
  }
  return gpus;
}

void use_gpu(int index) {
  c10::cuda::set_device(static_cast<c10::DeviceIndex>(index));
  at::globalContext().lazyInitDevice(at::kCUDA);
  // Else cuBLAS may add a matmul's partial sums in bf16.
  at::globalContext().setAllowBF16ReductionCuBLAS(false);
}

std::int64_t free_gpu_bytes(int index) {
  const c10::cuda::CUDAGuard guard(static_cast<c10::DeviceIndex>(index));
  c10::cuda::CUDACachingAllocator::emptyCache();
  std::size_t unused = 0;
  std::size_t total = 0;
  C10_CUDA_CHECK(cudaMemGetInfo(&unused, &total));
  return static_cast<std::int64_t>(unused);
}

void wait_for_gpu() { c10::cuda::device_synchronize(); }

std::string cuda_versions() {
  if (gpus_are_simulated()) return "simulated CUDA and NCCL";
  int driver = 0;
  int nccl = 0;
  cudaDriverGetVersion(&driver);
  ncclGetVersion(&nccl);
  return fmt::format("CUDA {}, driver {}, NCCL {}.{}.{}", dotted(CUDART_VERSION),
                     driver == 0 ? "absent" : dotted(driver), nccl / 10000, nccl % 10000 / 100, nccl % 100);
}

}  // namespace kgtrain
