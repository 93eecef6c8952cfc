#pragma once

#include <map>

#include "kernels/cpu/matmul/int8_matrix.h"
#include "kernels/cpu/matmul/packed_operand.h"
#include "kernels/tensor.h"

namespace kgtrain {

// Copies of a model's matrices in the layout that the CPU's matmul reads, for inference. Each is made at its
// first use and found again by its address, as in autocast's cache, so the originals must neither move nor
// change.
class PackedWeights {
 public:
  enum class Precision { kOwn, kInt8 };

  explicit PackedWeights(Precision precision) : precision_(precision) {}

  // While one lives, linear layers and logits take their products from `weights`, unless that is null.
  class Scope {
   public:
    explicit Scope(PackedWeights* weights);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    PackedWeights* outer_;
  };
  // Those of the innermost scope, or null.
  static PackedWeights* in_scope();

  // x [tokens, inputs] * weight [outputs, inputs]^T + bias [outputs], which may be undefined, in `type`,
  // which is that of `x` or fp32.
  Tensor multiply(const Tensor& x, const Tensor& weight, const Tensor& bias, at::ScalarType type);

 private:
  Precision precision_;
  std::map<const void*, cpu::PackedOperand> packed_;
  std::map<const void*, cpu::Int8Matrix> quantised_;
};

}  // namespace kgtrain
