#include "kernels/optim/table_rows.h"

#include "kernels/autograd.h"
#include "kernels/cpu/table_rows.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/embedding/translation.h"

namespace kgtrain {
namespace {

Tensor lengths(const Tensor& rows) { return row_norms(rows, Norm::kL2).clamp_min_(kMinNorm); }

cpu::Matrix<float> dense(const Tensor& rows) {
  return {elements<float>(rows).data(), rows.size(0), rows.size(1), rows.size(1)};
}

void add_to_rows_on_cuda(const Tensor& table, const Tensor& rows, const Tensor& values) {
  TORCH_CHECK(table.is_contiguous() && values.sizes() == at::IntArrayRef({rows.numel(), table.size(1)}),
              "cannot add ", values.sizes(), " to ", rows.numel(), " rows of ", table.sizes());
  const auto [ascending, sources] = rows.sort(std::optional(/*stable=*/true), /*dim=*/0);
  cuda::add_to_rows(rows_of(table),
                    {ascending.data_ptr<std::int64_t>(), sources.data_ptr<std::int64_t>(), rows_of(values)});
}

Tensor row_sums(const Tensor& values, const Tensor& rows, std::int64_t count) {
  Tensor table = zero_tensor({count, values.size(1)}, values.options());
  add_to_rows(table, rows, values);
  return table;
}

}  // namespace

Tensor unit_rows(const Tensor& rows) {
  if (!use_tuned_kernels()) return rows.div(lengths(rows));
  Tensor unit = empty_as(rows);
  if (rows.is_cuda()) {
    cuda::unit_rows(rows_of(unit), rows_of(rows));
  } else {
    cpu::unit_rows(dense(unit), dense(rows));
  }
  return unit;
}

void unit_rows_backward(const Tensor& gradient, const Tensor& rows) {
  if (use_cuda_kernels(rows)) return cuda::unit_rows_backward(rows_of(gradient), rows_of(rows));
  if (use_cpu_kernels(rows)) return cpu::unit_rows_backward(dense(gradient), dense(rows));
  const Tensor length = lengths(rows);
  const Tensor unit = rows.div(length);
  gradient.addcmul_(unit, gradient.mul(unit).sum(-1, /*keepdim=*/true), -1).div_(length);
}

void add_to_rows(const Tensor& table, const Tensor& rows, const Tensor& values) {
  if (table.is_cuda()) {
    add_to_rows_on_cuda(table, rows, values.contiguous());
  } else if (use_tuned_kernels()) {
    cpu::add_to_rows(dense(table), elements<std::int64_t>(rows).data(),
                     dense(values.to(at::kFloat).contiguous()));
  } else {
    table.index_add_(0, rows, values.to(at::kFloat));
  }
}

Tensor gather_rows(const Tensor& table, const Tensor& rows) {
  const Tensor flat = rows.flatten();
  const auto backward = [flat, count = table.size(0)](const Tensor& gradient) {
    return Tensors{row_sums(gradient, flat, count)};
  };
  return with_backward({table}, table.detach().index_select(0, flat), backward).unflatten(0, rows.sizes());
}

Tensor sum_into_rows(const Tensor& values, const Tensor& rows, std::int64_t count) {
  return with_backward({values}, row_sums(values.detach(), rows, count),
                       [rows](const Tensor& gradient) { return Tensors{gradient.index_select(0, rows)}; });
}

void copy_rows(const Tensor& table, const Tensor& from, const Tensor& to) {
  if (use_cuda_kernels(table)) {
    cuda::copy_rows(rows_of(table), array_of<std::int64_t>(from), array_of<std::int64_t>(to));
  } else {
    table.index_copy_(0, to, table.index_select(0, from));
  }
}

void update_rows(const RowUpdate& update, const Tensor& scale, double learning_rate) {
  const auto& [table, squares, rows, gradient] = update;
  if (use_cuda_kernels(table)) {
    return cuda::update_rows({.table = rows_of(table),
                              .squares = array_of<float>(squares),
                              .rows = array_of<std::int64_t>(rows).data(),
                              .gradient = rows_of(gradient),
                              .scale = scale.data_ptr<float>(),
                              .learning_rate = static_cast<float>(learning_rate)});
  }
  if (use_cpu_kernels(table)) {
    if (scale.item<float>() == 0) return;
    return cpu::update_rows(
        dense(table), squares.defined() ? elements<float>(squares).data() : nullptr,
        elements<std::int64_t>(rows).data(), dense(gradient),
        {.gradient_scale = scale.item<float>(), .learning_rate = static_cast<float>(learning_rate)});
  }
  gradient.nan_to_num_().mul_(scale);
  if (squares.defined()) {
    squares.index_add_(0, rows, gradient.square().sum(1));
    gradient.div_(squares.index_select(0, rows).sqrt_().add_(kAdagradEpsilon).unsqueeze(1));
  }
  table.index_add_(0, rows, gradient, -learning_rate);
}

}  // namespace kgtrain
