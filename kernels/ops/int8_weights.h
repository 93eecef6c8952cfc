#pragma once

#include <map>

#include "kernels/cpu/matmul/int8_matrix.h"
#include "kernels/tensor.h"

namespace kgtrain {

// 8-bit copies of a model's matrices, for inference on the CPU. Each is made at its first use and found again
// by its address, as in autocast's cache, so the originals must neither move nor change.
class Int8Weights {
 public:
  // While one lives, linear layers and logits take their products from `weights`, unless that is null.
  class Scope {
   public:
    explicit Scope(Int8Weights* weights);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Int8Weights* outer_;
  };
  // Those of the innermost scope, or null.
  static Int8Weights* in_scope();

  // x [tokens, inputs] * weight [outputs, inputs]^T + bias [outputs], which may be undefined, in `type`.
  Tensor multiply(const Tensor& x, const Tensor& weight, const Tensor& bias, at::ScalarType type);

 private:
  std::map<const void*, cpu::Int8Matrix> matrices_;
};

}  // namespace kgtrain
