#include "kernels/ops/cross_entropy.h"

#include <ATen/ops/_assert_async.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/searchsorted.h>

#include "kernels/autograd.h"
#include "kernels/cpu/cross_entropy.h"
#include "kernels/dispatch.h"
#include "kernels/ops/matmul.h"

namespace kgtrain {
namespace {

struct LossAndGradient {
  Tensor loss;
  Tensor logits_gradient;  // Undefined unless gradients are recorded.
};

// The columns of `logits` beyond `classes` are padding.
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

LossAndGradient score_tuned(Tensor logits, const Tensor& labels, const LossSettings& settings,
                            at::ScalarType type) {
  const Tensor losses = empty_tensor({logits.size(0)});
  Tensor gradient;
  if (recording_gradients()) gradient = type == at::kFloat ? logits : empty_tensor(logits.sizes(), type);
  cpu::cross_entropy(
      losses.data_ptr<float>(), rows_of(gradient), rows_of(logits), elements<std::int64_t>(labels).data(),
      {.smoothing = static_cast<float>(settings.smoothing), .weight = static_cast<float>(settings.weight)});
  return {losses.sum().mul(settings.weight), gradient};
}

// Adds to `matrix_gradient`, which is undefined unless the matrix is being trained.
Tensor score_in_pieces(const Tensor& hidden, const Tensor& matrix, const Tensor& matrix_gradient,
                       const Tensor& labels, const LossSettings& settings) {
  const bool tuned = use_tuned_kernels(hidden);
  // On CUDA one piece, so that the number of launches is fixed.
  const std::int64_t pieces = tuned ? 1 + hidden.size(0) * matrix.size(0) / kLogitsTogether : 1;
  const Tensors hidden_pieces = hidden.detach().tensor_split(pieces);
  const Tensors label_pieces = labels.tensor_split(pieces);

  const Tensor aligned = with_aligned_rows(matrix);
  const Tensor total = zero_tensor({}, hidden.options().dtype(at::kFloat));
  Tensors hidden_gradients;
  for (std::int64_t piece = 0; piece < pieces; ++piece) {
    const Tensor& rows = hidden_pieces[piece];
    const Tensor logits = matmul_to_fp32(rows, aligned.t());
    const auto [loss, gradient] =
        tuned ? score_tuned(logits, label_pieces[piece], settings, rows.scalar_type())
              : score_plainly(logits, matrix.size(0), label_pieces[piece], settings, rows.scalar_type());
    total.add_(loss);
    if (!gradient.defined()) continue;
    hidden_gradients.push_back(matmul(gradient, aligned));
    if (matrix_gradient.defined()) add_matmul(matrix_gradient, gradient.t(), rows);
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
  if (!settings.classes.defined())
    return score_in_pieces(hidden, output.value(), training ? output.gradient() : Tensor(), labels, settings);

  const Tensor matrix = output.value().index_select(0, settings.classes);
  const Tensor gradient =
      training ? zero_tensor(matrix.sizes(), matrix.options().dtype(at::kFloat)) : Tensor();
  Tensor loss =
      score_in_pieces(hidden, matrix, gradient, at::searchsorted(settings.classes, labels), settings);
  if (training) output.gradient().index_add_(0, settings.classes, gradient);
  return loss;
}

}  // namespace kgtrain
