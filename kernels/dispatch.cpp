#include "kernels/dispatch.h"

#include <string>
#include <utility>

#include "base/environment.h"
#include "base/error.h"

namespace kgtrain {
namespace {

bool& plain() {
  static bool chosen = [] {
    const std::string name = environment_value("KGTRAIN_OPERATORS", "tuned");
    if (name != "tuned" && name != "plain") {
      throw InputError({.cause = "KGTRAIN_OPERATORS is '" + name + "'", .remedy = "use tuned or plain"});
    }
    return name == "plain";
  }();
  return chosen;
}

}  // namespace

bool use_tuned_kernels() { return !plain(); }

PlainOperators::PlainOperators() : was_plain_(std::exchange(plain(), true)) {}
PlainOperators::~PlainOperators() { plain() = was_plain_; }

Rows rows_of(const Tensor& tensor) {
  if (!tensor.defined()) return {};
  const bool bf16 = tensor.scalar_type() == at::kBFloat16;
  TORCH_CHECK((bf16 || tensor.scalar_type() == at::kFloat) && tensor.dim() <= 2 &&
                  (tensor.stride(-1) == 1 || tensor.size(-1) == 1 || tensor.numel() == 0),
              "a tuned kernel takes dense rows of fp32 or bf16");
  return {tensor.data_ptr(), tensor.dim() == 2 ? tensor.size(0) : 1, tensor.size(-1), tensor.stride(0), bf16};
}

}  // namespace kgtrain
