#pragma once

#include <cstdint>

namespace kgtrain {

struct AdamWRule {
  double learning_rate = 0;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  double weight_decay = 0;
  std::int64_t step = 1;  // From 1, for the bias correction.
};

}  // namespace kgtrain
