#include "kernels/ops/dropout.h"

#include "kernels/cpu/activation.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {

DropoutRule DropoutMask::rule() const {
  if (!*this) return {};
  return {row_keys.data_ptr<std::int32_t>(), site, static_cast<std::uint32_t>(rate * 0x1p32),
          static_cast<float>(1 / (1 - rate))};
}

Tensor DropoutMask::factors(std::int64_t groups, std::int64_t columns) const {
  const std::int64_t rows = row_keys.size(0);
  Tensor result = empty_tensor({rows, groups, columns}, row_keys.options().dtype(at::kFloat));
  const auto fill = result.is_cuda() ? cuda::fill_dropout_factors : cpu::fill_dropout_factors;
  fill(rows_of(result.flatten(0, 1)), groups, rule());
  return result;
}

Tensor DropoutMask::apply_plainly(const Tensor& values) const {
  return *this ? values.mul(factors(1, values.size(1)).squeeze(1)) : values;
}

Dropout::Dropout(std::string_view name, double rate)
    : site_(static_cast<std::uint32_t>(RandomKey(0).with(name).bits(0))), rate_(rate) {}

}  // namespace kgtrain
