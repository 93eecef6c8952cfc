#pragma once

#include "kernels/embedding/translation_rule.h"
#include "kernels/tensor.h"

// TransE's loss, in which a triple's distance is the norm of head + relation - tail. All in fp32, without
// autograd.
namespace kgtrain {

// Positives in groups of equal length, each group with one set of negatives. A positive keeps one of its
// entities, and the negatives take the other's place. The first four hold row numbers.
struct TranslationBatch {
  Tensor kept;       // [groups, positives]
  Tensor replaced;   // [groups, positives]
  Tensor relations;  // [groups, positives]
  Tensor negatives;  // [groups, negatives]
  Tensor signs;      // [groups, positives]: 1 to replace the tail, -1 the head, 0 for padding at the end.
  Tensor counted;    // [groups, positives, negatives], bytes: 0 leaves the pair out.
};

struct TranslationGradients {
  Tensor loss;       // A scalar, summed over the positives.
  Tensor entities;   // [entities, width]
  Tensor relations;  // [relations, width]
};

// The tables are [entities, width] and [relations, width]. On a GPU, the number of operators called
// does not depend on the batch.
TranslationGradients translation_gradients(const Tensor& entities, const Tensor& relations,
                                           const TranslationBatch& batch, const TranslationRule& rule);

// Takes contiguous [points, width] and [targets, width], and returns [points, targets].
Tensor pairwise_distances(const Tensor& points, const Tensor& targets, Norm norm);
// Takes [..., width] and returns [..., 1].
Tensor row_norms(const Tensor& rows, Norm norm);

}  // namespace kgtrain
