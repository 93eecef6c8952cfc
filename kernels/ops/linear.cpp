#include "kernels/ops/linear.h"

#include "kernels/autograd.h"
#include "kernels/cpu/residual.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

void add_column_sums(const Tensor& totals, const Tensor& rows) {
  if (use_tuned_kernels()) {
    (rows.is_cuda() ? cuda::add_column_sums : cpu::add_column_sums)(array_of<float>(totals), rows_of(rows));
  } else {
    totals.add_(rows.sum(0, false, at::kFloat));
  }
}

}  // namespace

Tensor Linear::operator()(const Tensor& x) const {
  const Tensor output = matmul(x, weight.value().t(), bias.value());
  return with_backward({x}, output, [layer = *this, x](const Tensor& gradient) {
    if (layer.weight.trainable()) add_matmul(layer.weight.gradient(), gradient.t(), x);
    if (layer.bias.trainable()) add_column_sums(layer.bias.gradient(), gradient);
    return Tensors{x.requires_grad() ? matmul(gradient, layer.weight.value()) : Tensor()};
  });
}

Tensor look_up(const Weight& table, const Tensor& ids) {
  Tensor rows = table.value().index_select(0, ids);
  if (!table.trainable()) return rows;
  return with_backward({}, rows, [table, ids](const Tensor& gradient) {
    add_to_rows(table.gradient(), ids, gradient);
    return Tensors{};
  });
}

}  // namespace kgtrain
