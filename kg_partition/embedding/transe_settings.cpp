#include "kg_partition/embedding/transe_settings.h"

namespace kgtrain {
namespace {

TranslationRule read_rule(const ConfigSection& config) {
  TranslationRule rule;
  rule.norm = config.choice("norm", {"l2", "l1"}) == "l1" ? Norm::kL1 : Norm::kL2;
  rule.adversarial = config.choice("loss", {"margin", "self_adversarial"}) == "self_adversarial";
  const double usual_margin = rule.adversarial ? 9 : rule.norm == Norm::kL1 ? 5 : rule.margin;
  rule.margin = config.number("margin", usual_margin, {0});
  rule.temperature = config.number("temperature", rule.temperature, {0, 1e3});
  return rule;
}

}  // namespace

TranseSettings read_transe_settings(const ConfigSection& config) {
  TranseSettings settings;
  settings.dimensions = config.integer("dimensions", settings.dimensions, {1, 65536});
  settings.batch_size = config.integer("batch_size", settings.batch_size, {1});
  settings.negatives = config.integer("negatives", settings.negatives, {1});
  settings.negative_groups = config.integer("negative_groups", settings.negative_groups, {1});
  settings.subsampling = config.number("subsampling", settings.subsampling, {0, 1});
  settings.rule = read_rule(config);
  // The self-adversarial margin is a distance, which unit rows may never reach.
  settings.normalize = config.flag("normalize", !settings.rule.adversarial);
  settings.adagrad = config.choice("optimizer", {"adagrad", "sgd"}) == "adagrad";
  settings.learning_rate = config.number("learning_rate", settings.adagrad ? settings.learning_rate : 1, {0});
  settings.decays = config.choice("decay", {"none", "linear"}) == "linear";
  return settings;
}

}  // namespace kgtrain
