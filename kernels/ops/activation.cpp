#include "kernels/ops/activation.h"

#include <ATen/ops/gelu.h>
#include <ATen/ops/silu.h>

#include "kernels/autograd.h"
#include "kernels/cpu/activation.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

Tensor apply(Activation activation, const Tensor& x) {
  switch (activation) {
    case Activation::kRelu:
      return x.relu();
    case Activation::kGelu:
      return at::gelu(x);
    case Activation::kGeluTanh:
      return at::gelu(x, "tanh");
    case Activation::kSilu:
      return at::silu(x);
    case Activation::kIdentity:
      break;
  }
  return x;
}

Tensor activate_plainly(const Tensor& x, Activation activation, bool gated, const DropoutMask& dropout) {
  const Tensors halves = x.chunk(gated ? 2 : 1, 1);
  const Tensor activated = apply(activation, halves.front());
  return dropout.apply_plainly(gated ? activated.mul(halves.back()) : activated).to(x.scalar_type());
}

}  // namespace

Tensor activate(const Tensor& x, Activation activation, bool gated, const DropoutMask& dropout) {
  if (!use_tuned_kernels()) return activate_plainly(x, activation, gated, dropout);
  const Tensor output = empty_tensor({x.size(0), x.size(1) / (gated ? 2 : 1)}, x.options());
  (x.is_cuda() ? cuda::activate : cpu::activate)(rows_of(output), rows_of(x), activation, dropout.rule());
  // Where the derivative can be read from the output, save that for backward and not the input: the next
  // matmul saves it anyway.
  const bool output_shows_slope =
      !gated && (activation == Activation::kRelu || activation == Activation::kIdentity);
  return with_backward({x}, output, [=, kept = output_shows_slope ? output : x](const Tensor& gradient) {
    const Tensor x_gradient = empty_as(kept);
    const auto kernel = kept.is_cuda() ? cuda::activate_backward : cpu::activate_backward;
    kernel(rows_of(x_gradient), rows_of(gradient), rows_of(kept), activation, dropout.rule());
    return Tensors{x_gradient};
  });
}

Tensor drop(const Tensor& x, const DropoutMask& dropout) {
  return dropout ? activate(x, Activation::kIdentity, false, dropout) : x;
}

}  // namespace kgtrain
