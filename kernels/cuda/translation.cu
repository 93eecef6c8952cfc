#include <limits>

#include "kernels/cuda/piece.h"
#include "kernels/cuda/reduce.h"
#include "kernels/cuda_kernels.h"

namespace kgtrain::cuda {
namespace {

constexpr int kPointsTogether = 4;

// A thread takes one target and a few points of its group, which its neighbours read too.
__global__ void measure_pairs(Rows distances, PointPairs pairs) {
  const Index points = pairs.points.count / pairs.groups;
  const Index targets = distances.width;
  const Index bundles = ceil_div(points, kPointsTogether);
  const Index target = element_index() % targets;
  const Index first = element_index() / targets % bundles * kPointsTogether;
  const Index group = element_index() / targets / bundles;
  if (group >= pairs.groups) return;

  float sums[kPointsTogether] = {};
  for (Index column = 0; column < pairs.points.width; column += kPiece) {
    const Piece to = load(pairs.targets, group * targets + target, column);
#pragma unroll
    for (int point = 0; point < kPointsTogether; ++point) {
      if (first + point >= points) continue;
      Piece gap = load(pairs.points, group * points + first + point, column).add(to, -1);
      for (float& value : gap.values) value = std::abs(value);
      sums[point] += pairs.norm == Norm::kL1 ? gap.sum() : gap.dot(gap);
    }
  }
#pragma unroll
  for (int point = 0; point < kPointsTogether; ++point) {
    if (first + point >= points) continue;
    fp32_at(distances, group * points + first + point, target) =
        pairs.norm == Norm::kL1 ? sums[point] : std::sqrt(sums[point]);
  }
}

__global__ void sum_weighted_slopes(Rows gradient, PointPairs pairs, Rows weights) {
  const auto [point, column] = own_piece(gradient.width);
  if (point >= gradient.count) return;
  const Index first_target = point / (pairs.points.count / pairs.groups) * weights.width;
  const Piece own = load(pairs.points, point, column);
  Piece sum;
  for (Index target = 0; target < weights.width; ++target) {
    const float weight = fp32_at(weights, point, target);
    if (weight == 0) continue;
    Piece slope = Piece(own).add(load(pairs.targets, first_target + target, column), -1);
    if (pairs.norm == Norm::kL1) {
      for (float& gap : slope.values) gap = static_cast<float>((gap > 0) - (gap < 0));
    }
    sum.add(slope, weight);
  }
  store(gradient, point, column, sum);
}

// A warp takes a positive with its negatives.
__global__ void weigh_positives(TranslationForces forces, TranslationRule rule) {
  const Index row = warp_index();
  if (row >= std::ssize(forces.losses)) return;
  const Index count = std::ssize(forces.negative) / std::ssize(forces.losses);
  const float* negative = forces.negative.data() + row * count;
  float* push = forces.push.data() + row * count;
  const float positive = forces.positive.data()[row];
  const bool real = forces.signs.data()[row] != 0;
  const auto counts = [&](Index j) { return real && forces.counted.data()[row * count + j] != 0; };
  const auto margin = static_cast<float>(rule.margin);
  const auto temperature = static_cast<float>(rule.temperature);

  float loss = 0;
  float pull = 0;
  if (rule.adversarial) {
    float top = std::numeric_limits<float>::lowest();
    for (Index j = lane(); j < count; j += kLanes)
      top = counts(j) ? std::max(top, -temperature * negative[j]) : top;
    top = warp_max(top);
    const auto weight = [&](Index j) {
      return counts(j) ? exp_nonpositive(-temperature * negative[j] - top) : 0;
    };
    float total = 0;
    for (Index j = lane(); j < count; j += kLanes) total += weight(j);
    const float scale = 0.5F / std::max(warp_sum(total), 1.0F);  // The total is 0 if no pair counts.
    for (Index j = lane(); j < count; j += kLanes) {
      const Softplus too_near = softplus(margin - negative[j]);
      push[j] = weight(j) * scale * too_near.slope;
      loss += weight(j) * scale * too_near.value;
    }
    const Softplus too_far = real ? softplus(positive - margin) : Softplus{0, 0};
    loss = warp_sum(loss) + too_far.value / 2;
    pull = too_far.slope / 2;
  } else {
    for (Index j = lane(); j < count; j += kLanes) {
      const float violation = positive + margin - negative[j];
      const float share = counts(j) && violation > 0 ? 1 / static_cast<float>(count) : 0;
      push[j] = share;
      loss += share * violation;
      pull += share;
    }
    loss = warp_sum(loss);
    pull = warp_sum(pull);
  }
  if (lane() > 0) return;
  forces.losses.data()[row] = loss;
  forces.pull.data()[row] = pull;
}

}  // namespace

void pairwise_distances(const Rows& distances, const PointPairs& pairs) {
  if (distances.count * distances.width == 0) return;
  const Index bundles = pairs.groups * ceil_div(pairs.points.count / pairs.groups, kPointsTogether);
  measure_pairs<<<blocks_for(bundles * distances.width), kThreads, 0, current_stream()>>>(distances, pairs);
  check_launch();
}

void distance_gradient(const Rows& gradient, const PointPairs& pairs, const Rows& weights) {
  const unsigned blocks = blocks_for_pieces(gradient);
  if (blocks == 0) return;
  sum_weighted_slopes<<<blocks, kThreads, 0, current_stream()>>>(gradient, pairs, weights);
  check_launch();
}

void weigh_distances(const TranslationForces& forces, const TranslationRule& rule) {
  const unsigned blocks = blocks_for(std::ssize(forces.losses), kWarps);
  if (blocks == 0) return;
  weigh_positives<<<blocks, kThreads, 0, current_stream()>>>(forces, rule);
  check_launch();
}

}  // namespace kgtrain::cuda
