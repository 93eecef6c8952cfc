#include "kernels/cpu/activation.h"

#include <cmath>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

struct ValueAndSlope {
  float value;
  float slope;
};

inline ValueAndSlope gelu(float x) {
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
inline ValueAndSlope sigmoid_weighted(float x, float inner, float inner_slope) {
  const float small = exp_nonpositive(-std::abs(inner));
  const float sigmoid = (inner < 0 ? small : 1) / (1 + small);
  return {x * sigmoid, sigmoid + x * sigmoid * (1 - sigmoid) * inner_slope};
}

// Calls use(i, activation of x[i]), with the choice of function outside the loop.
template <class Use>
void for_each_activated(Activation activation, const float* x, Index count, const Use& use) {
  const auto loop = [&](const auto& function) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) use(i, function(x[i]));
  };
  constexpr float kLinear = 1.595769122F;  // 2 sqrt(2 / pi)
  constexpr float kCubic = 0.044715F * kLinear;
  switch (activation) {
    case Activation::kIdentity:
      return loop([](float v) { return ValueAndSlope{v, 1}; });
    case Activation::kRelu:
      return loop([](float v) { return ValueAndSlope{v < 0 ? 0 : v, v > 0 ? 1.0F : 0.0F}; });
    case Activation::kGelu:
      return loop([](float v) { return gelu(v); });
    case Activation::kGeluTanh:
      return loop([](float v) {
        return sigmoid_weighted(v, v * (kLinear + kCubic * v * v), kLinear + 3 * kCubic * v * v);
      });
    case Activation::kSilu:
      return loop([](float v) { return sigmoid_weighted(v, v, 1); });
  }
}

}  // namespace

void activate(const Rows& output, const Rows& input, Activation activation, const DropoutRule& dropout) {
  const Index width = output.width;
  for_each_range(output.count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* x = scratch(input.width);
    for (Index row = begin; row < end; ++row) {
      input.load(row, x);
      for_each_activated(activation, x, width, [=](Index i, ValueAndSlope y) { x[i] = y.value; });
      for (Index i = 0; i < input.width - width; ++i) x[i] *= x[width + i];
      apply_dropout(dropout, row, 0, x, width);
      output.store(row, x);
    }
  });
}

void activate_backward(const Rows& input_gradient, const Rows& output_gradient, const Rows& input,
                       Activation activation, const DropoutRule& dropout) {
  const Index width = output_gradient.width;
  for_each_range(input.count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* x = scratch(input.width + width);
    float* gradient = x + input.width;
    for (Index row = begin; row < end; ++row) {
      input.load(row, x);
      output_gradient.load(row, gradient);
      apply_dropout(dropout, row, 0, gradient, width);
      if (input.width == width) {
        for_each_activated(activation, x, width,
                           [=](Index i, ValueAndSlope y) { x[i] = gradient[i] * y.slope; });
      } else {
        for_each_activated(activation, x, width, [=](Index i, ValueAndSlope y) {
          x[i] = gradient[i] * y.slope * x[width + i];
          x[width + i] = gradient[i] * y.value;
        });
      }
      input_gradient.store(row, x);
    }
  });
}

void fill_dropout_factors(const Rows& factors, Index groups, const DropoutRule& dropout) {
  for_each_range(factors.count, kRowsPerRange, [=](Index begin, Index end, auto /*lanes*/) {
    float* line = scratch(factors.width);
    for (Index index = begin; index < end; ++index) {
      std::fill_n(line, factors.width, 1.0F);
      apply_dropout(dropout, index / groups, index % groups, line, factors.width);
      factors.store(index, line);
    }
  });
}

}  // namespace kgtrain::cpu
