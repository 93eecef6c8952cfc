#include "kernels/ops/int8_weights.h"

#include <utility>

#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

thread_local Int8Weights* scoped_weights = nullptr;

}  // namespace

Int8Weights::Scope::Scope(Int8Weights* weights) : outer_(std::exchange(scoped_weights, weights)) {}

Int8Weights::Scope::~Scope() { scoped_weights = outer_; }

Int8Weights* Int8Weights::in_scope() { return scoped_weights; }

Tensor Int8Weights::multiply(const Tensor& x, const Tensor& weight, const Tensor& bias, at::ScalarType type) {
  TORCH_CHECK(x.is_cpu() && x.size(1) == weight.size(1), "cannot multiply ", x.sizes(), " by ",
              weight.sizes(), " in int8");
  Tensor out = empty_tensor({x.size(0), weight.size(0)}, type);
  const cpu::Int8Matrix& matrix = matrices_.try_emplace(weight.data_ptr(), rows_of(weight)).first->second;
  matrix.multiply(rows_of(out), rows_of(x.contiguous()), rows_of(bias));
  return out;
}

}  // namespace kgtrain
