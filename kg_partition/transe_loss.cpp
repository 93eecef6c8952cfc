#include "kg_partition/transe_loss.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/_cdist_backward.h>
#include <ATen/ops/_cdist_forward.h>
#include <ATen/ops/linalg_vector_norm.h>

namespace kgtrain {
namespace {

constexpr double kLeastLength = 1e-6;

// Keeps the last dimension.
Tensor lengths(const Tensor& rows) {
  return at::linalg_vector_norm(rows, 2, -1, /*keepdim=*/true).clamp_min_(kLeastLength);
}

Tensor gather(const Tensor& table, const Tensor& rows) {
  return table.index_select(0, rows.flatten()).view({rows.size(0), rows.size(1), table.size(1)});
}

void scatter_add(const Tensor& table, const Tensor& rows, const Tensor& values, int sign = 1) {
  table.index_add_(0, rows.flatten(), values.flatten(0, 1), sign);
}

// Turns a gradient for unit rows into one for the rows that they were made from, in place.
Tensor through_scaling(const Tensor& gradient, const Tensor& unit, const Tensor& length) {
  return gradient.addcmul_(unit, (gradient * unit).sum(-1, /*keepdim=*/true), -1).div_(length);
}

struct DistanceGradients {
  Tensor points;
  Tensor targets;  // Up to a multiple of each target itself, which through_scaling() removes anyway.
};

// Of the sum of `weights` times `distances`. Overwrites the weights.
DistanceGradients distance_gradients(const Tensor& weights, const Tensor& points, const Tensor& targets,
                                     const Tensor& distances, Norm norm) {
  if (norm == Norm::kL1) {
    return {at::_cdist_backward(weights, points, targets, 1, distances),
            at::_cdist_backward(weights.mT().contiguous(), targets, points, 1, distances.mT().contiguous())};
  }
  weights.div_(distances);
  return {(points * weights.sum(-1, /*keepdim=*/true)).sub_(weights.bmm(targets)),
          weights.mT().bmm(points).neg_()};
}

}  // namespace

Tensor unit_rows(const Tensor& rows) { return rows / lengths(rows); }

Tensor distances_to_unit_rows(const Tensor& points, const Tensor& targets, Norm norm) {
  if (norm == Norm::kL1) return at::_cdist_forward(points, targets, 1, std::nullopt);
  const Tensor squares = points.matmul(targets.mT()).mul_(-2).add_(lengths(points).square_().add_(1));
  return squares.clamp_min_(kLeastLength).sqrt_();
}

TranseGradients transe_gradients(const Tensor& entities, const Tensor& relations, const TranseBatch& batch,
                                 Norm norm, double margin) {
  const Tensor entity_lengths = lengths(entities);
  const Tensor relation_lengths = lengths(relations);
  const Tensor unit_entities = entities / entity_lengths;
  const Tensor unit_relations = relations / relation_lengths;
  const Tensor signs = batch.signs.unsqueeze(-1);

  // Where the replaced entity should be.
  const Tensor aims =
      gather(unit_entities, batch.kept).addcmul_(gather(unit_relations, batch.relations), signs);
  const Tensor misses = aims - gather(unit_entities, batch.replaced);
  const Tensor negatives = gather(unit_entities, batch.negatives);
  const Tensor positive = norm == Norm::kL1 ? misses.abs().sum(-1, /*keepdim=*/true) : lengths(misses);
  const Tensor negative = distances_to_unit_rows(aims, negatives, norm);

  const Tensor counted = batch.replaced.unsqueeze(-1).ne(batch.negatives.unsqueeze(1)).to(entities.dtype());
  const Tensor violations = (positive + margin - negative).relu_().mul_(counted).mul_(signs.abs());
  const Tensor active = violations.sign();
  const Tensor pull = active.sum(-1, /*keepdim=*/true);
  const Tensor miss_gradient = norm == Norm::kL1 ? misses.sign_().mul_(pull) : misses.mul_(pull / positive);
  const DistanceGradients push = distance_gradients(active, aims, negatives, negative, norm);
  const Tensor aim_gradient = miss_gradient - push.points;

  const Tensor entity_gradient = zero_tensor(entities.sizes(), entities.options());
  scatter_add(entity_gradient, batch.kept, aim_gradient);
  scatter_add(entity_gradient, batch.replaced, miss_gradient, -1);
  scatter_add(entity_gradient, batch.negatives, push.targets, -1);
  const Tensor relation_gradient = zero_tensor(relations.sizes(), relations.options());
  scatter_add(relation_gradient, batch.relations, aim_gradient.mul_(signs));
  return {violations.sum(), through_scaling(entity_gradient, unit_entities, entity_lengths),
          through_scaling(relation_gradient, unit_relations, relation_lengths)};
}

}  // namespace kgtrain
