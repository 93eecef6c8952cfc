#include "kernels/ops/linear.h"

#include "kernels/autograd.h"
#include "kernels/cpu/residual.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"
#include "kernels/ops/packed_weights.h"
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

// Calls visit(B, its columns of `outputs`, its columns of `reduced`) for each projection.
template <class Visit>
void for_each_projection(const Adapter& adapter, const Tensor& outputs, const Tensor& reduced,
                         const Visit& visit) {
  const Tensors parts = reduced.detach().chunk(std::ssize(adapter.ups), 1);
  std::int64_t first = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::int64_t count = adapter.ups[i].value().size(0);
    visit(adapter.ups[i], outputs.detach().narrow(1, first, count), parts[i]);
    first += count;
  }
}

// Returns the scaled x A^T, which backward needs.
Tensor add_adaptation(const Adapter& adapter, const Tensor& output, const Tensor& x) {
  Tensor reduced = matmul(x, adapter.down.value().t()).mul_(adapter.scale);
  for_each_projection(adapter, output, reduced,
                      [](const Weight& up, const Tensor& columns, const Tensor& part) {
                        add_matmul(columns, part, up.value().t());
                      });
  return reduced;
}

// Adds to the gradients of A and B, and returns that of x A^T.
Tensor differentiate_adapter(const Adapter& adapter, const Tensor& gradient, const Tensor& x,
                             const Tensor& reduced) {
  Tensors parts;
  for_each_projection(adapter, gradient, reduced,
                      [&](const Weight& up, const Tensor& columns, const Tensor& part) {
                        up.add_product_to_gradient(columns.t(), part);
                        parts.push_back(matmul(columns, up.value()));
                      });
  Tensor reduced_gradient = (parts.size() == 1 ? parts.front() : concatenate(parts, 1)).mul_(adapter.scale);
  adapter.down.add_product_to_gradient(reduced_gradient.t(), x);
  return reduced_gradient;
}

}  // namespace

Tensor Linear::operator()(const Tensor& x) const {
  PackedWeights* packed = PackedWeights::in_scope();
  Tensor output = packed != nullptr ? packed->multiply(x, weight.value(), bias.value(), x.scalar_type())
                                    : matmul(x, weight.value().t(), bias.value());
  const Tensor reduced = adapter.down ? add_adaptation(adapter, output, x) : Tensor();
  if (!recording_gradients()) return output;
  return with_backward({x}, output, [layer = *this, x, reduced](const Tensor& gradient) {
    if (layer.weight.trainable()) layer.weight.add_product_to_gradient(gradient.t(), x);
    if (layer.bias.trainable()) add_column_sums(layer.bias.gradient(), gradient);
    const Tensor x_gradient = x.requires_grad() ? matmul(gradient, layer.weight.value()) : Tensor();
    if (reduced.defined()) {
      const Tensor reduced_gradient = differentiate_adapter(layer.adapter, gradient, x, reduced);
      if (x_gradient.defined()) add_matmul(x_gradient, reduced_gradient, layer.adapter.down.value());
    }
    return Tensors{x_gradient};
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
