#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include "kernels/tensor.h"

// What the simulation must know of single ATen operators. A stack holds one call's arguments.
namespace kgtrain::simulated {

// A copy of `stack` with `change` applied to each defined tensor, those in lists included.
c10::Stack map_tensors(const c10::Stack& stack, const std::function<Tensor(const Tensor&)>& change);

// Meta tensors with the shapes and types of the results, found without any values; empty if that is not
// known.
std::optional<Tensors> result_shapes(const c10::OperatorHandle& op, const c10::Stack& arguments);

// Replaces host arguments with the results, computed as CUDA would: bf16 products sum in fp32, and what CUDA
// adds with atomics is added in a random order.
void compute_on_host(const c10::OperatorHandle& op, c10::Stack& stack);

// Counts the launch and its traffic, and charges any scratch memory to the peak.
void account_for(const c10::OperatorHandle& op, const c10::Stack& arguments, const c10::Stack& results);

}  // namespace kgtrain::simulated
