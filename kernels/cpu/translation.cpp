#include "kernels/cpu/translation.h"

#include <cmath>
#include <numeric>

#include "kernels/cpu/distance_tiles.h"
#include "kernels/cpu/matrix.h"

namespace kgtrain::cpu {
namespace {

// Sized so that a block of points stays in L2 while the targets pass by.
constexpr Index kPointsTogether = 64;
constexpr Index kTargetsTogether = 64;
constexpr Index kColumnsTogether = 512;

// distances[i, j] is from row i of `points` to target_of(j).
template <Norm Kind, class TargetOf>
void fill_distances(const Matrix<float>& distances, const Matrix<const float>& points,
                    const TargetOf& target_of) {
  for_each_range(distances.columns, kTargetsTogether, [&]<int Width>(Index begin, Index end, Lanes<Width>) {
    for (Index first = begin; first < end; first += kTileTargets) {
      const float* targets[kTileTargets];
      for (int j = 0; j < kTileTargets; ++j) targets[j] = target_of(std::min(first + j, end - 1));
      for_each_point_tile<Width>(points.rows, [&](Index row, auto count) {
        float sums[count][kTileTargets] = {};
        const Matrix<const float> tile{points.at(row), count, points.columns, points.row_stride};
        const Index rest = sum_tile<Kind, Width>(sums, tile, targets, 0);
        sum_tile<Kind, 1>(sums, tile, targets, rest);
        for (int i = 0; i < count; ++i) {
          for (Index j = 0; j < std::min<Index>(kTileTargets, end - first); ++j)
            *distances.at(row + i, first + j) = Kind == Norm::kL1 ? sums[i][j] : std::sqrt(sums[i][j]);
        }
      });
    }
  });
}

// One positive's loss, and the loss's derivative by its distance.
struct LossAndSlope {
  float loss;
  float slope;
};

// The distances of one positive and its negatives. `negative_slopes` receives minus the loss's derivative by
// each negative's distance.
struct Pairs {
  float positive;
  const float* negatives;
  const std::uint8_t* counted;
  float* negative_slopes;
  Index count;
};

inline LossAndSlope weigh_by_margin(const Pairs pairs, const TranslationRule& rule) {
  const float limit = pairs.positive + static_cast<float>(rule.margin);
  const float share = 1.0F / static_cast<float>(pairs.count);
#pragma omp simd
  for (Index j = 0; j < pairs.count; ++j)
    pairs.negative_slopes[j] =
        (pairs.negatives[j] < limit ? share : 0) * static_cast<float>(pairs.counted[j]);
  return {
      sum_of(pairs.count, [=](Index j) { return pairs.negative_slopes[j] * (limit - pairs.negatives[j]); }),
      sum_of(pairs.count, [=](Index j) { return pairs.negative_slopes[j]; })};
}

inline LossAndSlope weigh_adversarially(const Pairs pairs, const TranslationRule& rule) {
  const auto margin = static_cast<float>(rule.margin);
  const auto temperature = static_cast<float>(rule.temperature);
  float* const negative_slopes = pairs.negative_slopes;
#pragma omp simd
  for (Index j = 0; j < pairs.count; ++j)
    negative_slopes[j] = -temperature * pairs.negatives[j] - 1e30F * static_cast<float>(1 - pairs.counted[j]);
  const float top = maximum(negative_slopes, pairs.count);
  const float total = sum_of(pairs.count, [=](Index j) {
    return negative_slopes[j] =
               exp_nonpositive(negative_slopes[j] - top) * static_cast<float>(pairs.counted[j]);
  });
  const float scale = 0.5F / std::max(total, 1.0F);  // The total is 0 if no pair counts.
  const float loss = sum_of(pairs.count, [=](Index j) {
    const Softplus too_near = softplus(margin - pairs.negatives[j]);
    const float share = negative_slopes[j] * scale;
    negative_slopes[j] = share * too_near.slope;
    return share * too_near.value;
  });
  const Softplus too_far = softplus(pairs.positive - margin);
  return {loss + too_far.value / 2, too_far.slope / 2};
}

// Up to kPointsTogether positives with their negatives. A positive's prediction is kept + sign * relation,
// which should be near the replaced entity.
template <Norm Kind>
class PositiveBlock {
 public:
  PositiveBlock(const TranslationTables& tables, const TranslationGroup& group)
      : tables_(tables), group_(group) {
    // An odd number of cache lines, so that the rows do not compete for one cache set.
    const Index stride = (range_count(tables.width, 16) | 1) * 16;
    const Index rows = group.positives;
    const Index negatives = std::ssize(group.negatives);
    predictions_ = {scratch(2 * rows * (stride + negatives)), rows, tables.width, stride};
    prediction_gradients_ = {predictions_.at(rows), rows, tables.width, stride};
    distances_ = {prediction_gradients_.at(rows), rows, negatives, negatives};
    negative_slopes_ = {distances_.at(rows), rows, negatives, negatives};
  }

  double add_gradients(const TranslationRule& rule) {
    for_each_range(group_.positives, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
      for (Index row = begin; row < end; ++row) predict(row);
    });
    fill_distances<Kind>(
        distances_, {predictions_.data, predictions_.rows, predictions_.columns, predictions_.row_stride},
        [&](Index j) { return entity(group_.negatives[j]); });
    for_each_range(group_.positives, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
      for (Index row = begin; row < end; ++row) weigh(row, rule);
    });
    // Threads share out columns, so no two add to one element and the order of each sum is fixed.
    for_each_range(tables_.width, kColumnsTogether, [&]<int Width>(Index begin, Index end, Lanes<Width>) {
      for (Index first = 0; first < negative_slopes_.columns; first += kTileTargets)
        add_negative_gradients<Width>(first, begin, end);
      for (Index row = 0; row < group_.positives; ++row) add_positive_gradient(row, begin, end);
    });
    return std::accumulate(losses_.begin(), losses_.end(), 0.0);
  }

 private:
  const float* entity(Index row) const { return tables_.entities + row * tables_.width; }
  float* entity_gradient(Index row) const { return tables_.entity_gradients + row * tables_.width; }

  void predict(Index row) {
    const float* kept = entity(group_.kept[row]);
    const float* replaced = entity(group_.replaced[row]);
    const float* relation = tables_.relations + group_.relations[row] * tables_.width;
    const float sign = group_.signs[row];
    float* prediction = predictions_.at(row);
    const float sum = sum_of(tables_.width, [=](Index column) {
      prediction[column] = kept[column] + sign * relation[column];
      const float gap = prediction[column] - replaced[column];
      return Kind == Norm::kL1 ? std::abs(gap) : gap * gap;
    });
    positive_distances_[row] = Kind == Norm::kL1 ? sum : std::sqrt(sum);
    std::fill_n(prediction_gradients_.at(row), tables_.width, 0.0F);
  }

  void weigh(Index row, const TranslationRule& rule) {
    const Pairs pairs{positive_distances_[row], distances_.at(row),
                      group_.counted + row * negative_slopes_.columns, negative_slopes_.at(row),
                      negative_slopes_.columns};
    const LossAndSlope result =
        rule.adversarial ? weigh_adversarially(pairs, rule) : weigh_by_margin(pairs, rule);
    losses_[row] = result.loss;
    positive_slopes_[row] =
        Kind == Norm::kL1 ? result.slope : result.slope / std::max(positive_distances_[row], kMinNorm);
#pragma omp simd
    for (Index j = 0; j < pairs.count; ++j) {
      // Subnormal products are slow, and so small a gradient changes nothing.
      const float slope = pairs.negative_slopes[j] < 1e-20F ? 0 : pairs.negative_slopes[j];
      pairs.negative_slopes[j] =
          Kind == Norm::kL1 ? slope : slope / (pairs.negatives[j] + kMinNorm * kMinNorm);
    }
  }

  template <int Width>
  void add_negative_gradients(Index first, Index begin, Index end) const {
    const Index negatives = std::min<Index>(kTileTargets, negative_slopes_.columns - first);
    GradientTile rows{.stride = predictions_.row_stride};
    for (int j = 0; j < kTileTargets; ++j) {
      const Index negative = group_.negatives[first + std::min<Index>(j, negatives - 1)];
      rows.targets[j] = entity(negative);
      rows.target_gradients[j] = entity_gradient(negative);
    }
    for_each_point_tile<Width>(group_.positives, [&](Index row, auto count) {
      float weights[count][kTileTargets];
      bool moves = false;
      for (int i = 0; i < count; ++i) {
        for (int j = 0; j < kTileTargets; ++j) {
          weights[i][j] = j < negatives ? *negative_slopes_.at(row + i, first + j) : 0;
          moves |= weights[i][j] != 0;
        }
      }
      if (!moves) return;
      rows.points = predictions_.at(row);
      rows.point_gradients = prediction_gradients_.at(row);
      add_tile_gradients<Kind, 1>(rows, weights, add_tile_gradients<Kind, Width>(rows, weights, begin, end),
                                  end);
    });
  }

  // Adds the positive's own gradient to its prediction's, and adds the sum to the tables' gradients.
  void add_positive_gradient(Index row, Index begin, Index end) const {
    const float* prediction = predictions_.at(row);
    const float* from_negatives = prediction_gradients_.at(row);
    const float* replaced = entity(group_.replaced[row]);
    float* kept_gradient = entity_gradient(group_.kept[row]);
    float* replaced_gradient = entity_gradient(group_.replaced[row]);
    float* relation_gradient = tables_.relation_gradients + group_.relations[row] * tables_.width;
    const float weight = positive_slopes_[row];
    const float sign = group_.signs[row];
#pragma omp simd
    for (Index column = begin; column < end; ++column) {
      const float gap = prediction[column] - replaced[column];
      const float own_gradient = Kind == Norm::kL1 ? std::copysign(weight, gap) : weight * gap;
      replaced_gradient[column] -= own_gradient;
      kept_gradient[column] += own_gradient + from_negatives[column];
      relation_gradient[column] += sign * (own_gradient + from_negatives[column]);
    }
  }

  const TranslationTables& tables_;
  const TranslationGroup& group_;
  Matrix<float> predictions_;
  Matrix<float> prediction_gradients_;
  Matrix<float> distances_;
  Matrix<float> negative_slopes_;
  std::array<float, kPointsTogether> positive_distances_{};
  std::array<float, kPointsTogether> positive_slopes_{};
  std::array<float, kPointsTogether> losses_{};
};

}  // namespace

double add_translation_gradients(const TranslationTables& tables, const TranslationGroup& group,
                                 const TranslationRule& rule) {
  double loss = 0;
  for (Index first = 0; first < group.positives; first += kPointsTogether) {
    const TranslationGroup part{.kept = group.kept + first,
                                .replaced = group.replaced + first,
                                .relations = group.relations + first,
                                .signs = group.signs + first,
                                .positives = std::min(kPointsTogether, group.positives - first),
                                .negatives = group.negatives,
                                .counted = group.counted + first * std::ssize(group.negatives)};
    loss += rule.norm == Norm::kL1 ? PositiveBlock<Norm::kL1>(tables, part).add_gradients(rule)
                                   : PositiveBlock<Norm::kL2>(tables, part).add_gradients(rule);
  }
  return loss;
}

void pairwise_distances(float* distances, std::span<const float> points, std::span<const float> targets,
                        Index width, Norm norm) {
  const Index rows = std::ssize(points) / width;
  const Index columns = std::ssize(targets) / width;
  const auto target_of = [&](Index j) { return targets.data() + j * width; };
  for (Index first = 0; first < rows; first += kPointsTogether) {
    const Index count = std::min(kPointsTogether, rows - first);
    const Matrix<float> out{distances + first * columns, count, columns, columns};
    const Matrix<const float> block{points.data() + first * width, count, width, width};
    if (norm == Norm::kL1) {
      fill_distances<Norm::kL1>(out, block, target_of);
    } else {
      fill_distances<Norm::kL2>(out, block, target_of);
    }
  }
}

}  // namespace kgtrain::cpu
