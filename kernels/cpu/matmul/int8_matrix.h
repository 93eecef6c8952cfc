#pragma once

#include <memory>
#include <vector>

#include "kernels/cpu/matmul/int8_panel.h"
#include "kernels/rows.h"

namespace kgtrain::cpu {

// A linear layer's weight in 8 bits, with a scale for each output, packed once.
class Int8Matrix {
 public:
  // Of [outputs, inputs].
  explicit Int8Matrix(const Rows& weight);

  // out [tokens, outputs] = x [tokens, inputs] * weight^T + bias [1, outputs], which may be absent. Each
  // token is quantised by itself and summed in integers, so its result does not depend on the others.
  void multiply(const Rows& out, const Rows& x, const Rows& bias) const;

 private:
  Index inputs_;  // With padding.
  std::vector<std::unique_ptr<Int8Panel>> panels_;
  std::vector<float> scales_;
  std::vector<std::int32_t> level_sums_;  // Of each output's weights.
};

}  // namespace kgtrain::cpu
