#include "kernels/self_check.h"

#include <fmt/format.h>

#include "base/error.h"
#include "kernels/dispatch.h"
#include "kernels/trials/operator_trials.h"

namespace kgtrain {
namespace {

KernelCheck check(const OperatorTrial& trial, const at::TensorOptions& options) {
  return {trial.name, error_of(trial.run, options), kernel_tolerance(options.dtype().toScalarType())};
}

void require_correct(const OperatorTrial& trial, const at::TensorOptions& options) {
  const KernelCheck result = check(trial, options);
  if (result.passed()) return;
  throw Error({.cause = fmt::format("the GPU's result for '{}' in {} differs from its plain definition's by "
                                    "{:.1e}, where {:.0e} is allowed",
                                    result.name, options.dtype() == at::kFloat ? "fp32" : "bf16",
                                    result.error, result.tolerance),
               .remedy = use_tuned_kernels()
                             ? "set KGTRAIN_OPERATORS=plain to do without the tuned kernels, and report "
                               "`kgtrain doctor`'s output"
                             : "KGTRAIN_OPERATORS=plain is set already, so try another GPU, or device: cpu"});
}

}  // namespace

std::vector<KernelCheck> check_kernels(const at::TensorOptions& options) {
  std::vector<KernelCheck> checks;
  for (const OperatorTrial& trial : operator_trials()) checks.push_back(check(trial, options));
  return checks;
}

void require_correct_kernels(const at::TensorOptions& options) {
  for (const OperatorTrial& trial : operator_trials()) {
    require_correct(trial, options);
    if (trial.in_both_types && options.dtype() != at::kFloat)
      require_correct(trial, options.dtype(at::kFloat));
  }
}

}  // namespace kgtrain
