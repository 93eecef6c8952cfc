#include "trainer/neural/training_settings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace kgtrain {
namespace {

constexpr Bounds kPositive{.min = 1};
constexpr Bounds kEpochs{.min = 1, .max = 1e9};
// Far beyond any memory, and low enough that no estimate of bytes overflows.
constexpr Bounds kMicroBatchTokens{.min = 1, .max = 1e10};
constexpr Bounds kNotNegative{.min = 0};
constexpr Bounds kBelowOne{.min = 0, .max = 0.999999};

TrainingSettings::Decay read_decay(const ConfigSection& config, TrainingSettings::Decay fallback) {
  constexpr std::array kNames{"linear", "cosine", "none"};
  std::vector<std::string> options(kNames.begin(), kNames.end());
  std::swap(options.front(), options[static_cast<int>(fallback)]);
  return static_cast<TrainingSettings::Decay>(std::ranges::find(kNames, config.choice("decay", options)) -
                                              kNames.begin());
}

OptimizerSettings read_optimizer(const ConfigSection& config, const OptimizerSettings& defaults) {
  return {.rule = {.beta1 = config.number("beta1", defaults.rule.beta1, kBelowOne),
                   .beta2 = config.number("beta2", defaults.rule.beta2, kBelowOne),
                   .epsilon = config.number("epsilon", defaults.rule.epsilon, {.min = 1e-30}),
                   .weight_decay = config.number("weight_decay", defaults.rule.weight_decay, kNotNegative)},
          .clip_norm = config.number("clip_norm", defaults.clip_norm, kNotNegative)};
}

}  // namespace

StepTraits TrainingSettings::step_traits() const {
  return {
      .schedule_keys = {"steps", "epochs", "learning_rate", "warmup", "decay", "evaluate_every", "patience"},
      .layout_keys = {"micro_batch_tokens", "recompute"},
      .init_from = init_from};
}

// Pieces are even to within an example.
std::int64_t TrainingSettings::tokens_at_once(double mean_tokens, std::int64_t most_tokens) const {
  if (pieces == 0) return micro_batch_tokens;
  return std::llround(std::min(kMicroBatchTokens.max, mean_tokens * batch_size / pieces)) + most_tokens;
}

double TrainingSettings::rate_at(std::int64_t step, std::int64_t total) const {
  const double rising = warmup < 1 ? std::round(warmup * total) : warmup;
  if (step <= rising) return learning_rate * step / rising;
  // The first step after the warm-up has the full rate, and the last one still has some.
  const double done = (step - 1 - rising) / (total - rising);
  if (decay == Decay::kLinear) return learning_rate * (1 - done);
  if (decay == Decay::kCosine) return learning_rate * (1 + std::cos(std::numbers::pi * done)) / 2;
  return learning_rate;
}

TrainingSettings read_training_settings(const StageSetup& setup, const TrainingSettings& defaults) {
  const ConfigSection& config = setup.config;
  return {.steps = config.optional_integer("steps", kPositive),
          .epochs = config.integer("epochs", defaults.epochs, kEpochs),
          .batch_size = config.integer("batch_size", defaults.batch_size, kPositive),
          .micro_batch_tokens =
              config.integer("micro_batch_tokens", defaults.micro_batch_tokens, kMicroBatchTokens),
          .pieces = setup.pieces,
          .recompute = config.flag("recompute", defaults.recompute),
          .learning_rate = config.number("learning_rate", defaults.learning_rate, kNotNegative),
          .warmup = config.number("warmup", defaults.warmup, kNotNegative),
          .decay = read_decay(config, defaults.decay),
          .optimizer = read_optimizer(config, defaults.optimizer),
          .evaluate_every = config.optional_integer("evaluate_every", kNotNegative),
          .patience = config.optional_integer("patience", kPositive),
          .init_from = config.optional_text("init_from").value_or("")};
}

std::optional<LowRank> read_lora(const ConfigSection& config) {
  if (std::ranges::count(config.keys(), "lora") == 0) return std::nullopt;
  const ConfigSection lora = config.section("lora");
  const std::int64_t rank = lora.integer("rank", 16, {.min = 1, .max = 4096});
  return LowRank{rank, lora.number("alpha", 2 * static_cast<double>(rank), {.min = 1e-6, .max = 1e6})};
}

}  // namespace kgtrain
