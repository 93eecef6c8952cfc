#include "kernels/ops/residual.h"

#include <ATen/ops/layer_norm.h>

#include "kernels/autograd.h"
#include "kernels/cpu/residual.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

Residual add_and_normalise_plainly(const Tensor& x, const Tensor& branch, const DropoutMask& dropout,
                                   const NormLayer& norm) {
  Tensor sum = x.to(at::kFloat);
  if (branch.defined()) sum = sum.add(dropout.apply_plainly(branch));
  Residual result{.sum = sum.to(x.scalar_type())};
  if (!norm.scale) return result;
  const Tensor scale = norm.scale.variable();
  const Tensor normed = norm.shift
                            ? at::layer_norm(sum, {sum.size(1)}, scale, norm.shift.variable(), norm.epsilon)
                            : sum.mul(sum.square().mean(1, true).add(norm.epsilon).rsqrt()).mul(scale);
  result.normed = normed.to(x.scalar_type());
  return result;
}

NormWeights weights_of(const NormLayer& norm) {
  return {rows_of(norm.scale.value()), rows_of(norm.shift.value()), static_cast<float>(norm.epsilon)};
}

}  // namespace

Residual add_and_normalise(const Tensor& x, const Tensor& branch, const DropoutMask& dropout,
                           const NormLayer& norm) {
  if (!use_tuned_kernels()) return add_and_normalise_plainly(x, branch, dropout, norm);
  const bool branched = branch.defined();
  const Tensor sum = branched ? empty_as(x) : x;
  const Tensor normed = norm.scale ? empty_as(x) : Tensor();
  const auto forward = x.is_cuda() ? cuda::add_and_normalise : cpu::add_and_normalise;
  forward({.input = rows_of(x), .branch = rows_of(branch), .sum = rows_of(sum), .normed = rows_of(normed)},
          dropout.rule(), weights_of(norm));

  const auto backward = [=](const Tensors& gradients) {
    const Tensor x_gradient = empty_as(sum);
    const Tensor branch_gradient = branched ? empty_as(sum) : Tensor();
    const auto kernel = sum.is_cuda() ? cuda::add_and_normalise_backward : cpu::add_and_normalise_backward;
    kernel({.sum = rows_of(gradients.front()),
            .normed = norm.scale ? rows_of(gradients.back()) : Rows{},
            .input = rows_of(x_gradient),
            .branch = rows_of(branch_gradient),
            .scale = array_of<float>(norm.scale.gradient()),
            .shift = array_of<float>(norm.shift.gradient())},
           rows_of(sum), dropout.rule(), weights_of(norm));
    return Tensors{x_gradient, branch_gradient};
  };
  const Tensors outputs =
      with_backward({x, branch}, norm.scale ? Tensors{sum, normed} : Tensors{sum}, backward);
  return {outputs.front(), norm.scale ? outputs.back() : Tensor()};
}

}  // namespace kgtrain
