// Without VNNI, products of bytes are summed in 16 bits, and widening those sums costs as much as
// multiplying. So a lane takes eight products before it is widened, and the weights' scale is chosen to make
// that safe.
#include <vector>

#include "kernels/cpu/matmul/int8_panel.h"
#include "kernels/cpu/scratch.h"
#include "kernels/cpu/x86/avx2_panels.h"
#include "kernels/cpu/x86/chunks.h"
#include "kernels/exact.h"

namespace kgtrain::cpu {
namespace {

using namespace avx2;

constexpr Index kStepBytes = kQuad * kTileColumns;  // Four inputs of a strip of outputs.

// Among kInt8InputUnit inputs, every other pair shares a lane. Its positive levels, and its negative ones,
// may add up to 128, since 255 * 128 fits 16 bits. Rounding the eight can add 4.
KGTRAIN_AVX2_TARGET float finest_step_for_avx2(std::span<const float> weights) {
  const __m256 zero = _mm256_setzero_ps();
  __m128 largest = _mm_setzero_ps();
  for (Index first = 0; first < std::ssize(weights); first += kInt8InputUnit) {
    const __m256 early = _mm256_loadu_ps(&weights[first]);
    const __m256 late = _mm256_loadu_ps(&weights[first + kLanes]);
    const __m256 pairs = _mm256_hadd_ps(_mm256_max_ps(early, zero) + _mm256_max_ps(late, zero),
                                        -_mm256_min_ps(early, zero) - _mm256_min_ps(late, zero));
    largest = _mm_max_ps(largest, _mm256_castps256_ps128(pairs) + _mm256_extractf128_ps(pairs, 1));
  }
  return std::max({largest[0], largest[1], largest[2], largest[3]}) / 124;
}

// This needs all 16 registers, which GCC does not manage with the intrinsics.
KGTRAIN_AVX2_TARGET __attribute__((noinline)) void multiply_int8_tile(const Matrix<std::int32_t>& sums,
                                                                      const std::uint8_t* levels,
                                                                      const std::int8_t* strip,
                                                                      Index inputs) {
  const __m256i ones = _mm256_set1_epi16(1);
  __m256i wide[kTileRows][kTileVectors] = {};
  for (const std::uint8_t* end = levels + inputs; levels < end; levels += kInt8InputUnit) {
    __m256i narrow[kTileRows][kTileVectors];
#pragma GCC unroll 4
    for (Index step = 0; step < kInt8InputUnit / kQuad; ++step, strip += kStepBytes) {
      __builtin_prefetch(strip + 16 * kStepBytes);
      const __m256i first = _mm256_load_si256(reinterpret_cast<const __m256i*>(strip));
      const __m256i second = _mm256_load_si256(reinterpret_cast<const __m256i*>(strip) + 1);
#pragma GCC unroll 6
      for (Index i = 0; i < kTileRows; ++i) {
        const auto& quad =
            *reinterpret_cast<const std::uint8_t (*)[kQuad]>(levels + i * inputs + step * kQuad);
        if (step == 0) {
          asm("vpbroadcastd %4, %1\n"
              "vpmaddubsw %2, %1, %0\n"
              "vpmaddubsw %3, %1, %1"
              : "=&x"(narrow[i][0]), "=&x"(narrow[i][1])
              : "x"(first), "x"(second), "m"(quad));
        } else {
          asm("vpbroadcastd %4, %%ymm14\n"
              "vpmaddubsw %2, %%ymm14, %%ymm15\n"
              "vpaddw %%ymm15, %0, %0\n"
              "vpmaddubsw %3, %%ymm14, %%ymm14\n"
              "vpaddw %%ymm14, %1, %1"
              : "+&x"(narrow[i][0]), "+&x"(narrow[i][1])
              : "x"(first), "x"(second), "m"(quad)
              : "xmm14", "xmm15");
        }
      }
    }
#pragma GCC unroll 12
    for (Index i = 0; i < kTileRows * kTileVectors; ++i) {
      asm("vpmaddwd %2, %1, %1\n"
          "vpaddd %0, %1, %1\n"
          "vmovdqa %1, %0"
          : "+m"(wide[i / 2][i % 2]), "+x"(narrow[i / 2][i % 2])
          : "xm"(ones));
    }
  }
  for (Index i = 0; i < kTileRows; ++i) std::memcpy(sums.at(i), wide[i], sizeof wide[i]);
}

// Strips of kTileColumns outputs, each laid out [four inputs][output].
class Avx2Panel final : public Int8Panel {
 public:
  explicit Avx2Panel(const Matrix<std::int8_t>& levels)
      : inputs_(levels.columns),
        strips_(aligned_buffer(storage_, divide_up(levels.rows, kTileColumns) * kTileColumns * inputs_)) {
    for (Index output = 0; output < levels.rows; ++output) {
      std::int8_t* first =
          strips_ + output / kTileColumns * kTileColumns * inputs_ + output % kTileColumns * kQuad;
      for (Index input = 0; input < inputs_; input += kQuad)
        std::memcpy(first + input * kTileColumns, levels.at(output, input), kQuad);
    }
  }

  void multiply(const Matrix<std::int32_t>& sums, const std::uint8_t* levels) override {
    const int threads = kernel_threads();
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (Index output = 0; output < sums.columns; output += kTileColumns) {
      for (Index token = 0; token < sums.rows; token += kTileRows)
        multiply_int8_tile(sums.part(token, kTileRows, output, kTileColumns), levels + token * inputs_,
                           strips_ + output * inputs_, inputs_);
    }
  }

 private:
  Index inputs_;
  std::vector<std::int8_t> storage_;
  std::int8_t* strips_;
};

}  // namespace

Int8Kernel avx2_int8_kernel() {
  return {finest_step_for_avx2, [](const Matrix<std::int8_t>& levels) -> std::unique_ptr<Int8Panel> {
            return std::make_unique<Avx2Panel>(levels);
          }};
}

}  // namespace kgtrain::cpu
