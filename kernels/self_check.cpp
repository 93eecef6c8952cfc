#include "kernels/self_check.h"

#include <cmath>

#include "kernels/dispatch.h"
#include "kernels/embedding/translation.h"
#include "kernels/ops/activation.h"
#include "kernels/ops/attention.h"
#include "kernels/ops/best_tokens.h"
#include "kernels/ops/cross_entropy.h"
#include "kernels/ops/linear.h"
#include "kernels/ops/residual.h"
#include "kernels/optim/adamw.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

// Seeded operands for one run of an operator, and all that the run produced. Every value is exact in bf16,
// so that runs in different types start from the same numbers. Sizes are odd, to reach the kernels' edges.
class Trial {
 public:
  explicit Trial(const at::TensorOptions& options) : options_(options) {}

  Tensor random(const Shape& shape, double deviation = 1) {
    const Parameter numbers{std::to_string(draws_++), shape, Initial::normal(deviation)};
    const Tensor values = empty_tensor(shape);
    numbers.initialise(RandomKey(1), 0, elements<float>(values));
    return values.to(at::kBFloat16).to(options_.dtype(at::kFloat));
  }

  // Whole numbers below `bound`.
  Tensor indices(const Shape& shape, std::int64_t bound) {
    return random(shape, 300).abs().to(at::kLong).remainder(bound);
  }

  Tensor fp32_input(const Shape& shape) { return inputs_.emplace_back(random(shape).requires_grad_()); }
  Tensor input(const Shape& shape) {
    return inputs_.emplace_back(random(shape).to(options_).requires_grad_());
  }

  Weight weight(const Shape& shape, double deviation = 1) {
    Block& block = blocks_.emplace_back("trial");
    block.values = random(shape, deviation).flatten().to(options_);
    block.gradients = random(shape, 0.01).flatten();  // Not zero: operators must add to it.
    return block.add({.shape = shape});
  }

  Packing rows(const std::vector<std::int64_t>& lengths) const {
    std::vector<RandomKey> keys;
    keys.reserve(lengths.size());
    for (std::int64_t example = 0; example < std::ssize(lengths); ++example)
      keys.push_back(RandomKey(2).with(example));
    return Packing::dense(lengths, options_.device(), keys);
  }

  // A loss that depends on every element of `output`.
  Tensor probe(const Tensor& output) {
    return keep(output).to(at::kFloat).mul(random(output.sizes().vec())).sum();
  }
  const Tensor& keep(const Tensor& result) { return results_.emplace_back(result); }

  Tensors results() const {
    Tensors all = results_;
    for (const Tensor& input : inputs_) all.push_back(input.grad());
    for (const Block& block : blocks_) all.push_back(block.gradients);
    return all;
  }

 private:
  at::TensorOptions options_;
  int draws_ = 0;
  Blocks blocks_;
  Tensors inputs_;
  Tensors results_;
};

DropoutMask dropout_on(const Packing& rows) { return Dropout("trial", 0.1).on(rows); }

void try_linear(Trial& trial) {
  const Linear layer{trial.weight({211, 1091}, 0.03), trial.weight({211})};
  trial.probe(layer(trial.input({37, 1091}))).backward();
}

void try_activations(Trial& trial) {
  for (const Activation kind : {Activation::kIdentity, Activation::kRelu, Activation::kGelu,
                                Activation::kGeluTanh, Activation::kSilu}) {
    for (const bool gated : {false, true}) {
      trial.probe(activate(trial.input({41, 150}), kind, gated, dropout_on(trial.rows({40, 1})))).backward();
    }
  }
}

void try_residuals(Trial& trial) {
  const Shape shape{71, 83};
  const DropoutMask dropout = dropout_on(trial.rows({70, 1}));
  for (const Weight& shift : {Weight(), trial.weight({83})}) {
    for (const bool branched : {false, true}) {
      const Tensor branch = branched ? trial.input(shape) : Tensor();
      const auto [sum, normed] =
          add_and_normalise(trial.input(shape), branch, dropout, {trial.weight({83}), shift});
      const Tensor first = trial.probe(sum);
      first.add(trial.probe(normed)).backward();
    }
  }
  const Tensor x = trial.input(shape);
  trial.probe(add_branch(x, trial.input(shape), dropout)).backward();
}

void try_attention(Trial& trial) {
  const Packing rows = trial.rows({1, 70, 17, 33});
  Attention attention{.queries = rows, .keys = rows, .heads = 3, .scale = 0.2, .dropout = dropout_on(rows)};
  for (const bool causal : {false, true}) {
    attention.causal = causal;
    attention.bias = trial.fp32_input({3, 139});
    trial.probe(attention({trial.input({rows.rows(), 3 * 60})})).backward();
  }
  attention.causal = false;
  attention.bias = Tensor();
  attention.keys = trial.rows({5, 2, 49, 1});
  const Tensor queries = trial.input({rows.rows(), 3 * 64});
  trial.probe(attention({queries, trial.input({attention.keys.rows(), 6 * 64})})).backward();
}

void try_cross_entropy(Trial& trial) {
  const Tensor labels = trial.indices({29}, 1013);
  const Weight output = trial.weight({1013, 40}, 0.3);
  trial.keep(cross_entropy(trial.input({29, 40}), output, labels, {.weight = 0.5, .smoothing = 0.1}))
      .backward();
}

void try_adamw(Trial& trial) {
  const Shape shape{20011};
  const AdamWSlice slice{trial.random(shape), trial.random(shape), trial.random(shape),
                         trial.random(shape).square()};
  const Tensor norm = trial.keep(sum_of_squares(slice.gradients).sqrt().to(at::kFloat));
  const AdamWRule rule{.learning_rate = 0.1, .epsilon = 1e-3, .weight_decay = 0.2, .step = 3};
  adamw_update(slice, rule, norm.div(100));
  adamw_update(slice, rule, norm.div(0));  // Changes nothing.
  for (const Tensor& result : {slice.weights, slice.exp_avg, slice.exp_avg_sq}) trial.keep(result);
}

void try_translation(Trial& trial) {
  // Scaling the rows removes ties, at which the gradient of an L1 distance is undefined. Every run scales on
  // the plain path, since a difference in the last bit can flip a near tie.
  const auto unit_table = [&](std::int64_t rows) {
    const PlainOperators plain;
    const Tensor table = trial.random({rows, 531});
    return unit_rows(table.cpu()).to(table.device());
  };
  const Tensor entities = unit_table(97);
  const Tensor relations = unit_table(5);
  const Shape shape{2, 71};
  TranslationBatch batch{.kept = trial.indices(shape, 97),
                         .replaced = trial.indices(shape, 97),
                         .relations = trial.indices(shape, 5),
                         .negatives = trial.indices({2, 67}, 97),
                         .signs = trial.random(shape).sign(),
                         .counted = trial.indices({2, 71, 67}, 5).ne(0).to(at::kByte)};
  batch.signs[1].slice(0, 6).zero_();
  batch.counted[0][3].zero_();
  for (const auto& [norm, margin] : {std::pair{Norm::kL1, 30.0}, std::pair{Norm::kL2, 1.7}}) {
    trial.keep(pairwise_distances(entities, relations, norm));
    for (const bool adversarial : {false, true}) {
      const TranslationRule rule{norm, adversarial, adversarial ? margin : 0.01, 0.1};
      const TranslationGradients result = translation_gradients(entities, relations, batch, rule);
      for (const Tensor& part : {result.loss, result.entities, result.relations}) trial.keep(part);
    }
  }
}

void try_generation(Trial& trial) {
  const Attention attention{.queries = trial.rows({1, 1, 1}),
                            .keys = trial.rows({5, 1, 49}),
                            .heads = 3,
                            .scale = 0.2,
                            .causal = true,
                            .bias = trial.fp32_input({3, 99})};
  trial.probe(attention({trial.input({3, 3 * 60}), trial.input({attention.keys.rows(), 6 * 60})})).backward();
  // Two draws, so that no logits are equal.
  const Tensor logits = trial.random({7, 1031}, 3);
  const BestTokens best = best_tokens(logits.add(trial.random({7, 1031}, 0.01)), 5);
  trial.keep(best.log_probabilities);
  trial.keep(best.tokens.to(at::kFloat));
}

void try_table_rows(Trial& trial) {
  const Tensor table = trial.keep(trial.random({41, 1031}));
  unit_rows_backward(trial.keep(trial.random({41, 1031})), table);
  trial.keep(unit_rows(table));
  add_to_rows(table, trial.indices({60}, 41), trial.random({60, 1031}));
  const Tensor rows = to_tensor(std::vector<std::int64_t>{7, 0, 40}, table.device());
  for (const Tensor& squares : {Tensor(), Tensor(trial.keep(trial.random({41}).square()))}) {
    update_rows({table, squares, rows, trial.random({3, 1031})}, table.new_full({}, 0.1), 2);
    update_rows({table, squares, rows, trial.random({3, 1031}).div(0)}, table.new_zeros({}), 2);
  }
}

double largest_error(const Tensors& results, const Tensors& expected) {
  double largest = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Tensor difference = results[i].detach().cpu().to(at::kFloat).sub(expected[i]);
    const auto error = difference.abs().max().div(expected[i].abs().max()).item<double>();
    if (std::isnan(error)) return error;
    largest = std::max(largest, error);
  }
  return largest;
}

}  // namespace

std::vector<KernelCheck> check_kernels(const at::TensorOptions& options) {
  const std::vector<std::pair<const char*, void (*)(Trial&)>> operators{{"linear", try_linear},
                                                                        {"activation", try_activations},
                                                                        {"residual and norm", try_residuals},
                                                                        {"attention", try_attention},
                                                                        {"cross-entropy", try_cross_entropy},
                                                                        {"AdamW", try_adamw},
                                                                        {"generation", try_generation},
                                                                        {"TransE", try_translation},
                                                                        {"table rows", try_table_rows}};
  std::vector<KernelCheck> checks;
  for (const auto& [name, run] : operators) {
    Trial actual(options);
    run(actual);
    const PlainOperators plain;
    Trial expected(at::kFloat);
    run(expected);
    checks.push_back({name, largest_error(actual.results(), expected.results()),
                      options.dtype() == at::kFloat ? 1e-5 : 2e-2});
  }
  return checks;
}

}  // namespace kgtrain
