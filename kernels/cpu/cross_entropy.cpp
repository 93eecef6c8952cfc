#include "kernels/cpu/cross_entropy.h"

#include <cmath>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

// In one fp32 sum, thousands of small probabilities would vanish beside a large one.
inline float long_sum(const float* values, Index count) {
  constexpr Index kChunk = 512;
  double total = 0;
  for (Index begin = 0; begin < count; begin += kChunk) {
    total += sum_of(std::min(kChunk, count - begin), [=](Index i) { return values[begin + i]; });
  }
  return static_cast<float>(total);
}

}  // namespace

void cross_entropy(float* losses, const Rows& gradients, const Rows& logits, const std::int64_t* labels,
                   const CrossEntropyRule& rule) {
  const float smoothing = rule.smoothing;
  const float weight = rule.weight;
  const Index classes = logits.width;
  for_each_range(logits.count, 1, [=](Index row, Index /*end*/, auto /*lanes*/) {
    float* x = static_cast<float*>(logits.data) + row * logits.stride;
    const float top = maximum(x, classes);
    const float chosen = x[labels[row]] - top;
    const float mean = smoothing > 0 ? sum_of(classes, [=](Index i) { return x[i] - top; }) / classes : 0;
    // The floor keeps the gradients clear of denormals, which are slow.
    for (Index i = 0; i < classes; ++i) x[i] = exp_nonpositive(std::max(x[i] - top, -60.0F));
    const float total = long_sum(x, classes);
    losses[row] = std::log(total) - (1 - smoothing) * chosen - smoothing * mean;
    if (!gradients) return;
    const float scale = weight / total;
    const float uniform = weight * smoothing / classes;
    for (Index i = 0; i < classes; ++i) x[i] = x[i] * scale - uniform;
    x[labels[row]] -= weight * (1 - smoothing);
    if (gradients.data != logits.data) gradients.store(row, x);
  });
}

}  // namespace kgtrain::cpu
