#pragma once

#include <cstdint>
#include <span>

#include "kernels/embedding/translation_rule.h"

namespace kgtrain::cpu {

// The tables are [entities, width] and [relations, width], and so are their gradients.
struct TranslationTables {
  const float* entities;
  const float* relations;
  float* entity_gradients;
  float* relation_gradients;
  std::int64_t width;
};

// One group of a TranslationBatch, without its padding. `counted` is [positives, negatives], and the other
// pointers are to [positives].
struct TranslationGroup {
  const std::int64_t* kept;
  const std::int64_t* replaced;
  const std::int64_t* relations;
  const float* signs;
  std::int64_t positives;
  std::span<const std::int64_t> negatives;
  const std::uint8_t* counted;
};

// Returns the group's loss.
double add_translation_gradients(const TranslationTables& tables, const TranslationGroup& group,
                                 const TranslationRule& rule);

// Fills `distances` [points, targets] from `points` [points, width] and `targets` [targets, width].
void pairwise_distances(float* distances, std::span<const float> points, std::span<const float> targets,
                        std::int64_t width, Norm norm);

}  // namespace kgtrain::cpu
