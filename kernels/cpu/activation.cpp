#include "kernels/cpu/activation.h"

#include "kernels/cpu/loops.h"
#include "kernels/ops/activation_rule.h"

namespace kgtrain::cpu {
namespace {

// Calls use(i, activation of x[i]), with the choice of function outside the loop.
template <class Use>
void for_each_activated(Activation activation, const float* x, Index count, const Use& use) {
  const auto loop = [&](const auto& function) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) use(i, function(x[i]));
  };
  switch (activation) {
    case Activation::kIdentity:
      return loop([](float v) { return activated(Activation::kIdentity, v); });
    case Activation::kRelu:
      return loop([](float v) { return activated(Activation::kRelu, v); });
    case Activation::kGelu:
      return loop([](float v) { return activated(Activation::kGelu, v); });
    case Activation::kGeluTanh:
      return loop([](float v) { return activated(Activation::kGeluTanh, v); });
    case Activation::kSilu:
      return loop([](float v) { return activated(Activation::kSilu, v); });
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
