#include "kernels/cpu/cross_entropy.h"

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
  const Index classes = logits.width;
  for_each_range(logits.count, 1, [=](Index row, Index /*end*/, auto /*lanes*/) {
    float* x = static_cast<float*>(logits.data) + row * logits.stride;
    const float top = maximum(x, classes);
    const float chosen = x[labels[row]] - top;
    const float mean =
        rule.smoothing > 0 ? sum_of(classes, [=](Index i) { return x[i] - top; }) / classes : 0;
    for (Index i = 0; i < classes; ++i) x[i] = unnormalised_probability(x[i] - top);
    const float total = long_sum(x, classes);
    losses[row] = rule.loss(total, chosen, mean);
    if (!gradients) return;
    const CrossEntropyRule::Gradient gradient = rule.gradient(total, classes);
    for (Index i = 0; i < classes; ++i) x[i] = x[i] * gradient.scale - gradient.uniform;
    x[labels[row]] -= gradient.label;
    if (gradients.data != logits.data) gradients.store(row, x);
  });
}

}  // namespace kgtrain::cpu
