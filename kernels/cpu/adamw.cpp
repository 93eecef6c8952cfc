#include "kernels/cpu/adamw.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

constexpr Index kElementsTogether = 1 << 14;

}  // namespace

void adamw_update(const AdamWArrays& arrays, const AdamWRule& rule, float gradient_scale) {
  const auto step = static_cast<double>(rule.step);
  const auto kept = static_cast<float>(1 - rule.learning_rate * rule.weight_decay);
  const auto rate = static_cast<float>(rule.learning_rate / (1 - std::pow(rule.beta1, step)));
  const auto correction = static_cast<float>(1 / std::sqrt(1 - std::pow(rule.beta2, step)));
  const auto mean_share = static_cast<float>(1 - rule.beta1);
  const auto square_share = static_cast<float>(1 - rule.beta2);
  const auto epsilon = static_cast<float>(rule.epsilon);
  for_each_range(arrays.count, kElementsTogether, [=](Index begin, Index end, auto /*lanes*/) {
    const AdamWArrays own = arrays;
#pragma omp simd
    for (Index i = begin; i < end; ++i) {
      const float gradient = own.gradients[i] * gradient_scale;
      const float mean = own.exp_avg[i] + mean_share * (gradient - own.exp_avg[i]);
      const float square = own.exp_avg_sq[i] + square_share * (gradient * gradient - own.exp_avg_sq[i]);
      own.exp_avg[i] = mean;
      own.exp_avg_sq[i] = square;
      own.weights[i] = own.weights[i] * kept - rate * mean / (std::sqrt(square) * correction + epsilon);
    }
    if (own.bf16_copy == nullptr) return;
    for (Index i = begin; i < end; ++i) own.bf16_copy[i] = narrow(own.weights[i]);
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

}  // namespace kgtrain::cpu
