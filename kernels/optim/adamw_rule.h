#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "kernels/host_device.h"

namespace kgtrain {

// An AdamWRule as the constants that one element's update needs.
struct AdamWStep {
  float kept;  // Of the weight, after its decay.
  float rate;
  float correction;
  float mean_share;
  float square_share;
  float epsilon;

  KGTRAIN_HOST_DEVICE void apply(float gradient, float& weight, float& exp_avg, float& exp_avg_sq) const {
    const float mean = exp_avg + mean_share * (gradient - exp_avg);
    const float square = exp_avg_sq + square_share * (gradient * gradient - exp_avg_sq);
    exp_avg = mean;
    exp_avg_sq = square;
    weight = weight * kept - rate * mean / (std::sqrt(square) * correction + epsilon);
  }
};

struct AdamWRule {
  double learning_rate = 0;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  double weight_decay = 0;
  std::int64_t step = 1;  // From 1, for the bias correction.

  AdamWStep constants() const {
    const auto steps = static_cast<double>(step);
    return {.kept = static_cast<float>(1 - learning_rate * weight_decay),
            .rate = static_cast<float>(learning_rate / (1 - std::pow(beta1, steps))),
            .correction = static_cast<float>(1 / std::sqrt(1 - std::pow(beta2, steps))),
            .mean_share = static_cast<float>(1 - beta1),
            .square_share = static_cast<float>(1 - beta2),
            .epsilon = static_cast<float>(epsilon)};
  }
};

// Consecutive elements with one rule.
struct AdamWRange {
  std::int64_t begin = 0;
  std::int64_t length = 0;
  AdamWRule rule;
};

// What the tuned kernels take: arrays of one length.
struct AdamWArrays {
  std::span<float> weights;
  std::span<const float> gradients;
  std::span<float> exp_avg;
  std::span<float> exp_avg_sq;
  std::span<std::uint16_t> bf16_copy;  // Or empty.
};

}  // namespace kgtrain
