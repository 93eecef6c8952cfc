#include "tests/simulated_gpu/cuda_behaviour.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ExpandUtils.h>

#include <numeric>
#include <random>

#include "tests/simulated_gpu/counts.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/storage.h"

namespace kgtrain::simulated {
namespace {

using c10::Stack;

// "mm" for aten::mm and its overloads.
std::string_view base_name(const c10::OperatorHandle& op) {
  return std::string_view(op.schema().name()).substr(std::string_view("aten::").size());
}

bool is_product(std::string_view name) { return name == "mm" || name == "bmm" || name == "addmm"; }
// The CPU has no kernel for these.
bool is_widening_product(const c10::OperatorHandle& op) {
  return is_product(base_name(op)) && op.schema().overload_name() == "dtype";
}

Tensor meta(at::IntArrayRef shape, at::ScalarType type) { return at::detail::empty_meta(shape, type); }
Tensor meta_like(const Tensor& tensor) { return meta(tensor.sizes(), tensor.scalar_type()); }

Tensors tensors_in(const Stack& stack) {
  Tensors tensors;
  for (const c10::IValue& value : stack) tensors.push_back(value.toTensor());
  return tensors;
}

// The CPU kernel tells the type, from operands without elements.
Tensor pointwise_result(const c10::OperatorHandle& op, const Stack& arguments) {
  const bool has_out = op.schema().arguments().back().is_out();
  at::DimVector shape;
  Stack probe =
      map_tensors({arguments.begin(), arguments.end() - (has_out ? 1 : 0)}, [&](const Tensor& operand) {
        shape = at::infer_size_dimvector(shape, operand.sizes());
        if (operand.is_cpu()) return operand;
        return operand.dim() == 0 ? zero_tensor({}, operand.scalar_type())
                                  : empty_tensor({0}, operand.scalar_type());
      });
  if (has_out) return meta(shape, arguments.back().toTensor().scalar_type());
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), &probe);
  return meta(shape, probe.front().toTensor().scalar_type());
}

// For the operators that we use and whose Meta kernels exist in Python alone.
std::optional<Tensors> shapes_by_rule(const c10::OperatorHandle& op, const Stack& arguments) {
  const std::string_view name = base_name(op);
  if (op.schema().is_mutable() || arguments.empty() || !arguments[0].isTensor()) return std::nullopt;
  const auto operand = [&](int index) { return arguments[index].toTensor(); };
  const at::ScalarType type = operand(0).scalar_type();
  std::vector<std::int64_t> shape = operand(0).sizes().vec();
  if (name == "mm" && is_widening_product(op))
    return Tensors{meta({shape[0], operand(1).size(1)}, at::kFloat)};
  if (name == "dot") return Tensors{meta({}, type)};
  if (name == "take") return Tensors{meta(operand(1).sizes(), type)};
  if (name == "searchsorted") return Tensors{meta(operand(1).sizes(), at::kLong)};
  if (name == "index_select") {
    shape[at::maybe_wrap_dim(arguments[1].toInt(), operand(0).dim())] = operand(2).numel();
    return Tensors{meta(shape, type)};
  }
  if (name == "_cdist_forward") {
    shape.back() = operand(1).size(-2);
    return Tensors{meta(shape, type)};
  }
  if (name == "native_layer_norm" && type == at::kFloat && arguments[1].toIntList().size() == 1) {
    shape.back() = 1;
    return Tensors{meta_like(operand(0)), meta(shape, type), meta(shape, type)};
  }
  if (name == "native_layer_norm_backward") {
    const c10::List<bool> wanted = arguments.back().toBoolList();
    const auto if_wanted = [&](int result, int like) {
      return wanted[result] ? meta_like(operand(like)) : Tensor();
    };
    return Tensors{if_wanted(0, 1), if_wanted(1, 5), if_wanted(2, 6)};
  }
  return std::nullopt;
}

Tensor random_order(std::int64_t count) {
  static std::mt19937 random(std::random_device{}());
  std::vector<std::int64_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  return to_tensor(order);
}

void shuffle_atomic_writes(std::string_view name, Stack& stack) {
  const auto reorder = [&](int argument, std::int64_t dimension, const Tensor& order) {
    stack[argument] = stack[argument].toTensor().index_select(dimension, order);
  };
  if (name.starts_with("index_add") || name.starts_with("index_copy")) {
    const Tensor order = random_order(stack[2].toTensor().numel());
    reorder(2, 0, order);
    reorder(3, stack[1].toInt(), order);
  } else if (name.starts_with("scatter_add") || name.starts_with("scatter_reduce")) {
    const Tensor order = random_order(stack[2].toTensor().size(stack[1].toInt()));
    for (const int argument : {2, 3}) reorder(argument, stack[1].toInt(), order);
  } else if (name == "put_") {
    const Tensor order = random_order(stack[1].toTensor().numel());
    for (const int argument : {1, 2}) stack[argument] = stack[argument].toTensor().take(order);
  }
}

bool is_misaligned(const Tensor& matrix) {
  constexpr std::int64_t kAlignment = 16;
  return std::max(matrix.stride(0), matrix.stride(1)) * matrix.element_size() % kAlignment != 0;
}

std::int64_t moved_bytes(const c10::OperatorHandle& op, const Stack& arguments, const Stack& results) {
  const std::string_view name = base_name(op);
  // These touch only the rows that they are given.
  if (name == "index_select" || name == "take") return 2 * touched_bytes(results.front().toTensor());
  if (name == "index_copy_") return 2 * touched_bytes(arguments[3].toTensor());
  if (name == "index_add_") return 3 * touched_bytes(arguments[3].toTensor());

  std::int64_t bytes = 0;
  const auto add = [&](const c10::IValue& value, int times) {
    map_tensors({value}, [&](const Tensor& tensor) {
      if (tensor.is_cuda()) bytes += times * touched_bytes(tensor);
      return tensor;
    });
  };
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const c10::Argument& argument = op.schema().arguments()[index];
    const bool written = argument.alias_info() != nullptr && argument.alias_info()->isWrite();
    const bool overwritten = argument.is_out() || name == "fill_" || name == "zero_";
    add(arguments[index], written && !overwritten ? 2 : 1);
  }
  for (const c10::IValue& result : results) add(result, op.schema().is_mutable() ? 0 : 1);
  return bytes;
}

}  // namespace

Stack map_tensors(const Stack& stack, const std::function<Tensor(const Tensor&)>& change) {
  const auto changed = [&](const Tensor& tensor) { return tensor.defined() ? change(tensor) : tensor; };
  Stack mapped;
  mapped.reserve(stack.size());
  for (const c10::IValue& value : stack) {
    if (value.isTensor()) {
      mapped.emplace_back(changed(value.toTensor()));
    } else if (value.isTensorList()) {
      c10::List<Tensor> list;
      for (const Tensor& tensor : value.toTensorVector()) list.push_back(changed(tensor));
      mapped.emplace_back(list);
    } else if (value.isOptionalTensorList()) {
      c10::List<std::optional<Tensor>> list;
      for (const std::optional<Tensor>& tensor : value.toOptionalTensorVector())
        list.push_back(tensor ? std::optional(changed(*tensor)) : tensor);
      mapped.emplace_back(list);
    } else {
      mapped.push_back(value);
    }
  }
  return mapped;
}

std::optional<Tensors> result_shapes(const c10::OperatorHandle& op, const Stack& arguments) {
  if (std::optional<Tensors> shapes = shapes_by_rule(op, arguments)) return shapes;
  if (op.hasKernelForDispatchKey(c10::DispatchKey::Meta)) {
    Stack stack = map_tensors(arguments, [](const Tensor& tensor) -> Tensor {
      if (tensor.is_cpu()) return tensor;
      return at::detail::empty_strided_meta(tensor.sizes(), tensor.strides(), tensor.scalar_type());
    });
    op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::Meta), &stack);
    return tensors_in(stack);
  }
  if (op.hasTag(at::Tag::pointwise) && op.schema().returns().size() == 1)
    return Tensors{pointwise_result(op, arguments)};
  return std::nullopt;
}

void compute_on_host(const c10::OperatorHandle& op, Stack& stack) {
  const std::string_view name = base_name(op);
  shuffle_atomic_writes(name, stack);
  if (is_product(name) && !op.schema().is_mutable() && stack[0].toTensor().scalar_type() == at::kBFloat16) {
    stack = map_tensors(stack, [](const Tensor& operand) {
      TORCH_CHECK(operand.scalar_type() == at::kBFloat16, "a product's operands differ in type");
      return operand.to(at::kFloat);
    });
    if (is_widening_product(op)) {
      stack = {stack[0].toTensor().mm(stack[1].toTensor())};
    } else {
      op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), &stack);
      stack = {stack[0].toTensor().to(at::kBFloat16)};
    }
    return;
  }
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), &stack);
}

void account_for(const c10::OperatorHandle& op, const Stack& arguments, const Stack& results) {
  const std::string_view name = base_name(op);
  count_launch(std::string(name), moved_bytes(op, arguments, results));
  if (name == "mm" || name == "addmm") {
    const int first = name == "mm" ? 0 : 1;
    const Tensors matrices{arguments[first].toTensor(), arguments[first + 1].toTensor(),
                           results[0].toTensor()};
    if (matrices[0].scalar_type() == at::kBFloat16 && std::ranges::any_of(matrices, is_misaligned))
      count_misaligned_product();
  } else if (name == "_cdist_backward") {
    // CUDA's kernel writes every pair's term, and sums them afterwards.
    const Tensor points = arguments[1].toTensor();
    device_allocator()->allocate(points.nbytes() * arguments[2].toTensor().size(-2));
  }
}

}  // namespace kgtrain::simulated
