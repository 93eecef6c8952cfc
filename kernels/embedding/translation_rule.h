#pragma once

#include <cmath>

#include "kernels/exponential.h"

namespace kgtrain {

enum class Norm { kL1, kL2 };

// The loss of one positive at distance d, with n negatives at distances d_j.
//   margin:            the sum of max(0, margin + d - d_j), over n.
//   self-adversarial:  half of softplus(d - margin) + the sum of p_j softplus(margin - d_j),
//                      where p = softmax(-temperature d_j) counts as a constant.
struct TranslationRule {
  Norm norm = Norm::kL2;
  bool adversarial = false;
  double margin = 0.5;
  double temperature = 1;
};

// Keeps a division by a row's length, or by an L2 distance, finite.
constexpr float kMinNorm = 1e-6F;
constexpr float kAdagradEpsilon = 1e-10F;

KGTRAIN_HOST_DEVICE inline float inverse_length(float sum_of_squares) {
  const float length = std::sqrt(sum_of_squares);
  return 1 / (length < kMinNorm ? kMinNorm : length);
}

KGTRAIN_HOST_DEVICE inline float adagrad_divisor(float sum_of_squares) {
  return std::sqrt(sum_of_squares) + kAdagradEpsilon;
}

struct Softplus {
  float value;
  float slope;
};

KGTRAIN_HOST_DEVICE inline Softplus softplus(float x) {
  const float small = exp_nonpositive(-std::abs(x));
  // log(1 + small) is 2 atanh(z); unlike the library's, the series vectorises.
  const float z = small / (2 + small);
  float series = 1.0F / 13;
  for (const float term : {1.0F / 11, 1.0F / 9, 1.0F / 7, 1.0F / 5, 1.0F / 3, 1.0F})
    series = series * z * z + term;
  return {(x > 0 ? x : 0) + 2 * z * series, (x > 0 ? 1 : small) / (1 + small)};
}

}  // namespace kgtrain
