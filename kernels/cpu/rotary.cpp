#include "kernels/cpu/rotary.h"

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {

void rotate(const Rows& output, const Rows& input, const RotaryRule& rule) {
  const Index half = rule.turns.width / 2;
  for_each_range(input.count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* x = scratch(input.width + 2 * half);
    float* turns = x + input.width;
    for (Index row = begin; row < end; ++row) {
      input.load(row, x);
      rule.turns.load(row, turns);
      for (Index head = 0; head < rule.heads; ++head) {
        float* first = x + head * 2 * half;
#pragma omp simd
        for (Index i = 0; i < half; ++i) {
          const RotaryRule::Pair turned = rule({first[i], first[half + i]}, turns[i], turns[half + i]);
          first[i] = turned.first;
          first[half + i] = turned.second;
        }
      }
      output.store(row, x);
    }
  });
}

}  // namespace kgtrain::cpu
