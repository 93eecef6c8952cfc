#pragma once

// Marks the per-element rules that a CPU kernel and its CUDA twin share.
#ifdef __CUDACC__
#define KGTRAIN_HOST_DEVICE __host__ __device__
#else
#define KGTRAIN_HOST_DEVICE
#endif
