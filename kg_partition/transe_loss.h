#pragma once

#include "kernels/tensor.h"

namespace kgtrain {

enum class Norm { kL1, kL2 };

// Positives in groups of equal length, each group with one set of negatives. A positive keeps one of its
// entities, and the negatives take the other's place. The tensors hold row numbers.
struct TranseBatch {
  Tensor kept;       // [groups, positives]
  Tensor replaced;   // [groups, positives]
  Tensor relations;  // [groups, positives]
  Tensor signs;      // [groups, positives], real: 1 where the tail is replaced, -1 the head, 0 for padding.
  Tensor negatives;  // [groups, negatives]
};

struct TranseGradients {
  Tensor loss;
  Tensor entities;
  Tensor relations;
};

// The sum over positives and their negatives of max(0, margin + d(positive) - d(negative)), with its
// gradients. d is the norm of head + relation - tail, each scaled to unit length. A negative that is the
// replaced entity itself adds nothing. The number of operators called does not depend on the batch.
TranseGradients transe_gradients(const Tensor& entities, const Tensor& relations, const TranseBatch& batch,
                                 Norm norm, double margin);

Tensor unit_rows(const Tensor& rows);

// [..., points, targets], from [..., points, width] and [..., targets, width]. The targets are unit rows.
Tensor distances_to_unit_rows(const Tensor& points, const Tensor& targets, Norm norm);

}  // namespace kgtrain
