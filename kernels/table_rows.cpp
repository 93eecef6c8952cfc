#include "kernels/table_rows.h"

#include "kernels/cpu/table_rows.h"
#include "kernels/dispatch.h"
#include "kernels/translation.h"

namespace kgtrain {
namespace {

Tensor lengths(const Tensor& rows) { return row_norms(rows, Norm::kL2).clamp_min_(kLeastLength); }

cpu::Matrix<float> dense(const Tensor& rows) {
  return {elements<float>(rows).data(), rows.size(0), rows.size(1), rows.size(1)};
}

}  // namespace

Tensor unit_rows(const Tensor& rows) {
  if (!use_tuned_kernels(rows)) return rows.div(lengths(rows));
  Tensor unit = empty_as(rows);
  cpu::unit_rows(dense(unit), dense(rows));
  return unit;
}

void back_through_unit_rows(const Tensor& gradient, const Tensor& rows) {
  if (use_tuned_kernels(rows)) return cpu::back_through_unit_rows(dense(gradient), dense(rows));
  const Tensor length = lengths(rows);
  const Tensor unit = rows.div(length);
  gradient.addcmul_(unit, gradient.mul(unit).sum(-1, /*keepdim=*/true), -1).div_(length);
}

void add_to_rows(const Tensor& table, const Tensor& rows, const Tensor& values) {
  if (use_tuned_kernels(table) && table.scalar_type() == at::kFloat) {
    cpu::add_to_rows(dense(table), elements<std::int64_t>(rows).data(), dense(values));
  } else {
    table.index_add_(0, rows, values);
  }
}

void update_rows(const RowUpdate& update, const Tensor& scale, double learning_rate) {
  const auto& [table, squares, rows, gradient] = update;
  if (use_tuned_kernels(table)) {
    if (scale.item<float>() == 0) return;
    return cpu::update_rows(dense(table), squares.defined() ? elements<float>(squares).data() : nullptr,
                            elements<std::int64_t>(rows).data(), dense(gradient), scale.item<float>(),
                            static_cast<float>(learning_rate));
  }
  gradient.nan_to_num_().mul_(scale);
  if (squares.defined()) {
    squares.index_add_(0, rows, gradient.square().sum(1));
    gradient.div_(squares.index_select(0, rows).sqrt_().add_(kAdagradEpsilon).unsqueeze(1));
  }
  table.index_add_(0, rows, gradient, -learning_rate);
}

}  // namespace kgtrain
