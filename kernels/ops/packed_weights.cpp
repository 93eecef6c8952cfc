#include "kernels/ops/packed_weights.h"

#include <utility>

#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"

namespace kgtrain {
namespace {

thread_local PackedWeights* scoped_weights = nullptr;

}  // namespace

PackedWeights::Scope::Scope(PackedWeights* weights) : outer_(std::exchange(scoped_weights, weights)) {}

PackedWeights::Scope::~Scope() { scoped_weights = outer_; }

PackedWeights* PackedWeights::in_scope() { return scoped_weights; }

Tensor PackedWeights::multiply(const Tensor& x, const Tensor& weight, const Tensor& bias,
                               at::ScalarType type) {
  if (precision_ == Precision::kOwn) {
    cpu::PackedOperand* kept = &packed_[weight.data_ptr()];
    if (type == x.scalar_type()) return matmul(x, weight.t(), bias, kept);
    const Tensor sums = matmul_to_fp32(x, weight.t(), kept);
    return bias.defined() ? sums.add_(bias) : sums;
  }
  TORCH_CHECK(x.is_cpu() && x.size(1) == weight.size(1), "cannot multiply ", x.sizes(), " by ",
              weight.sizes(), " in int8");
  Tensor out = empty_tensor({x.size(0), weight.size(0)}, type);
  const cpu::Int8Matrix& matrix = quantised_.try_emplace(weight.data_ptr(), rows_of(weight)).first->second;
  matrix.multiply(rows_of(out), rows_of(x.contiguous()), rows_of(bias));
  return out;
}

}  // namespace kgtrain
