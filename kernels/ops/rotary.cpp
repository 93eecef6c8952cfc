#include "kernels/ops/rotary.h"

#include "kernels/autograd.h"
#include "kernels/cpu/rotary.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

Tensor rotate_plainly(const Tensor& x, const Tensor& turns, std::int64_t heads) {
  const std::int64_t turned = heads * turns.size(1);
  const Tensors halves =
      x.slice(1, 0, turned).to(at::kFloat).unflatten(1, {heads, turns.size(1)}).chunk(2, 2);
  const Tensors cosine_and_sine = turns.unsqueeze(1).chunk(2, 2);
  const Tensor& cosine = cosine_and_sine.front();
  const Tensor& sine = cosine_and_sine.back();
  const Tensor rotated = concatenate(
      {halves[0].mul(cosine).sub(halves[1].mul(sine)), halves[1].mul(cosine).add(halves[0].mul(sine))}, 2);
  return concatenate({rotated.flatten(1).to(x.scalar_type()), x.slice(1, turned)}, 1);
}

Tensor rotate_tuned(const Tensor& x, const RotaryRule& rule) {
  Tensor output = empty_as(x);
  (x.is_cuda() ? cuda::rotate : cpu::rotate)(rows_of(output), rows_of(x), rule);
  return output;
}

}  // namespace

Tensor rotary_turns(const Tensor& positions, const Tensor& frequencies) {
  const Tensor angles = positions.to(at::kFloat).unsqueeze(1).mul(frequencies);
  return concatenate({angles.cos(), angles.sin()}, 1);
}

Tensor rotate(const Tensor& x, const Tensor& turns, std::int64_t heads) {
  if (!use_tuned_kernels()) return rotate_plainly(x, turns, heads);
  return with_backward({x}, rotate_tuned(x, {rows_of(turns), heads}), [turns, heads](const Tensor& gradient) {
    return Tensors{rotate_tuned(gradient, {rows_of(turns), heads, -1})};
  });
}

}  // namespace kgtrain
