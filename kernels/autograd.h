#pragma once

#include <functional>

#include "kernels/tensor.h"

// All that we use of LibTorch's autograd, so that one file parses its headers.
namespace kgtrain {

// From the outputs' gradients (contiguous, or undefined where an output was not used) to the inputs'.
using BackwardFunction = std::function<Tensors(const Tensors& gradients)>;

// Returns `outputs` as functions of `inputs`, some of which may be undefined. `backward` runs even if no
// input needs a gradient, since it may add to the gradients of weights.
Tensors with_backward(const Tensors& inputs, const Tensors& outputs, BackwardFunction backward);

// For one output.
Tensor with_backward(const Tensors& inputs, const Tensor& output,
                     std::function<Tensors(const Tensor&)> backward);

// function(inputs), keeping only `inputs` for backward, which calls it again: activation checkpointing.
Tensor recomputed_in_backward(const Tensors& inputs, const std::function<Tensor(const Tensors&)>& function);

bool recording_gradients();

}  // namespace kgtrain
