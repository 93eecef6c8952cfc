#include "kernels/embedding/translation.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/_cdist_backward.h>
#include <ATen/ops/_cdist_forward.h>
#include <ATen/ops/linalg_vector_norm.h>
#include <ATen/ops/softplus.h>

#include "kernels/cpu/translation.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

Tensor gather(const Tensor& table, const Tensor& rows) {
  return table.index_select(0, rows.flatten()).view({rows.size(0), rows.size(1), table.size(1)});
}

void scatter_add(const Tensor& table, const Tensor& rows, const Tensor& values) {
  add_to_rows(table, rows.flatten(), values.flatten(0, 1));
}

Tensor plain_distances(const Tensor& points, const Tensor& targets, Norm norm) {
  if (norm == Norm::kL1) return at::_cdist_forward(points, targets, 1, std::nullopt);
  const Tensor squares = points.matmul(targets.mT()).mul_(-2);
  squares.add_(row_norms(points, norm).square_()).add_(row_norms(targets, norm).square_().mT());
  return squares.clamp_min_(kMinNorm * kMinNorm).sqrt_();
}

// Both are contiguous [groups, any, width].
cuda::PointPairs pairs_of(const Tensor& points, const Tensor& targets, Norm norm) {
  return {rows_of(points.flatten(0, 1)), rows_of(targets.flatten(0, 1)), points.size(0), norm};
}

Tensor distances_by_group(const Tensor& points, const Tensor& targets, Norm norm) {
  if (!use_cuda_kernels(points)) return plain_distances(points, targets, norm);
  Tensor distances = points.new_empty({points.size(0), points.size(1), targets.size(1)});
  cuda::pairwise_distances(rows_of(distances.flatten(0, 1)), pairs_of(points, targets, norm));
  return distances;
}

// The loss, its derivative by each positive's distance, and minus that by each negative's.
struct Forces {
  Tensor loss;
  Tensor pull;
  Tensor push;
};

Forces forces_of(const Tensor& positive, const Tensor& negative, const TranslationBatch& batch,
                 const TranslationRule& rule) {
  if (use_cuda_kernels(positive)) {
    const Forces forces{empty_as(positive), empty_as(positive), empty_as(negative)};
    cuda::weigh_distances({.losses = array_of<float>(forces.loss),
                           .pull = array_of<float>(forces.pull),
                           .signs = array_of<float>(batch.signs),
                           .positive = array_of<float>(positive),
                           .push = array_of<float>(forces.push),
                           .negative = array_of<float>(negative),
                           .counted = array_of<std::uint8_t>(batch.counted)},
                          rule);
    return {forces.loss.sum(), forces.pull, forces.push};
  }
  const Tensor real = batch.signs.abs().unsqueeze(-1);
  const Tensor counted = batch.counted * real;
  if (!rule.adversarial) {
    const Tensor violations = (positive + rule.margin - negative).relu_().mul_(counted);
    const Tensor push = violations.sign().div_(negative.size(-1));
    return {violations.sum() / negative.size(-1), push.sum(-1, /*keepdim=*/true), push};
  }
  const Tensor shares =
      (negative * -rule.temperature).masked_fill_(counted == 0, -1e30).softmax(-1) * counted;
  const Tensor too_far = positive - rule.margin;
  const Tensor too_near = rule.margin - negative;
  return {((at::softplus(too_far) * real).sum() + (at::softplus(too_near) * shares).sum()) / 2,
          too_far.sigmoid() * real / 2, too_near.sigmoid() * shares / 2};
}

struct DistanceGradients {
  Tensor points;
  Tensor targets;
};

Tensor points_gradient_on_cuda(const Tensor& weights, const Tensor& points, const Tensor& targets,
                               Norm norm) {
  Tensor gradient = empty_as(points);
  const Tensor dense_weights = weights.contiguous();
  cuda::distance_gradient(rows_of(gradient.flatten(0, 1)), pairs_of(points, targets, norm),
                          rows_of(dense_weights.flatten(0, 1)));
  return gradient;
}

// The gradients of the sum of `weights` times `distances`. Overwrites the weights.
DistanceGradients distance_gradients(const Tensor& weights, const Tensor& points, const Tensor& targets,
                                     const Tensor& distances, Norm norm) {
  if (norm == Norm::kL2) weights.div_(distances.clamp_min(kMinNorm));
  // Even the plain path needs this for L1: CUDA's _cdist_backward would hold every pair's difference, 0.8 GB
  // for a batch of FB15k-237.
  if (points.is_cuda() && (use_tuned_kernels() || norm == Norm::kL1)) {
    return {points_gradient_on_cuda(weights, points, targets, norm),
            points_gradient_on_cuda(weights.mT(), targets, points, norm)};
  }
  if (norm == Norm::kL1) {
    return {at::_cdist_backward(weights.contiguous(), points, targets, 1, distances.contiguous()),
            at::_cdist_backward(weights.mT().contiguous(), targets, points, 1, distances.mT().contiguous())};
  }
  return {(points * weights.sum(-1).unsqueeze(-1)).sub_(weights.bmm(targets)),
          (targets * weights.sum(-2).unsqueeze(-1)).sub_(weights.mT().bmm(points))};
}

// The plain definition. On a GPU, the work on pairs goes to our kernels.
Tensor add_batched_gradients(const Tensor& entities, const Tensor& relations, const TranslationBatch& batch,
                             const TranslationRule& rule, const TranslationGradients& gradients) {
  const Tensor signs = batch.signs.unsqueeze(-1);
  // Where the replaced entity should be.
  const Tensor aims = gather(entities, batch.kept).addcmul_(gather(relations, batch.relations), signs);
  const Tensor misses = aims - gather(entities, batch.replaced);
  const Tensor negatives = gather(entities, batch.negatives);
  const Tensor positive = row_norms(misses, rule.norm);
  const Tensor negative = distances_by_group(aims, negatives, rule.norm);

  const Forces forces = forces_of(positive, negative, batch, rule);
  const Tensor pull = rule.norm == Norm::kL1 ? misses.sign_().mul_(forces.pull)
                                             : misses.mul_(forces.pull / positive.clamp_min(kMinNorm));
  const DistanceGradients push = distance_gradients(forces.push, aims, negatives, negative, rule.norm);
  const Tensor aim_gradient = pull - push.points;
  scatter_add(gradients.entities, batch.kept, aim_gradient);
  scatter_add(gradients.entities, batch.replaced, pull.neg_());
  scatter_add(gradients.entities, batch.negatives, push.targets.neg_());
  scatter_add(gradients.relations, batch.relations, aim_gradient.mul_(signs));
  return forces.loss;
}

Tensor add_gradients_on_cpu(const Tensor& entities, const Tensor& relations, const TranslationBatch& batch,
                            const TranslationRule& rule, const TranslationGradients& gradients) {
  const cpu::TranslationTables tables{elements<float>(entities).data(), elements<float>(relations).data(),
                                      elements<float>(gradients.entities).data(),
                                      elements<float>(gradients.relations).data(), entities.size(1)};
  const std::int64_t length = batch.kept.size(1);
  const std::int64_t negatives = batch.negatives.size(1);
  double loss = 0;
  for (std::int64_t group = 0; group < batch.kept.size(0); ++group) {
    const std::int64_t first = group * length;
    const std::span<float> signs = elements<float>(batch.signs).subspan(first, length);
    loss += cpu::add_translation_gradients(
        tables,
        {.kept = &elements<std::int64_t>(batch.kept)[first],
         .replaced = &elements<std::int64_t>(batch.replaced)[first],
         .relations = &elements<std::int64_t>(batch.relations)[first],
         .signs = signs.data(),
         .positives = std::ranges::find(signs, 0.0F) - signs.begin(),
         .negatives = elements<std::int64_t>(batch.negatives).subspan(group * negatives, negatives),
         .counted = &elements<std::uint8_t>(batch.counted)[first * negatives]},
        rule);
  }
  return entities.new_full({}, loss);
}

}  // namespace

TranslationGradients translation_gradients(const Tensor& entities, const Tensor& relations,
                                           const TranslationBatch& batch, const TranslationRule& rule) {
  TranslationGradients gradients{.entities = entities.new_zeros(entities.sizes()),
                                 .relations = relations.new_zeros(relations.sizes())};
  const auto add_gradients = use_cpu_kernels(entities) ? add_gradients_on_cpu : add_batched_gradients;
  gradients.loss = add_gradients(entities, relations, batch, rule, gradients);
  return gradients;
}

Tensor pairwise_distances(const Tensor& points, const Tensor& targets, Norm norm) {
  if (!use_cpu_kernels(points))
    return distances_by_group(points.unsqueeze(0), targets.unsqueeze(0), norm).squeeze(0);
  Tensor distances = points.new_empty({points.size(0), targets.size(0)});
  cpu::pairwise_distances(elements<float>(distances).data(), elements<float>(points),
                          elements<float>(targets), points.size(1), norm);
  return distances;
}

Tensor row_norms(const Tensor& rows, Norm norm) {
  return at::linalg_vector_norm(rows, norm == Norm::kL1 ? 1 : 2, -1, /*keepdim=*/true);
}

}  // namespace kgtrain
