#pragma once

#include <functional>

#include "shards/optimizer.h"
#include "trainer/loop/learner.h"
#include "trainer/neural/dataset.h"
#include "trainer/neural/training_settings.h"

namespace kgtrain {

using Scores = std::map<std::string, double>;

// Trains any model made of blocks on any data set, with AdamW on sharded parameters.
class NeuralLearner final : public Learner {
 public:
  struct Hooks {
    // Unless the settings have `init_from`.
    std::function<void(ParameterStore&)> initialise;
    std::function<Scores(NeuralLearner&)> evaluate;                  // Optional.
    std::function<std::vector<Sample>(std::int64_t count)> samples;  // Optional.
  };

  NeuralLearner(ParameterStore& store, Dataset& train, const TrainingSettings& settings, RandomKey seed,
                Hooks hooks);

  LoopPlan plan() const;

  void initialise() override;
  StepReport step(std::int64_t number) override;
  std::vector<LogicalTensor> state() override;
  void restored() override { store_.publish(); }
  Scores evaluate() override;
  std::vector<Sample> samples(std::int64_t count) override;

  // A step on these examples instead of the schedule's.
  StepReport step_on(const std::vector<std::int64_t>& examples, std::int64_t number);
  // The loss for each label, without dropout.
  double mean_loss(Dataset& data);

 private:
  std::int64_t total_steps() const;

  Group& world_;
  ParameterStore& store_;
  Dataset& train_;
  TrainingSettings settings_;
  RandomKey seed_;
  Hooks hooks_;
  BatchSchedule schedule_;
  Optimizer optimizer_;
};

// What a micro-batch of a training step can come to, with these examples.
std::int64_t most_tokens_at_once(const Dataset& data, const TrainingSettings& settings);

}  // namespace kgtrain
