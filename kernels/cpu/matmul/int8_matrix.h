#pragma once

#include <memory>

#include "kernels/rows.h"

namespace kgtrain::cpu {

// A linear layer's weight in 8 bits, with a scale for each output, packed once for oneDNN.
class Int8Matrix {
 public:
  // Of [outputs, inputs].
  explicit Int8Matrix(const Rows& weight);
  ~Int8Matrix();

  // out [tokens, outputs] = x [tokens, inputs] * weight^T + bias [1, outputs], which may be absent. Each
  // token is quantised by itself and summed in integers, so its result does not depend on the others.
  void multiply(const Rows& out, const Rows& x, const Rows& bias) const;

 private:
  struct Packed;
  std::unique_ptr<Packed> packed_;
};

}  // namespace kgtrain::cpu
