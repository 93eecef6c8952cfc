#pragma once

#include <string>

namespace kgtrain {

// The vector instructions that the tuned kernels use. kBaseline is SSE2 on x86-64 and NEON on Arm.
enum class VectorLevel { kBaseline, kAvx2, kAvx512 };

// The best that this CPU has, unless KGTRAIN_VECTORS (baseline, avx2, avx512) asks for less.
VectorLevel vector_level();
std::string vector_level_name();

// Whether the CPU multiplies bf16 natively.
bool cpu_has_bf16();
// Whether it does so faster than fp32, which Intel's do only with AMX.
bool cpu_has_fast_bf16();
// Whether it has AVX-512's products of 16-bit integers, which can stand in for those of bf16.
bool cpu_has_vnni();
// Whether bf16 is faster than fp32: natively, or in fixed point with VNNI or AVX2.
bool cpu_prefers_bf16();
// Whether it has Intel's AMX, which oneDNN uses.
bool cpu_has_amx();
// All by which we and our libraries choose kernels, such as "AMD avx512 bf16 vnni".
std::string cpu_kind();

}  // namespace kgtrain
