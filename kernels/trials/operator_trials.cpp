#include "kernels/trials/operator_trials.h"

#include <c10/core/GradMode.h>

#include <array>

#include "kernels/dispatch.h"
#include "kernels/embedding/translation.h"
#include "kernels/ops/activation.h"
#include "kernels/ops/attention.h"
#include "kernels/ops/best_tokens.h"
#include "kernels/ops/cross_entropy.h"
#include "kernels/ops/graph_attention.h"
#include "kernels/ops/linear.h"
#include "kernels/ops/residual.h"
#include "kernels/ops/rotary.h"
#include "kernels/optim/adamw.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

void try_linear(Trial& trial) {
  const Linear layer{trial.weight({211, 1091}, 0.03), trial.weight({211})};
  trial.probe(layer(trial.input({37, 1091}))).backward();
  // A GPU sums so many rows for the bias in two stages.
  const Linear narrow{trial.weight({8, 8}, 0.3), trial.weight({8})};
  trial.probe(narrow(trial.input({2101, 8}))).backward();
  trial.probe(look_up(trial.weight({11, 24}), trial.indices({30}, 11))).backward();
}

void try_activations(Trial& trial) {
  for (const Activation kind : {Activation::kIdentity, Activation::kRelu, Activation::kGelu,
                                Activation::kGeluTanh, Activation::kSilu}) {
    for (const bool gated : {false, true}) {
      trial.probe(activate(trial.input({41, 150}), kind, gated, Trial::dropout_on(trial.rows({40, 1}))))
          .backward();
    }
  }
}

void try_residuals(Trial& trial) {
  const Shape shape{71, 83};
  const DropoutMask dropout = Trial::dropout_on(trial.rows({70, 1}));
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
  Attention attention{
      .queries = rows, .keys = rows, .heads = 2, .scale = 0.2, .dropout = Trial::dropout_on(rows)};
  for (const bool causal : {false, true}) {
    attention.causal = causal;
    attention.bias = trial.fp32_input({2, 139});
    trial.probe(attention({trial.input({rows.rows(), 6 * 20})})).backward();
  }
  attention.causal = false;
  attention.bias = Tensor();
  attention.heads = attention.group_size = 2;
  attention.keys = trial.rows({5, 2, 49, 1});
  const Tensor queries = trial.input({rows.rows(), 2 * 64});
  trial.probe(attention({queries, trial.input({attention.keys.rows(), 2 * 64})})).backward();
}

void try_rotary(Trial& trial) {
  for (const std::int64_t half : {5, 16}) {
    const Tensor turns = rotary_turns(trial.indices({23}, 9), trial.random({half}));
    trial.probe(rotate(trial.input({23, 10 * half}), turns, 4)).backward();
  }
}

void try_graph_attention(Trial& trial) {
  // Three targets share four sources, and the last has one of its own.
  const GraphEdges edges{{{{0, 4}, {0, 4}, {0, 4}, {4, 1}}, trial.device()},
                         {{{0, 3}, {0, 3}, {0, 3}, {0, 3}, {3, 1}}, trial.device()}};
  const Tensor target_terms = trial.fp32_input({4, 3});
  const Tensor source_terms = trial.fp32_input({5, 3});
  const auto [output, weights] =
      attend_over_graph(target_terms, source_terms, trial.input({5, 3 * 20}), edges);
  trial.keep(weights);
  trial.probe(output).backward();
  const Weight projection = trial.weight({3 * 20, 299});
  trial.probe(fold_into_heads(projection, trial.weight({3, 3 * 20}), 1)).backward();
}

void try_cross_entropy(Trial& trial) {
  const Tensor labels = trial.indices({29}, 1013);
  const Weight output = trial.vocabulary({1013, 40}, 0.3);
  trial.keep(cross_entropy(trial.input({29, 40}), output, labels, {.weight = 0.5, .smoothing = 0.1}))
      .backward();
}

void try_adamw(Trial& trial) {
  const Shape shape{20011};
  const AdamWSlice slice{trial.random(shape), trial.random(shape), trial.random(shape),
                         trial.random(shape).square()};
  const Tensor norm = trial.keep(sum_of_squares({slice.gradients, slice.weights}).sqrt().to(at::kFloat));
  const AdamWRule rule{.learning_rate = 0.1, .epsilon = 1e-3, .weight_decay = 0.2, .step = 3};
  const std::array ranges{AdamWRange{0, 17003, rule},
                          AdamWRange{17005, 3006, {.learning_rate = 0.3, .epsilon = 1e-3}}};
  adamw_update(slice, ranges, norm.div(100));
  adamw_update(slice, ranges, norm.div(0));  // Changes nothing.
  for (const Tensor& result : {slice.weights, slice.exp_avg, slice.exp_avg_sq}) trial.keep(result);

  // The copy is rounded, so it is compared with its own run's weights.
  const AdamWSlice copied{slice.weights.clone(), trial.random(shape), trial.random(shape),
                          trial.random(shape).square(), slice.weights.to(at::kBFloat16)};
  adamw_update(copied, ranges, norm);
  trial.keep(copied.bf16_copy.cpu().ne(copied.weights.cpu().to(at::kBFloat16)).to(at::kFloat));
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
  const Tensors projections{trial.input({3, 3 * 60}), trial.input({attention.keys.rows(), 6 * 60})};
  trial.probe(attention(projections)).backward();
  const c10::NoGradGuard generating;
  trial.keep(attention(projections));
  copy_rows(trial.keep(projections.back().clone()),
            to_tensor(std::vector<std::int64_t>{3, 3}, trial.device()),
            to_tensor(std::vector<std::int64_t>{0, 54}, trial.device()));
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

constexpr std::array kOperatorTrials{OperatorTrial{"linear", try_linear, /*in_both_types=*/true},
                                     OperatorTrial{"activation", try_activations},
                                     OperatorTrial{"residual and norm", try_residuals},
                                     OperatorTrial{"attention", try_attention},
                                     OperatorTrial{"rotary positions", try_rotary},
                                     OperatorTrial{"graph attention", try_graph_attention},
                                     OperatorTrial{"cross-entropy", try_cross_entropy},
                                     OperatorTrial{"AdamW", try_adamw},
                                     OperatorTrial{"generation", try_generation},
                                     OperatorTrial{"TransE", try_translation},
                                     OperatorTrial{"table rows", try_table_rows}};

}  // namespace

std::span<const OperatorTrial> operator_trials() { return kOperatorTrials; }

}  // namespace kgtrain
