#include "kernels/cpu_features.h"

#include <algorithm>
#include <array>
#include <string_view>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

#include "base/environment.h"
#include "base/error.h"

namespace kgtrain {
namespace {

constexpr std::array<std::string_view, 3> kLevelNames{"baseline", "avx2", "avx512"};

VectorLevel best_level() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("x86-64-v4")) return VectorLevel::kAvx512;
  if (__builtin_cpu_supports("x86-64-v3")) return VectorLevel::kAvx2;
#endif
  return VectorLevel::kBaseline;
}

VectorLevel choose_level() {
  const std::string limit = environment_value("KGTRAIN_VECTORS", "avx512");
  const auto* found = std::ranges::find(kLevelNames, limit);
  if (found == kLevelNames.end()) {
    throw InputError(
        {.cause = "KGTRAIN_VECTORS is '" + limit + "'", .remedy = "use baseline, avx2 or avx512"});
  }
  return std::min(best_level(), static_cast<VectorLevel>(found - kLevelNames.begin()));
}

}  // namespace

VectorLevel vector_level() {
  static const VectorLevel level = choose_level();
  return level;
}

std::string vector_level_name() { return std::string(kLevelNames.at(static_cast<int>(vector_level()))); }

bool cpu_has_bf16() {
#if defined(__x86_64__)
  return vector_level() == VectorLevel::kAvx512 && __builtin_cpu_supports("avx512bf16");
#elif defined(__aarch64__)
  return (getauxval(AT_HWCAP2) & HWCAP2_BF16) != 0;
#else
  return false;
#endif
}

bool cpu_has_fast_bf16() {
#ifdef __x86_64__
  if (__builtin_cpu_is("intel") && !cpu_has_amx()) return false;
#endif
  return cpu_has_bf16();
}

bool cpu_has_vnni() {
#ifdef __x86_64__
  return vector_level() == VectorLevel::kAvx512 && __builtin_cpu_supports("avx512vnni");
#else
  return false;
#endif
}

bool cpu_prefers_bf16() {
  return cpu_has_fast_bf16() || cpu_has_vnni() || vector_level() == VectorLevel::kAvx2;
}

bool cpu_has_amx() {
#ifdef __x86_64__
  static const bool present = [] {
    constexpr unsigned kAmxBf16 = 1U << 22;
    std::array<unsigned, 4> registers{};
    __get_cpuid_count(7, 0, &registers[0], &registers[1], &registers[2], &registers[3]);
    return (registers[3] & kAmxBf16) != 0;
  }();
  return present;
#else
  return false;
#endif
}

std::string cpu_kind() {
  std::string kind = "Arm";
#ifdef __x86_64__
  kind = __builtin_cpu_is("intel") ? "Intel" : "AMD";
#endif
  kind += " " + std::string(kLevelNames.at(static_cast<int>(best_level())));
  if (vector_level() != best_level()) kind += " held to " + vector_level_name();
  if (cpu_has_bf16()) kind += " bf16";
  if (cpu_has_vnni()) kind += " vnni";
  if (cpu_has_amx()) kind += " amx";
  return kind;
}

}  // namespace kgtrain
