#pragma once

namespace kgtrain {

enum class Norm { kL1, kL2 };

// The loss of one positive at distance d, with n negatives at distances d_j.
//   margin:            the sum of max(0, margin + d - d_j), over n.
//   self-adversarial:  half of softplus(d - margin) + the sum of p_j softplus(margin - d_j),
//                      where p = softmax(-temperature d_j) counts as a constant.
struct TranslationRule {
  Norm norm = Norm::kL2;
  bool adversarial = false;
  double margin = 0.5;
  double temperature = 1;
};

// Keeps a division by a row's length, or by an L2 distance, finite.
constexpr float kMinNorm = 1e-6F;
constexpr float kAdagradEpsilon = 1e-10F;

}  // namespace kgtrain
