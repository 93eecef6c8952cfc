#include "tests/simulated_gpu/operators.h"

#include <ATen/core/LegacyTypeDispatch.h>
#include <torch/library.h>

#include "tests/simulated_gpu/cuda_api.h"
#include "tests/simulated_gpu/cuda_behaviour.h"
#include "tests/simulated_gpu/memory.h"
#include "tests/simulated_gpu/storage.h"
#include "tests/simulated_gpu/stream.h"

namespace kgtrain::simulated {
namespace {

using c10::Stack;

bool is_written(const c10::Argument& argument) {
  return argument.alias_info() != nullptr && argument.alias_info()->isWrite();
}

// One call of an operator on device tensors.
class Call {
 public:
  Call(const c10::OperatorHandle& op, Stack arguments) : op_(op), arguments_(std::move(arguments)) {
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
      const c10::Argument& argument = op.schema().arguments()[index];
      map_tensors({arguments_[index]}, [&](const Tensor& operand) { return checked(operand, argument); });
      if (is_written(argument) && arguments_[index].isTensor()) written_.push_back(index);
    }
  }

  Stack run() {
    const Stack results = start();
    account_for(op_, arguments_, results);
    return results;
  }

 private:
  Tensor checked(const Tensor& operand, const c10::Argument& argument) {
    const bool as_number = operand.is_cpu() && operand.dim() == 0 && !is_written(argument) &&
                           (op_.hasTag(at::Tag::pointwise) || argument.name() == "value");
    if (as_number) return operand;
    TORCH_CHECK(operand.is_cuda() && operand.device() == device_.value_or(operand.device()),
                "simulated GPU: expected all tensors to be on the same device, but ", op_.schema().name(),
                " got `", argument.name(), "` on ", operand.device());
    device_ = operand.device();
    return operand;
  }

  at::Device device() const { return device_.value_or(at::Device(at::kCUDA, c10::cuda::current_device())); }

  // Whether the host needs the values, to return a number or to size a result.
  bool reads_values() const {
    const auto is_number = [](const c10::Argument& result) {
      return result.type()->kind() != c10::TypeKind::TensorType &&
             result.type()->kind() != c10::TypeKind::ListType;
    };
    return op_.hasTag(at::Tag::dynamic_output_shape) ||
           std::ranges::any_of(op_.schema().returns(), is_number);
  }

  bool is_in_place() const {
    return op_.schema().is_mutable() &&
           std::ranges::none_of(op_.schema().arguments(), &c10::Argument::is_out) &&
           std::ranges::all_of(op_.schema().returns(), is_written);
  }

  Stack host_arguments() const {
    return map_tensors(arguments_, [](const Tensor& operand) {
      if (operand.is_cuda()) return host_alias(operand);
      // A kernel takes a number's value at its launch. A wrapped one has no other owner, and its own type
      // rules.
      return operand.unsafeGetTensorImpl()->is_wrapped_number() ? operand : operand.clone();
    });
  }

  // The device tensor for a result with the shape of `like`.
  Tensor place_for(std::size_t result, const Tensor& like) const {
    if (!is_written(op_.schema().returns()[result]))
      return like.defined() ? allocate_like(like, device()) : like;
    return resize_storage(arguments_[written_[result]].toTensor(), like.sizes(), {});
  }

  Stack start() {
    if (reads_values()) {
      synchronize(op_.schema().name());
      return run_at_once();
    }
    if (is_in_place() || op_.schema().returns().empty()) return queue({});
    if (const std::optional<Tensors> shapes = result_shapes(op_, arguments_)) return queue(*shapes);
    TORCH_CHECK(!is_dry_run(), "simulated GPU: a dry run needs a shape rule for ", op_.operator_name());
    finish_queued_work();
    return run_at_once();
  }

  Stack queue(const Tensors& shapes) {
    Stack results;
    Tensors copy_to;  // Undefined where the kernel writes the result itself.
    for (std::size_t index = 0; index < op_.schema().returns().size(); ++index) {
      const Tensor result =
          shapes.empty() ? arguments_[written_[index]].toTensor() : place_for(index, shapes[index]);
      const bool fresh = result.defined() && !is_written(op_.schema().returns()[index]);
      results.emplace_back(result);
      copy_to.push_back(fresh ? host_alias(result) : Tensor());
    }
    enqueue([op = op_, stack = host_arguments(), copy_to]() mutable {
      compute_on_host(op, stack);
      for (std::size_t index = 0; index < copy_to.size(); ++index) {
        if (!copy_to[index].defined()) continue;
        const Tensor& computed = stack[index].toTensor();
        TORCH_CHECK(computed.sizes() == copy_to[index].sizes() && computed.dtype() == copy_to[index].dtype(),
                    "the shape rule for ", op.operator_name(), " is wrong");
        copy_to[index].copy_(computed);
      }
    });
    return results;
  }

  // The stream is idle.
  Stack run_at_once() {
    Stack stack = host_arguments();
    for (const std::size_t index : written_) {
      // An alias cannot grow.
      if (const Tensor out = stack[index].toTensor(); out.numel() == 0)
        stack[index] = out.new_empty(out.sizes());
    }
    compute_on_host(op_, stack);
    for (std::size_t index = 0; index < stack.size(); ++index) {
      stack[index] = map_tensors({stack[index]}, [&](const Tensor& computed) {
                       Tensor result = place_for(index, computed);
                       finish_queued_work();  // Growing a tensor poisons it.
                       host_alias(result).copy_(computed);
                       return result;
                     }).front();
    }
    return stack;
  }

  const c10::OperatorHandle& op_;
  Stack arguments_;
  std::vector<std::size_t> written_;  // The arguments that results alias, in the results' order.
  std::optional<at::Device> device_;
};

void run_kernel(const c10::OperatorHandle& op, Stack* stack) {
  const at::AutoDispatchBelowADInplaceOrView unrecorded;
  for (c10::IValue& result : Call(op, torch::jit::pop(*stack, op.schema().arguments().size())).run())
    stack->push_back(std::move(result));
}

// A view changes only sizes and strides, which the CPU's kernel can do for any device.
void run_view(const c10::OperatorHandle& op, Stack* stack) {
  op.callBoxedForDispatchKey(c10::DispatchKey::CPU, *stack);
}

bool is_view(const c10::FunctionSchema& schema) {
  const bool returns_alias = !schema.returns().empty() && schema.returns().front().alias_info() != nullptr;
  return (returns_alias && !schema.is_mutable()) || schema.name() == "aten::set_" ||
         schema.name() == "aten::is_set_to";
}

}  // namespace

void register_operators() {
  static torch::Library* library = nullptr;  // Never destroyed, which would take the kernels away.
  if (library != nullptr) return;
  library = new torch::Library(torch::Library::IMPL, "aten", c10::DispatchKey::CUDA, __FILE__, __LINE__);
  library->impl("empty.memory_format", empty);
  library->impl("empty_strided", empty_strided);
  library->impl("resize_", resize_storage);
  library->impl("copy_", copy);
  library->impl("mm.dtype", torch::CppFunction::makeFromBoxedFunction<&run_kernel>());
  // One by one, because a fallback for the whole library would lose to composite kernels, which CUDA does not
  // use.
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name : dispatcher.getAllOpNames()) {
    const std::optional<c10::OperatorHandle> op = dispatcher.findSchema(name);
    if (!op || !name.name.starts_with("aten::") || !op->hasKernelForDispatchKey(c10::DispatchKey::CPU) ||
        op->hasKernelForDispatchKey(c10::DispatchKey::CUDA))
      continue;
    library->impl(c10::toString(name).c_str(),
                  is_view(op->schema()) ? torch::CppFunction::makeFromBoxedFunction<&run_view>()
                                        : torch::CppFunction::makeFromBoxedFunction<&run_kernel>());
  }
}

}  // namespace kgtrain::simulated
