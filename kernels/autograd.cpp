#include "kernels/autograd.h"

#include <torch/csrc/autograd/custom_function.h>

namespace kgtrain {
namespace {

struct Recorded : torch::CustomClassHolder {
  BackwardFunction backward;
  std::vector<bool> defined_inputs;
  std::size_t linked_inputs = 0;
};

struct Operator : torch::autograd::Function<Operator> {
  // The outputs come by pointer, or autograd would take them for inputs.
  static Tensors forward(torch::autograd::AutogradContext* context, at::TensorList /*inputs*/,
                         const Tensors* outputs, const c10::intrusive_ptr<Recorded>& recorded) {
    context->set_materialize_grads(false);
    context->saved_data["recorded"] = c10::IValue::make_capsule(recorded);
    // New handles on the same memory: a backward function that keeps an output must not keep itself alive.
    Tensors handles;
    for (const Tensor& output : *outputs) handles.push_back(output.variable_data());
    return handles;
  }

  static Tensors backward(torch::autograd::AutogradContext* context, Tensors gradients) {
    const auto capsule = context->saved_data["recorded"].toCapsule();
    const auto& recorded = static_cast<const Recorded&>(*capsule);
    for (Tensor& gradient : gradients) {
      if (gradient.defined()) gradient = gradient.contiguous();
    }
    const Tensors computed = recorded.backward(gradients);
    context->saved_data.clear();  // Frees the saved activations now, not with the rest of the graph.
    Tensors results;
    for (std::size_t input = 0; input < computed.size(); ++input) {
      if (recorded.defined_inputs[input]) results.push_back(computed[input]);
    }
    results.resize(recorded.linked_inputs + 2);  // With forward's other two arguments.
    return results;
  }
};

}  // namespace

bool recording_gradients() { return c10::GradMode::is_enabled(); }

Tensors with_backward(const Tensors& inputs, const Tensors& outputs, BackwardFunction backward) {
  if (!recording_gradients()) return outputs;
  auto recorded = c10::make_intrusive<Recorded>();
  recorded->backward = std::move(backward);
  Tensors linked;
  for (const Tensor& input : inputs) {
    recorded->defined_inputs.push_back(input.defined());
    if (input.defined()) linked.push_back(input);
  }
  // Autograd records an operator only if an input needs a gradient. One on another device would make backward
  // hand work to another thread.
  if (std::ranges::none_of(linked, [](const Tensor& input) { return input.requires_grad(); }))
    linked.push_back(empty_tensor({0}, outputs.front().device()).requires_grad_());
  recorded->linked_inputs = linked.size();
  return Operator::apply(at::TensorList(linked), &outputs, recorded);
}

Tensor with_backward(const Tensors& inputs, const Tensor& output,
                     std::function<Tensors(const Tensor&)> backward) {
  const auto on_first = [backward = std::move(backward), count = inputs.size()](const Tensors& gradients) {
    return gradients.front().defined() ? backward(gradients.front()) : Tensors(count);
  };
  return with_backward(inputs, Tensors{output}, on_first).front();
}

Tensor recomputed_in_backward(const Tensors& inputs, const std::function<Tensor(const Tensors&)>& function) {
  const Tensor output = [&] {
    const c10::NoGradGuard unrecorded;
    return function(inputs);
  }();
  return with_backward(inputs, output, [inputs, function](const Tensor& gradient) {
    const c10::AutoGradMode recording(true);
    Tensors leaves;
    for (const Tensor& input : inputs) leaves.push_back(input.variable_data().requires_grad_());
    function(leaves).backward(gradient);
    for (Tensor& leaf : leaves) leaf = Tensor(leaf.grad());
    return leaves;
  });
}

}  // namespace kgtrain
