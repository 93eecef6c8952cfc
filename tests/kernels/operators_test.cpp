#include <gtest/gtest.h>

#include "kernels/activation.h"
#include "kernels/cpu/product.h"
#include "kernels/cpu_features.h"
#include "kernels/cross_entropy.h"
#include "kernels/dispatch.h"
#include "kernels/product.h"
#include "kernels/self_check.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

// Small whole numbers, so that every product is exact and can be compared for equality.
Tensor whole_numbers(std::int64_t rows, std::int64_t columns, bool transposed, std::int64_t seed) {
  const Tensor values = empty_tensor({transposed ? columns : rows, transposed ? rows : columns});
  std::int64_t index = 0;
  for (float& value : elements<float>(values))
    value = static_cast<float>(RandomKey(seed).below(5, index++) - 2);
  return transposed ? values.t() : values;
}

template <class Value>
cpu::Matrix<Value> view(const Tensor& tensor) {
  return {static_cast<Value*>(tensor.data_ptr()), tensor.size(0), tensor.size(1), tensor.stride(0),
          tensor.stride(1)};
}

void expect_all_checks_pass(at::Device device) {
  for (const at::ScalarType type : {at::kFloat, at::kBFloat16}) {
    for (const KernelCheck& check : check_kernels(at::device(device).dtype(type))) {
      EXPECT_TRUE(check.passed()) << check.name << " on " << device << " in " << type << ": " << check.error;
    }
  }
}

TEST(Operators, MatchTheirPlainDefinitionsOnEveryDevice) {
  for (const at::Device device : test_devices()) expect_all_checks_pass(device);
}

TEST(Operators, ThePathThatCudaTakesRunsOnTheHostInBothTypes) {
  const PlainOperators plain;
  expect_all_checks_pass(at::kCPU);
}

TEST(Product, IsExactAtEveryEdgeOfItsTilesAndBlocks) {
  const std::vector<std::array<std::int64_t, 3>> sizes{
      {1, 1, 1},       {1, 7, 50},    {9, 1, 17},      {7, 33, 1},      {8, 32, 48},
      {17, 2051, 197}, {3085, 5, 33}, {1, 2100, 2100}, {2100, 1, 2100}, {2100, 2100, 1}};
  for (const at::Device device : test_devices()) {
    for (const auto& [rows, depth, columns] : sizes) {
      for (int variant = 0; variant < 8; ++variant) {
        const Tensor left = whole_numbers(rows, depth, (variant & 1) != 0, 1);
        const Tensor right = whole_numbers(depth, columns, (variant & 2) != 0, 2);
        const Tensor bias = whole_numbers(1, columns, false, 3)[0];
        const Tensor expected = left.mm(right).add(bias);
        const at::TensorOptions options =
            at::device(device).dtype((variant & 4) != 0 ? at::kBFloat16 : at::kFloat);
        const Tensor total = bias.repeat({rows, 1}).to(device);
        add_product(total, left.to(options), right.to(options));
        EXPECT_TRUE(total.cpu().equal(expected))
            << rows << "x" << depth << "x" << columns << " variant " << variant;
        EXPECT_TRUE(
            multiply(left.to(options), right.to(options), bias.to(options)).equal(expected.to(options)));
      }
    }
  }
}

TEST(Product, OneDnnGivesTheSameAsOurOwn) {
  if (!cpu_has_bf16()) GTEST_SKIP() << "this CPU has no bf16 instructions";
  const Tensor left = whole_numbers(19, 70, true, 1).to(at::kBFloat16);
  const Tensor right = whole_numbers(70, 51, false, 2).to(at::kBFloat16);
  const Tensor bias = whole_numbers(1, 51, false, 3)[0].to(at::kBFloat16);
  const Tensor total = bias.to(at::kFloat).repeat({19, 1});
  const Tensor narrow = empty_tensor({19, 51}, at::kBFloat16);
  cpu::multiply(view<float>(total), view<const std::uint16_t>(left), view<const std::uint16_t>(right), true,
                cpu::Bf16Engine::kOneDnn);
  cpu::multiply(view<std::uint16_t>(narrow), view<const std::uint16_t>(left),
                view<const std::uint16_t>(right), static_cast<const std::uint16_t*>(bias.data_ptr()),
                cpu::Bf16Engine::kOneDnn);
  EXPECT_TRUE(total.equal(multiply_to_fp32(left, right).add(bias)));
  EXPECT_TRUE(narrow.equal(multiply(left, right, bias)));
}

TEST(CrossEntropy, InPiecesEqualsThePlainWhole) {
  constexpr std::int64_t kClasses = 1 << 16;
  constexpr std::int64_t kRows = kLogitsTogether / kClasses + 3;
  const Tensor labels = whole_numbers(kRows, 1, false, 3).flatten().add(2).to(at::kLong);
  const auto run = [&] {
    Block block("output");
    const Weight output = block.add({.shape = {kClasses, 2}});
    block.values = whole_numbers(kClasses, 2, false, 1).flatten();
    block.gradients = zero_tensor({kClasses * 2});
    const Tensor hidden = whole_numbers(kRows, 2, false, 2).requires_grad_();
    const Tensor loss = cross_entropy(hidden, output, labels, {.weight = 0.01});
    loss.backward();
    return Tensors{loss, hidden.grad(), block.gradients};
  };
  const Tensors tuned = run();
  const PlainOperators plain;
  const Tensors expected = run();
  for (std::size_t i = 0; i < tuned.size(); ++i) EXPECT_TRUE(tuned[i].allclose(expected[i], 1e-3, 1e-5)) << i;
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

}  // namespace
}  // namespace kgtrain
