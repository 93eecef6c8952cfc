#pragma once

#include <cmath>

#include "kernels/exponential.h"
#include "kernels/ops/activation_kind.h"

namespace kgtrain {

struct ValueAndSlope {
  float value;
  float slope;
};

KGTRAIN_HOST_DEVICE inline ValueAndSlope gelu(float x) {
  // The normal distribution's tail, from Abramowitz and Stegun 7.1.26: absolute error below 1e-7.
  const float density = exp_nonpositive(-0.5F * x * x);
  const float t = 1 / (1 + 0.231641888F * std::abs(x));
  const float tail =
      0.5F * density * t *
      (0.254829592F + t * (-0.284496736F + t * (1.421413741F + t * (-1.453152027F + t * 1.061405429F))));
  const float share = x < 0 ? tail : 1 - tail;
  return {x * share, share + x * density * 0.39894228F};
}

// x * sigmoid(inner), where inner is a function of x with the given slope.
KGTRAIN_HOST_DEVICE inline ValueAndSlope sigmoid_weighted(float x, float inner, float inner_slope) {
  const float small = exp_nonpositive(-std::abs(inner));
  const float sigmoid = (inner < 0 ? small : 1) / (1 + small);
  return {x * sigmoid, sigmoid + x * sigmoid * (1 - sigmoid) * inner_slope};
}

KGTRAIN_HOST_DEVICE inline ValueAndSlope activated(Activation activation, float x) {
  constexpr float kLinear = 1.595769122F;  // 2 sqrt(2 / pi)
  constexpr float kCubic = 0.044715F * kLinear;
  switch (activation) {
    case Activation::kRelu:
      return {x < 0 ? 0 : x, x > 0 ? 1.0F : 0.0F};
    case Activation::kGelu:
      return gelu(x);
    case Activation::kGeluTanh:
      return sigmoid_weighted(x, x * (kLinear + kCubic * x * x), kLinear + 3 * kCubic * x * x);
    case Activation::kSilu:
      return sigmoid_weighted(x, x, 1);
    case Activation::kIdentity:
      break;
  }
  return {x, 1};
}

}  // namespace kgtrain
