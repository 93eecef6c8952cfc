#pragma once

#include <cmath>

#include "kernels/exponential.h"

// Logits are given less their row's largest. `total` is the sum of the row's unnormalised probabilities.
namespace kgtrain {

// The floor keeps the gradients clear of denormals, which are slow.
KGTRAIN_HOST_DEVICE inline float unnormalised_probability(float logit) {
  return exp_nonpositive(logit < -60.0F ? -60.0F : logit);
}

struct CrossEntropyRule {
  float smoothing = 0;
  float weight = 1;  // Of the gradients alone.

  KGTRAIN_HOST_DEVICE float loss(float total, float label_logit, float mean_logit) const {
    return std::log(total) - (1 - smoothing) * label_logit - smoothing * mean_logit;
  }

  // A logit's gradient is its unnormalised probability times `scale`, less `uniform`, and for the label less
  // `label` too.
  struct Gradient {
    float scale;
    float uniform;
    float label;
  };
  KGTRAIN_HOST_DEVICE Gradient gradient(float total, std::int64_t classes) const {
    return {weight / total, weight * smoothing / classes, weight * (1 - smoothing)};
  }
};

}  // namespace kgtrain
