#include <gmock/gmock.h>

#include <iostream>

#include "kernels/cpu_features.h"
#include "kernels/dispatch.h"
#include "kernels/ops/activation.h"
#include "kernels/ops/attention.h"
#include "kernels/ops/cross_entropy.h"
#include "kernels/optim/square_bins.h"
#include "kernels/optim/table_rows.h"
#include "kernels/self_check.h"
#include "tests/kernels/whole_numbers.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

void expect_all_checks_pass(at::Device device, at::ScalarType type) {
  for (const KernelCheck& check : check_kernels(at::device(device).dtype(type)))
    EXPECT_TRUE(check.passed()) << check.name << " on " << device << " in " << type << ": " << check.error;
}

TEST(Operators, MatchTheirPlainDefinitionsOnEveryDevice) {
  std::cout << "the tuned kernels use " << vector_level_name() << '\n';  // For test_vector_levels.py.
  for (const at::Device device : test_devices()) {
    for (const at::ScalarType type : {at::kFloat, at::kBFloat16}) expect_all_checks_pass(device, type);
  }
}

// In fp32 this would compare the plain path with itself. The test above has it against the tuned kernels.
TEST(Operators, ThePlainPathKeepsItsAccuracyInBf16OnEveryDevice) {
  const PlainOperators plain;
  for (const at::Device device : test_devices()) expect_all_checks_pass(device, at::kBFloat16);
}

TEST(CrossEntropy, RefusesToBeScaledAfterItsGradientsAreAdded) {
  Block block("output");
  const Weight output = block.add({.shape = {5, 2}});
  block.values = whole_numbers(5, 2, false, 1).flatten();
  block.gradients = zero_tensor({10});
  const auto loss = [&] {
    return cross_entropy(whole_numbers(3, 2, false, 2).requires_grad_(), output, zero_tensor({3}, at::kLong),
                         {});
  };
  EXPECT_NO_THROW(loss().add(1).backward());
  EXPECT_THAT([&] { loss().mul(0.5).backward(); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("was scaled")));
}

TEST(CrossEntropy, InPiecesEqualsThePlainWhole) {
  constexpr std::int64_t kClasses = 1 << 16;
  const std::int64_t rows = logits_together(at::kCPU) / kClasses + 3;
  const Tensor labels = whole_numbers(rows, 1, false, 3).flatten().add(2).to(at::kLong);
  const auto run = [&] {
    Block block("output");
    const Weight output = block.add({.shape = {kClasses, 2}});
    block.values = whole_numbers(kClasses, 2, false, 1).flatten();
    block.gradients = zero_tensor({kClasses * 2});
    const Tensor hidden = whole_numbers(rows, 2, false, 2).requires_grad_();
    const Tensor loss = cross_entropy(hidden, output, labels, {.weight = 0.01});
    loss.backward();
    return Tensors{loss, hidden.grad(), block.gradients};
  };
  const Tensors tuned = run();
  const PlainOperators plain;
  const Tensors expected = run();
  for (std::size_t i = 0; i < tuned.size(); ++i) EXPECT_TRUE(tuned[i].allclose(expected[i], 1e-3, 1e-5)) << i;
}

TEST(Attention, ScoresAreNotRoundedToBf16) {
  // The scores 256 and 257 are one number in bf16. The second key's value is 1, and the first's 0.
  for (const at::Device device : test_devices()) {
    const auto matrix = [&](const std::vector<float>& values, std::int64_t rows) {
      return to_tensor(values, device).view({rows, -1}).to(at::kBFloat16);
    };
    const Attention attend{.queries = Packing::dense({1}, device), .keys = Packing::dense({2}, device)};
    const auto mixed = [&] {
      return attend({matrix({16, 1}, 1), matrix({16, 0, 0, 0, 16, 1, 1, 1}, 2)})[0][0].item<double>();
    };
    EXPECT_NEAR(mixed(), 1 / (1 + std::exp(-1)), 0.005) << device;
    const PlainOperators plain;
    EXPECT_NEAR(mixed(), 1 / (1 + std::exp(-1)), 0.005) << device;
  }
}

TEST(TableRows, RepeatedRowsAreAddedInTheirOrderOnEveryDevice) {
  // In fp32, 1e8 + 1 - 1e8 is 0, and 1e8 - 1e8 + 1 is 1.
  const std::vector<float> values{1e8, 1e8, 1, -1e8, -1e8, 1};
  for (const at::Device device : test_devices()) {
    const Tensor rows = to_tensor(std::vector<std::int64_t>{2, 0, 2, 0, 2, 0}, device);
    const Tensor column = to_tensor(values, device).unsqueeze(1);
    EXPECT_EQ(to_vector<float>(sum_into_rows(column, rows, 3).detach()), (std::vector<float>{1, 0, 0}))
        << device;
    const Tensor table = zero_tensor({3, 1}, device).requires_grad_();
    gather_rows(table, rows).backward(column);
    EXPECT_EQ(to_vector<float>(table.grad()), (std::vector<float>{1, 0, 0})) << device;
  }
}

double correlation(const Tensor& first, const Tensor& second) {
  return concatenate({first.reshape({1, -1}), second.reshape({1, -1})}).corrcoef()[0][1].item<double>();
}

TEST(Dropout, DropsAtItsRateAndIndependently) {
  for (const at::Device device : test_devices()) {
    const Packing rows = Packing::dense({256, 256}, device, {RandomKey(1), RandomKey(2)});
    const Tensor factors = Dropout("here", 0.25).on(rows).factors(2, 512);
    EXPECT_NEAR(factors.eq(0).to(at::kFloat).mean().item<double>(), 0.25, 0.003);
    EXPECT_NEAR(factors.mean().item<double>(), 1, 0.004);
    EXPECT_NEAR(correlation(factors, Dropout("there", 0.25).on(rows).factors(2, 512)), 0, 0.007);
    for (int dimension = 0; dimension < 3; ++dimension) {
      EXPECT_NEAR(correlation(factors.slice(dimension, 1), factors.slice(dimension, 0, -1)), 0, 0.008)
          << dimension;
    }
  }
}

TEST(Dropout, AnExamplesMaskIsTheSameInAnyBatchAndOnAnyDevice) {
  const Dropout dropout("here", 0.5);
  const Tensor alone =
      drop(zero_tensor({3, 40}).add(1), dropout.on(Packing::dense({3}, at::kCPU, {RandomKey(7)})));
  for (const at::Device device : test_devices()) {
    const Packing rows = Packing::dense({5, 3}, device, {RandomKey(1), RandomKey(7)});
    EXPECT_TRUE(drop(zero_tensor({8, 40}, device).add(1), dropout.on(rows)).slice(0, 5).cpu().equal(alone));
  }
}

TEST(Block, ClearedGradientsStartFromZeroWhoeverWritesFirst) {
  Block block("block");
  const Weight written = block.add({"written", {3, 5}});
  block.add({"unused", {7}});
  const Weight read = block.add({"read", {3, 5}});
  const Weight empty = block.add({"empty", {3, 5}});
  block.gradients = zero_tensor({block.size() + 9}).fill_(NAN);
  const Tensor left = zero_tensor({3, 2}).fill_(1);
  const Tensor right = zero_tensor({2, 5}).fill_(3);
  block.clear_gradients();
  read.gradient().add_(1);
  for (const Weight& weight : {written, read, written}) weight.add_product_to_gradient(left, right);
  empty.add_product_to_gradient(left.narrow(1, 0, 0), right.narrow(0, 0, 0));
  block.settle_gradients();
  EXPECT_TRUE(written.gradient().eq(12).all().item<bool>());
  EXPECT_TRUE(read.gradient().eq(7).all().item<bool>());
  EXPECT_EQ(block.gradients.abs().sum().item<float>(), 15 * (12 + 7));
}

TEST(SquareBins, GiveTheSumOfSquaresHoweverTheRowsAreGrouped) {
  for (const at::Device device : test_devices()) {
    const Tensor sizes = empty_tensor({1000, 1}).normal_().mul(8).exp();
    const Tensor rows = empty_tensor({1000, 37}).normal_().mul(sizes).to(device);
    rows[5].zero_();
    const Tensor bins = square_bins(rows);
    EXPECT_TRUE(bins.equal(square_bins(rows.split_with_sizes({1, 0, 332, 667}))));
    EXPECT_NEAR(total_of_bins(bins).item<double>() / rows.to(at::kDouble).square().sum().item<double>(), 1,
                1e-6);
    for (const float fault : {NAN, -NAN, INFINITY}) {
      rows[7][3].fill_(fault);
      EXPECT_FALSE(total_of_bins(square_bins(rows)).sqrt().to(at::kFloat).isfinite().item<bool>());
    }
  }
}

}  // namespace
}  // namespace kgtrain
