#pragma once

#include <cstdint>

#include "base/config/config.h"
#include "kernels/embedding/translation_rule.h"

namespace kgtrain {

struct TranseSettings {
  std::int64_t dimensions = 128;
  std::int64_t batch_size = 4096;     // Positives, over all ranks.
  std::int64_t negatives = 64;        // For each positive.
  std::int64_t negative_groups = 16;  // A batch draws this many sets of negatives.
  // A triple is drawn in proportion to n^-subsampling, where n triples share its kept entity and relation.
  double subsampling = 0;
  TranslationRule rule;
  bool normalize = true;  // Rows are scaled to unit length before use.
  bool adagrad = true;    // With one sum for each row; otherwise plain SGD.
  double learning_rate = 0.3;
  bool decays = false;      // Linearly, to 0 after the last step.
  std::int64_t pieces = 0;  // Of a batch, in exact mode; else 0.
};

TranseSettings read_transe_settings(const ConfigSection& config);

}  // namespace kgtrain
