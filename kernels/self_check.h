#pragma once

#include <string>
#include <vector>

#include "kernels/tensor.h"

namespace kgtrain {

inline double kernel_tolerance(at::ScalarType type) { return type == at::kFloat ? 1e-5 : 2e-2; }

struct KernelCheck {
  std::string name;
  double error = 0;  // The largest relative error among the outputs and gradients.
  double tolerance = 0;

  bool passed() const { return error <= tolerance; }
};

// Runs each operator as training would on this device and type, forward and backward, against its plain
// definition in fp32 on the host.
std::vector<KernelCheck> check_kernels(const at::TensorOptions& options);
// Throws at the first that fails, among all that a job on this GPU and in this type can use.
void require_correct_kernels(const at::TensorOptions& options);

}  // namespace kgtrain
