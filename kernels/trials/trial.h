#pragma once

#include <functional>

#include "kernels/block.h"
#include "kernels/ops/dropout.h"

namespace kgtrain {

// Seeded operands for one run of an operator, and all that the run produced. Every value is exact in bf16,
// so that runs in different types start from the same numbers.
class Trial {
 public:
  explicit Trial(const at::TensorOptions& options) : options_(options) {}

  at::Device device() const { return options_.device(); }

  // In fp32.
  Tensor random(const Shape& shape, double deviation = 1);
  // Whole numbers below `bound`.
  Tensor indices(const Shape& shape, std::int64_t bound);
  // Their gradients are results.
  Tensor input(const Shape& shape);
  Tensor fp32_input(const Shape& shape);
  Weight weight(const Shape& shape, double deviation = 1);
  Weight vocabulary(const Shape& shape, double deviation);

  // Examples of these lengths, each with a key for dropout.
  Packing rows(const std::vector<std::int64_t>& lengths) const;
  static DropoutMask dropout_on(const Packing& rows) { return Dropout("trial", 0.1).on(rows); }

  const Tensor& keep(const Tensor& result) { return results_.emplace_back(result); }
  // Keeps `output`, and returns a loss that depends on every element of it.
  Tensor probe(const Tensor& output);

  Tensors results() const;

 private:
  Tensor random_on_host(const Shape& shape, double deviation);
  void fill(Block& block, double deviation);

  at::TensorOptions options_;
  int draws_ = 0;
  Blocks blocks_;
  Tensors inputs_;
  Tensors results_;
};

// Runs `work` as training would on this device and in this type, and again by the plain definitions in fp32
// on the host. Returns the largest difference in any result, relative to that result's largest value.
double error_of(const std::function<void(Trial&)>& work, const at::TensorOptions& options);

}  // namespace kgtrain
