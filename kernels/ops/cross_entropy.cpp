#include "kernels/ops/cross_entropy.h"

#include <ATen/ops/_assert_async.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/searchsorted.h>

#include <functional>

#include "kernels/autograd.h"
#include "kernels/cpu/cross_entropy.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"

namespace kgtrain {
namespace {

struct LossAndGradient {
  Tensor loss;
  Tensor logits_gradient;  // Undefined unless gradients are recorded.
};

// In both, the columns of `logits` beyond `classes` are padding.
LossAndGradient score_plainly(Tensor logits, std::int64_t classes, const Tensor& labels,
                              const LossSettings& settings, at::ScalarType type) {
  logits.requires_grad_(recording_gradients());
  const Tensor real = classes < logits.size(1) ? logits.narrow(1, 0, classes) : logits;
  const Tensor loss = at::cross_entropy_loss(real, labels, {}, at::Reduction::Sum, -100, settings.smoothing)
                          .mul(settings.weight);
  if (!recording_gradients()) return {loss};
  loss.backward();
  return {loss.detach(), logits.grad().to(type)};
}

LossAndGradient score_tuned(Tensor logits, std::int64_t classes, const Tensor& labels,
                            const LossSettings& settings, at::ScalarType type) {
  const Tensor losses = logits.new_empty({logits.size(0)});
  Tensor gradient;
  if (recording_gradients()) gradient = type == at::kFloat ? logits : logits.new_empty(logits.sizes(), type);
  const auto score = logits.is_cuda() ? cuda::cross_entropy : cpu::cross_entropy;
  score(losses.data_ptr<float>(), rows_of(gradient), rows_of(logits.narrow(1, 0, classes)),
        array_of<std::int64_t>(labels).data(),
        {.smoothing = static_cast<float>(settings.smoothing), .weight = static_cast<float>(settings.weight)});
  return {losses.sum().mul(settings.weight), gradient};
}

struct OutputMatrix {
  Tensor values;  // On a GPU, rows of zeros follow the classes.
  // Adds the product of its arguments; empty unless the matrix is being trained.
  std::function<void(const Tensor&, const Tensor&)> add_to_gradient;
  std::int64_t classes;
};

Tensor score_in_pieces(const Tensor& hidden, const OutputMatrix& matrix, const Tensor& labels,
                       const LossSettings& settings) {
  const bool tuned = use_tuned_kernels();
  const std::int64_t pieces =
      tuned ? 1 + hidden.size(0) * matrix.classes / logits_together(hidden.device()) : 1;
  const Tensors hidden_pieces = hidden.detach().tensor_split(pieces);
  const Tensors label_pieces = labels.tensor_split(pieces);

  const Tensor total = zero_tensor({}, hidden.options().dtype(at::kFloat));
  Tensors hidden_gradients;
  for (std::int64_t piece = 0; piece < pieces; ++piece) {
    const Tensor& rows = hidden_pieces[piece];
    const auto [loss, gradient] =
        (tuned ? score_tuned : score_plainly)(matmul_to_fp32(rows, matrix.values.t()), matrix.classes,
                                              label_pieces[piece], settings, rows.scalar_type());
    total.add_(loss);
    if (!gradient.defined()) continue;
    hidden_gradients.push_back(matmul(gradient, matrix.values));
    if (matrix.add_to_gradient) matrix.add_to_gradient(gradient.t(), rows);
  }
  return with_backward({hidden}, total, [hidden_gradients](const Tensor& gradient) {
    // Checked on the device, so that the host does not wait.
    at::_assert_async(gradient.eq(1),
                      "cross_entropy's result was scaled; put the factor in LossSettings::weight");
    return Tensors{concatenate(hidden_gradients)};
  });
}

}  // namespace

Tensor cross_entropy(const Tensor& hidden, const Weight& output, const Tensor& labels,
                     const LossSettings& settings) {
  const bool training = recording_gradients() && output.trainable();
  if (!settings.classes.defined()) {
    const Weight weight = hidden.is_cuda() ? output.padded() : output;
    OutputMatrix matrix{.values = weight.value(), .classes = output.value().size(0)};
    if (training) matrix.add_to_gradient = std::bind_front(&Weight::add_product_to_gradient, weight);
    return score_in_pieces(hidden, matrix, labels, settings);
  }

  const std::int64_t classes = settings.classes.numel();
  Tensor values = output.value().index_select(0, settings.classes);
  if (values.is_cuda())
    values = concatenate({values, values.new_zeros({padded_vocabulary(classes) - classes, values.size(1)})});
  const Tensor gradient = training ? values.new_zeros(values.sizes(), at::kFloat) : Tensor();
  OutputMatrix matrix{.values = values, .classes = classes};
  if (training) matrix.add_to_gradient = std::bind_front(add_matmul, gradient);
  Tensor loss = score_in_pieces(hidden, matrix, at::searchsorted(settings.classes, labels), settings);
  if (training) output.gradient().index_add_(0, settings.classes, gradient.narrow(0, 0, classes));
  return loss;
}

}  // namespace kgtrain
