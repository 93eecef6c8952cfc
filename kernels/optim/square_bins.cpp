#include "kernels/optim/square_bins.h"

#include <cmath>

#include "kernels/cpu/adamw.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kExponents = 256;
constexpr int kMantissaBits = 23;
constexpr int kExponentBias = 127;
constexpr std::int64_t kLeadingOne = std::int64_t{1} << kMantissaBits;

// On a GPU, the order of sum() depends on the number of rows. That of adding halves does not.
Tensor squares_by_row(const Tensor& table) {
  if (table.is_cpu()) {
    Tensor sums = empty_fp32({table.size(0)}, table);
    cpu::sum_squares_by_row(sums.data_ptr<float>(), rows_of(table));
    return sums;
  }
  const Tensor sums = table.square();
  for (std::int64_t width = table.size(1); width > 1; width -= width / 2)
    sums.narrow(1, 0, width / 2).add_(sums.narrow(1, width - width / 2, width / 2));
  return sums.select(1, 0).contiguous();
}

}  // namespace

Tensor square_bins(at::TensorList tables) {
  Tensor bins = tables.front().new_zeros({kExponents}, at::kLong);
  for (const Tensor& table : tables) {
    if (table.numel() == 0) continue;
    const Tensor bits = squares_by_row(table).view(at::kInt).to(at::kLong);
    bins.index_add_(0, bits.bitwise_right_shift(kMantissaBits).bitwise_and_(kExponents - 1),
                    bits.bitwise_and(kLeadingOne - 1).add_(kLeadingOne));
  }
  return bins;
}

Tensor total_of_bins(const Tensor& bins) {
  std::vector<double> units(kExponents);  // Those of zero and the subnormals count as nothing.
  for (int exponent = 1; exponent < kExponents; ++exponent)
    units[exponent] = std::ldexp(1.0, exponent - kExponentBias - kMantissaBits);
  units.back() = 1e200;
  return bins.to(at::kDouble).mul(to_tensor(units, bins.device())).sum();
}

}  // namespace kgtrain
