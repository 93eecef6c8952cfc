#include "trainer/neural/neural_learner.h"

#include <limits>
#include <numeric>

#include "cluster/activity.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

// Evaluation gives a rank so many examples at a time, since cutting them into micro-batches takes quadratic
// time.
constexpr std::int64_t kEvaluatedTogether = 1024;

struct BalancedBatch {
  std::vector<MicroBatch> micro_batches;  // This rank's.
  ExampleCost total;                      // Of all ranks.
  double own_flops = 0;
  std::int64_t pieces = 0;  // In exact mode. The ranks take them in turn.
};

BalancedBatch balance_batch(const Dataset& data, const std::vector<std::int64_t>& examples,
                            ParameterStore& store, const TrainingSettings& settings) {
  const Activity activity("dealing the batch", Activity::Kind::kData);
  BalancedBatch balanced{.pieces = std::min(settings.pieces, std::ssize(examples))};
  std::vector<ExampleCost> costs;
  for (const std::int64_t example : examples) {
    const ExampleCost& cost = costs.emplace_back(data.cost(example));
    balanced.total = {balanced.total.tokens + cost.tokens, balanced.total.labels + cost.labels,
                      balanced.total.flops + cost.flops};
  }
  const int ranks = store.world().size();
  for (const std::vector<std::int64_t>& places :
       balanced.pieces > 0 ? take_in_turn(even_shares(costs, balanced.pieces), ranks, store.turn())
                           : balance_across_ranks(costs, ranks, store.turn(), settings.micro_batch_tokens)) {
    MicroBatch& batch = balanced.micro_batches.emplace_back();
    for (const std::int64_t place : places) {
      batch.examples.push_back(examples[place]);
      balanced.own_flops += costs[place].flops;
    }
  }
  return balanced;
}

// Runs this rank's micro-batches, and returns the loss of all ranks' as a scalar of `type`.
Tensor run_batch(const BalancedBatch& balanced, Dataset& data, ParameterStore& store, Pass::Mode mode,
                 at::ScalarType type) {
  const bool exact = balanced.pieces > 0;
  const bool trains = mode != Pass::Mode::kInference;
  // Each piece has an element, to which the other ranks add only zeros.
  const Tensor losses = zero_tensor({exact ? balanced.pieces : 1}, at::device(store.device()).dtype(type));
  const std::int64_t count = std::ssize(balanced.micro_batches);
  for (std::int64_t index = 0; index < count; ++index) {
    const MicroBatch& batch = balanced.micro_batches[index];
    if (trains) store.begin_micro_batch(index == 0, index + 1 == count);
    Pass pass(store, mode, batch.examples.empty());
    const Tensor loss = data.loss(pass, batch);
    if (loss.defined()) losses[exact ? index * store.world().size() + store.turn() : 0].add_(loss);
  }
  if (trains) store.finish_gradients();
  store.world().all_sum(losses);
  return exact ? losses.sum() : losses[0];
}

}  // namespace

std::int64_t most_tokens_at_once(const Dataset& data, const TrainingSettings& settings) {
  std::int64_t all = 0;
  std::int64_t longest = 0;
  for (std::int64_t example = 0; example < data.size(); ++example) {
    const std::int64_t tokens = data.cost(example).tokens;
    all += tokens;
    longest = std::max(longest, tokens);
  }
  return std::min(
      {all, std::min(settings.batch_size, data.size()) * longest, settings.tokens_at_once(longest, longest)});
}

NeuralLearner::NeuralLearner(ParameterStore& store, Dataset& train, const TrainingSettings& settings,
                             RandomKey seed, Hooks hooks)
    : world_(store.world()),
      store_(store),
      train_(train),
      settings_(settings),
      seed_(seed),
      hooks_(std::move(hooks)),
      schedule_(seed, train.size(), settings.batch_size),
      optimizer_(store, settings.optimizer) {}

std::int64_t NeuralLearner::total_steps() const {
  const std::int64_t each = schedule_.steps_per_epoch();
  const std::int64_t most_epochs = std::numeric_limits<std::int64_t>::max() / std::max<std::int64_t>(each, 1);
  return settings_.steps.value_or(std::min(settings_.epochs, most_epochs) * each);
}

LoopPlan NeuralLearner::plan() const {
  return {
      .steps = total_steps(),
      .evaluate_every = hooks_.evaluate ? settings_.evaluate_every.value_or(schedule_.steps_per_epoch()) : 0,
      .patience = settings_.patience};
}

void NeuralLearner::initialise() {
  if (settings_.init_from.empty()) return hooks_.initialise(store_);
  store_.load(world_.broadcast([&] { return chosen_checkpoint(settings_.init_from).string(); }));
}

StepReport NeuralLearner::step(std::int64_t number) { return step_on(schedule_.batch(number), number); }

StepReport NeuralLearner::step_on(const std::vector<std::int64_t>& examples, std::int64_t number) {
  BalancedBatch balanced = balance_batch(train_, examples, store_, settings_);
  const RandomKey step_key = seed_.with("steps").with(number);
  for (MicroBatch& batch : balanced.micro_batches) {
    batch.label_weight = 1.0 / balanced.total.labels;
    for (const std::int64_t example : batch.examples) batch.keys.push_back(step_key.with(example));
  }
  const Tensor loss =
      run_batch(balanced, train_, store_,
                settings_.recompute ? Pass::Mode::kRecomputing : Pass::Mode::kTraining, at::kFloat);

  const double rate = settings_.rate_at(number, total_steps());
  return {.loss = loss,
          .grad_norm = optimizer_.update(number, rate, loss),
          .learning_rate = rate,
          .examples = std::ssize(examples),
          .tokens = balanced.total.tokens,
          .flops = balanced.total.flops,
          .own_share = balanced.own_flops * world_.size() / balanced.total.flops};
}

std::vector<LogicalTensor> NeuralLearner::state() {
  std::vector<LogicalTensor> tensors = store_.describe_weights();
  std::ranges::move(optimizer_.describe_moments(), std::back_inserter(tensors));
  return tensors;
}

Scores NeuralLearner::evaluate() { return hooks_.evaluate ? hooks_.evaluate(*this) : Scores{}; }

std::vector<Sample> NeuralLearner::samples(std::int64_t count) {
  return hooks_.samples ? hooks_.samples(count) : std::vector<Sample>();
}

double NeuralLearner::mean_loss(Dataset& data) {
  const Tensor total = zero_tensor({}, at::device(store_.device()).dtype(at::kDouble));
  std::int64_t labels = 0;
  const std::int64_t round = settings_.pieces > 0 ? settings_.batch_size : kEvaluatedTogether * world_.size();
  for (std::int64_t first = 0; first < data.size(); first += round) {
    std::vector<std::int64_t> examples(std::min(round, data.size() - first));
    std::iota(examples.begin(), examples.end(), first);
    const BalancedBatch balanced = balance_batch(data, examples, store_, settings_);
    labels += balanced.total.labels;
    total.add_(run_batch(balanced, data, store_, Pass::Mode::kInference, at::kDouble));
  }
  return total.item<double>() / labels;
}

}  // namespace kgtrain
