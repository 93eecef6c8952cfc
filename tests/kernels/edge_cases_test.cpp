// Each tuned kernel against its plain definition at the sizes where kernels go wrong, on every device.
#include <c10/core/GradMode.h>
#include <gmock/gmock.h>

#include <limits>

#include "kernels/dispatch.h"
#include "kernels/embedding/translation.h"
#include "kernels/ops/activation.h"
#include "kernels/ops/attention.h"
#include "kernels/ops/best_tokens.h"
#include "kernels/ops/cross_entropy.h"
#include "kernels/ops/graph_attention.h"
#include "kernels/ops/linear.h"
#include "kernels/ops/residual.h"
#include "kernels/optim/adamw.h"
#include "kernels/optim/table_rows.h"
#include "kernels/self_check.h"
#include "kernels/trials/trial.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

using Lengths = std::vector<std::int64_t>;

void expect_plain_result(const std::function<void(Trial&)>& work) {
  for (const at::Device device : test_devices()) {
    for (const at::ScalarType type : {at::kFloat, at::kBFloat16})
      EXPECT_LE(error_of(work, at::device(device).dtype(type)), kernel_tolerance(type))
          << device << " in " << type;
  }
}

struct MatrixSize {
  std::int64_t rows;
  std::int64_t width;
};

void PrintTo(const MatrixSize& size, std::ostream* out) { *out << size.rows << " by " << size.width; }

class RowOperators : public testing::TestWithParam<MatrixSize> {
 protected:
  static std::int64_t rows() { return GetParam().rows; }
  static std::int64_t width() { return GetParam().width; }
  static DropoutMask dropout(const Trial& trial) { return Trial::dropout_on(trial.rows({rows()})); }
};

TEST_P(RowOperators, Activation) {
  expect_plain_result([](Trial& trial) {
    trial.probe(activate(trial.input({rows(), width()}), Activation::kRelu, false, dropout(trial)))
        .backward();
    trial.probe(activate(trial.input({rows(), 2 * width()}), Activation::kGelu, true, dropout(trial)))
        .backward();
  });
}

TEST_P(RowOperators, ResidualAndNorm) {
  expect_plain_result([](Trial& trial) {
    for (const Weight& shift : {Weight(), trial.weight({width()})}) {
      const Tensor x = trial.input({rows(), width()});
      const Tensor branch = trial.input({rows(), width()});
      trial.probe(add_and_normalise(x, branch, dropout(trial), {trial.weight({width()}), shift}).normed)
          .backward();
    }
  });
}

TEST_P(RowOperators, LinearAndLookUp) {
  expect_plain_result([](Trial& trial) {
    const Linear layer{trial.weight({width(), 5}), trial.weight({width()})};
    const Weight table = trial.weight({7, 5});
    trial.probe(layer(look_up(table, trial.indices({rows()}, 7)))).backward();
  });
}

TEST_P(RowOperators, CrossEntropyAndBestTokens) {
  expect_plain_result([](Trial& trial) {
    const std::int64_t count = std::min<std::int64_t>(rows(), 40);
    const Tensor labels = trial.indices({count}, width());
    const Weight output = trial.vocabulary({width(), 9}, 0.3);
    trial.keep(cross_entropy(trial.input({count, 9}), output, labels, {.weight = 0.5})).backward();
    const c10::NoGradGuard evaluating;
    trial.keep(cross_entropy(trial.random({count, 9}).to(output.value().dtype()), output, labels,
                             {.smoothing = 0.1}));
    trial.keep(best_tokens(trial.random({std::min<std::int64_t>(count, 3), width()}),
                           std::min<std::int64_t>(width(), 13))
                   .log_probabilities);
  });
}

TEST_P(RowOperators, TableRowsAndDistances) {
  expect_plain_result([](Trial& trial) {
    const Tensor points = trial.random({rows(), width()});
    trial.keep(unit_rows(points));
    unit_rows_backward(trial.keep(trial.random({rows(), width()})), points);
    for (const Norm norm : {Norm::kL1, Norm::kL2})
      trial.keep(pairwise_distances(points, trial.random({3, width()}), norm));
    add_to_rows(trial.keep(trial.random({4, width()})), trial.indices({rows()}, 4), points);
    trial.keep(sum_of_squares(points.flatten()).to(at::kFloat));
  });
}

// An empty micro-batch, one token, widths around those of a piece and of a warp's pieces, and many rows.
INSTANTIATE_TEST_SUITE_P(Sizes, RowOperators,
                         testing::Values(MatrixSize{0, 40}, MatrixSize{1, 7}, MatrixSize{1, 2311},
                                         MatrixSize{9, 33}, MatrixSize{17, 264}, MatrixSize{2563, 13}));

struct AttentionCase {
  const char* name;
  Lengths queries;
  Lengths keys;
  std::int64_t head_width = 12;
  std::int64_t group_size = 1;
};

void PrintTo(const AttentionCase& given, std::ostream* out) { *out << given.name; }

class PackedAttention : public testing::TestWithParam<AttentionCase> {};

TEST_P(PackedAttention, MatchesItsPlainDefinition) {
  const AttentionCase& given = GetParam();
  const bool keys_suffice = std::ranges::equal(given.queries, given.keys, std::less_equal());
  for (const bool causal_and_biased : {false, true}) {
    if (causal_and_biased && !keys_suffice) continue;
    expect_plain_result([&](Trial& trial) {
      const std::int64_t heads = 2 * given.group_size;
      Attention attention{.queries = trial.rows(given.queries),
                          .keys = trial.rows(given.keys),
                          .heads = heads,
                          .group_size = given.group_size,
                          .scale = 1 / std::sqrt(given.head_width),
                          .causal = causal_and_biased};
      if (causal_and_biased) attention.bias = trial.fp32_input({heads, 2 * attention.keys.longest() + 1});
      const Tensors projections{trial.input({attention.queries.rows(), heads * given.head_width}),
                                trial.input({attention.keys.rows(), 4 * given.head_width})};
      {
        const c10::NoGradGuard generating;
        trial.keep(attention(projections));
      }
      attention.dropout = Trial::dropout_on(attention.queries);
      trial.probe(attention(projections)).backward();
    });
  }
}

INSTANTIATE_TEST_SUITE_P(
    Shapes, PackedAttention,
    testing::Values(AttentionCase{"no examples", {}, {}}, AttentionCase{"one token", {1, 2}, {1, 2}},
                    AttentionCase{"around a tile", {31, 32, 33, 16}, {31, 32, 33, 16}, 5},
                    AttentionCase{"many tiles", {201}, {201}, 8},
                    AttentionCase{"the last queries", {3, 40}, {70, 41}},
                    AttentionCase{"more queries than keys", {70, 5}, {3, 1}},
                    AttentionCase{"a head of three chunks", {35}, {35}, 136},
                    AttentionCase{"grouped heads", {34, 2}, {34, 2}, 16, 3},
                    AttentionCase{"decoding", {1, 1, 1}, {1, 3, 150}, 7},
                    AttentionCase{"decoding with wide grouped heads", {1, 1}, {9, 2}, 136, 2}));

TEST(GraphAttention, TakesOneConceptAndNone) {
  for (const std::int64_t count : {0, 1}) {
    expect_plain_result([&](Trial& trial) {
      const Packing spans(std::vector(count, RowSpan{0, 1}), trial.device());
      const Tensor target_terms = trial.fp32_input({count, 2});
      const Tensor source_terms = trial.fp32_input({count, 2});
      trial
          .probe(
              attend_over_graph(target_terms, source_terms, trial.input({count, 6}), {spans, spans}).output)
          .backward();
    });
  }
}

TEST(AdamW, TakesMoreRangesThanFitOneLaunch) {
  expect_plain_result([](Trial& trial) {
    const Shape shape{1300};
    std::vector<AdamWRange> ranges;
    ranges.reserve(100);
    for (int index = 0; index < 100; ++index)
      ranges.push_back({13 * index, index % 14, {.learning_rate = 0.01 * index, .epsilon = 1e-3}});
    const AdamWSlice slice{trial.random(shape), trial.random(shape), trial.random(shape),
                           trial.random(shape).square()};
    adamw_update(slice, ranges, slice.weights.new_ones({}));
    trial.keep(slice.weights);
  });
}

TEST(BestTokens, TakesEqualLogitsInOrderAndReportsNan) {
  for (const at::Device device : test_devices()) {
    const Tensor logits = zero_tensor({2, 5000});
    logits[0][4999] = 1;
    logits[1][77] = std::numeric_limits<float>::quiet_NaN();
    const BestTokens best = best_tokens(logits.to(device), 10);
    EXPECT_THAT(to_vector<std::int64_t>(best.tokens[0]),
                testing::ElementsAre(4999, 0, 1, 2, 3, 4, 5, 6, 7, 8));
    EXPECT_TRUE(best.log_probabilities[1].isnan().all().item<bool>()) << device;
  }
}

TEST(Bf16, TheNanOfAGpuStaysNan) {
  for (const at::Device device : test_devices()) {
    if (device.is_cpu()) continue;
    const Tensor weights = to_tensor(std::vector{std::bit_cast<float>(0x7fffffff)}, device);
    const AdamWSlice slice{weights, weights.new_zeros({1}), weights.new_zeros({1}), weights.new_zeros({1}),
                           weights.new_zeros({1}, at::kBFloat16)};
    adamw_update(slice, std::array{AdamWRange{0, 1}}, weights.new_ones({}));
    EXPECT_TRUE(slice.bf16_copy.isnan().item<bool>());
  }
}

// With values that are one-hot, attention's output shows its weights.
TEST(Dropout, EachFusedKernelDropsWhatTheCpuDrops) {
  constexpr std::int64_t kLength = 45;
  const auto dropped = [](const at::TensorOptions& options) {
    const Packing rows = Packing::dense({kLength}, options.device(), {RandomKey(3)});
    const DropoutMask mask = Dropout("here", 0.3).on(rows);
    const Tensor zeros = zero_tensor({kLength, kLength}, options);
    const Tensor one_hot = zero_tensor({kLength, kLength}).fill_diagonal_(1).to(options);
    const Attention attention{.queries = rows, .keys = rows, .dropout = mask};
    return concatenate({drop(zeros.add(1), mask), add_branch(zeros, zeros.add(1), mask),
                        attention({concatenate({zeros, zeros, one_hot}, 1)})})
        .cpu()
        .eq(0);
  };
  const Tensor expected = [&] {
    const PlainOperators plain;
    return dropped(at::kFloat);
  }();
  EXPECT_NEAR(expected.to(at::kFloat).mean().item<double>(), 0.3, 0.03);
  for (const at::Device device : test_devices()) {
    for (const at::ScalarType type : {at::kFloat, at::kBFloat16})
      EXPECT_TRUE(dropped(at::device(device).dtype(type)).equal(expected)) << device << " in " << type;
  }
}

}  // namespace
}  // namespace kgtrain
