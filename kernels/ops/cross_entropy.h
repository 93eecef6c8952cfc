#pragma once

#include "kernels/block.h"

namespace kgtrain {

struct LossSettings {
  double weight = 1;  // Of each label: one over the global batch's label count.
  double smoothing = 0;
  // Optional [classes]: the softmax is over these rows of the output alone. They ascend, and include every
  // label.
  Tensor classes;
};

// Tuned kernels hold at most about this many logits at a time. A GPU takes more, since each piece reads the
// whole output matrix and its gradient.
inline std::int64_t logits_together(at::Device device) {
  return std::int64_t{1} << (device.is_cuda() ? 26 : 24);
}

// The weighted sum over rows of the cross-entropy of the logits hidden * output^T, as an fp32 scalar.
// `hidden` is [tokens, width], `output` is [vocabulary, width] and `labels` is [tokens].
// The gradients are computed along with it so that no logits are kept. Backward therefore fails if the
// result was scaled, and the block of `output` must already have its gradient buffer.
Tensor cross_entropy(const Tensor& hidden, const Weight& output, const Tensor& labels,
                     const LossSettings& settings);

}  // namespace kgtrain
