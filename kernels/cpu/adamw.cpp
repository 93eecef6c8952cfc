#include "kernels/cpu/adamw.h"

#include <numeric>
#include <vector>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

constexpr Index kElementsTogether = 1 << 14;

}  // namespace

void adamw_update(const AdamWArrays& arrays, const AdamWRange& range, float gradient_scale) {
  const AdamWStep constants = range.rule.constants();
  for_each_range(range.length, kElementsTogether, [=](Index begin, Index end, auto /*lanes*/) {
    const AdamWArrays own = arrays;
    const AdamWStep step = constants;
    const Index first = range.begin + begin;
    const Index last = range.begin + end;
#pragma omp simd
    for (Index i = first; i < last; ++i)
      step.apply(own.gradients[i] * gradient_scale, own.weights[i], own.exp_avg[i], own.exp_avg_sq[i]);
    if (own.bf16_copy.empty()) return;
    for (Index i = first; i < last; ++i) own.bf16_copy[i] = narrow(own.weights[i]);
  });
}

double sum_of_squares(const float* values, Index count) {
  std::vector<double> sums(range_count(count, kElementsTogether));
  for_each_range(count, kElementsTogether, [&](Index begin, Index end, auto /*lanes*/) {
    const float* own = values + begin;
    sums[begin / kElementsTogether] = sum_of(end - begin, [=](Index i) { return own[i] * own[i]; });
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void sum_squares_by_row(float* sums, const Rows& rows) {
  for_each_range(rows.count, range_count(kElementsTogether, rows.width),
                 [=](Index begin, Index end, auto /*lanes*/) {
                   for (Index row = begin; row < end; ++row) {
                     const float* own = static_cast<const float*>(rows.data) + row * rows.stride;
                     sums[row] = sum_of(rows.width, [=](Index i) { return own[i] * own[i]; });
                   }
                 });
}

}  // namespace kgtrain::cpu
