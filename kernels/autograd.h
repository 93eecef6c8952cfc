#pragma once

#include <functional>

#include "kernels/tensor.h"

// A thin wrapper of LibTorch's autograd, so that only one source file includes its slow headers.
namespace kgtrain {

// Takes the outputs' gradients (contiguous, or undefined where an output was not used) and returns the
// inputs'. Each gradient has the shape of its tensor.
using BackwardFunction = std::function<Tensors(const Tensors& gradients)>;

// Returns `outputs` as functions of `inputs`, some of which may be undefined. `backward` runs even if no
// input needs a gradient, since it may add to the gradients of weights.
Tensors with_backward(const Tensors& inputs, const Tensors& outputs, BackwardFunction backward);

// For one output.
Tensor with_backward(const Tensors& inputs, const Tensor& output,
                     std::function<Tensors(const Tensor&)> backward);

// Activation checkpointing: returns function(inputs), keeps only `inputs`, and calls it again in backward.
Tensor recomputed_in_backward(const Tensors& inputs, const std::function<Tensor(const Tensors&)>& function);

bool recording_gradients();

}  // namespace kgtrain
