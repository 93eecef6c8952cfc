#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "kernels/cpu/scratch.h"
#include "kernels/cpu_features.h"
#include "kernels/exact.h"
#include "kernels/exponential.h"
#include "kernels/ops/dropout_rule.h"
#include "kernels/rows.h"

// Tuned kernels are plain loops. for_each_range inlines them into one function for each instruction set,
// which the compiler vectorises, and picks among those at run time: one binary serves a mixed cluster.
namespace kgtrain::cpu {

// The floats in a vector register, for code that holds vectors itself.
template <int Count>
using Lanes = std::integral_constant<int, Count>;

template <class Body>
[[gnu::flatten]] void run_baseline(const Body& body, Index begin, Index end) {
  body(begin, end, Lanes<4>{});
}

#ifdef __x86_64__
template <class Body>
[[gnu::flatten, gnu::target("arch=x86-64-v3")]] void run_avx2(const Body& body, Index begin, Index end) {
  body(begin, end, Lanes<8>{});
}

template <class Body>
[[gnu::flatten, gnu::target("arch=x86-64-v4")]] void run_avx512(const Body& body, Index begin, Index end) {
  body(begin, end, Lanes<16>{});
}
#endif

// Calls body(begin, end, lanes) on consecutive ranges of `grain` items, on all threads. The ranges do not
// depend on the number of threads, so neither do sums that are kept by range.
template <class Body>
void for_each_range(Index count, Index grain, const Body& body) {
  auto* run = run_baseline<Body>;
#ifdef __x86_64__
  if (vector_level() == VectorLevel::kAvx2) run = run_avx2<Body>;
  if (vector_level() == VectorLevel::kAvx512) run = run_avx512<Body>;
#endif
  const int threads = kernel_threads();
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (count > grain && threads > 1)
  for (Index begin = 0; begin < count; begin += grain) run(body, begin, std::min(count, begin + grain));
}

constexpr Index kRowsPerRange = 32;

constexpr Index range_count(Index count, Index grain) { return (count + grain - 1) / grain; }

inline void apply_dropout(DropoutRule rule, Index row, Index group, float* values, Index count) {
  if (rule.row_keys == nullptr) return;
  const std::uint32_t seed = rule.seed(row, group);
  for (int i = 0; i < static_cast<int>(count); ++i) values[i] *= rule.factor(seed, i);
}

// Sums term(i) over i < count.
template <class Term>
float sum_of(Index count, const Term& term) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (Index i = 0; i < count; ++i) sum += term(i);
  return sum;
}

inline float maximum(const float* values, Index count) {
  float top = std::numeric_limits<float>::lowest();
#pragma omp simd reduction(max : top)
  for (Index i = 0; i < count; ++i) top = values[i] > top ? values[i] : top;
  return top;
}

inline void softmax_in_place(float* row, Index count) {
  const float top = maximum(row, count);
  // Below e^-60 a weight is nothing, and as zero it cannot turn into a slow denormal.
  for (Index j = 0; j < count; ++j) row[j] = row[j] - top < -60 ? 0 : exp_nonpositive(row[j] - top);
  const float inverse = 1 / sum_of(count, [=](Index j) { return row[j]; });
  for (Index j = 0; j < count; ++j) row[j] *= inverse;
}

}  // namespace kgtrain::cpu
