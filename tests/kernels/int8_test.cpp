#include <gtest/gtest.h>

#include "kernels/ops/int8_weights.h"
#include "tests/kernels/whole_numbers.h"

namespace kgtrain {
namespace {

Tensor normal(std::int64_t rows, std::int64_t columns) {
  return empty_tensor({rows, columns}, at::kFloat).normal_();
}

TEST(Int8, IsWithinItsRoundingAtEveryEdgeOfItsTiles) {
  const std::vector<std::array<std::int64_t, 3>> sizes{
      {1, 5, 9}, {9, 33, 17}, {128, 64, 512}, {131, 2051, 1100}};
  for (const auto& [tokens, inputs, outputs] : sizes) {
    for (const at::ScalarType type : {at::kFloat, at::kBFloat16}) {
      // Tokens and outputs of very different sizes, which one scale could not serve.
      const Tensor token_sizes = normal(tokens, 1).mul(3).exp();
      const Tensor output_sizes = normal(outputs, 1).mul(3).exp();
      const Tensor x = normal(tokens, inputs).add(0.5).mul(token_sizes).to(type);
      const Tensor weight = normal(outputs, inputs).mul(output_sizes).to(type);
      const Tensor expected = x.to(at::kDouble).mm(weight.to(at::kDouble).t());
      const Tensor error =
          Int8Weights().multiply(x, weight, {}, type).sub(expected).div(token_sizes.mm(output_sizes.t()));
      EXPECT_LT(error.abs().max().item<double>(), 0.15 * std::sqrt(inputs))
          << tokens << "x" << inputs << "x" << outputs;
    }
  }
}

TEST(Int8, TheLargestLevelsDoNotOverflowAndTheBiasIsAdded) {
  const Tensor ones = zero_tensor({600, 4096}, at::kFloat).add(1);
  const Tensor bias = whole_numbers(1, 600, false, 3)[0];
  EXPECT_TRUE(Int8Weights()
                  .multiply(ones.narrow(0, 0, 3), ones, bias, at::kFloat)
                  .allclose(bias.add(4096).repeat({3, 1})));
}

TEST(Int8, ATokensResultIsItsOwn) {
  const Tensor x = normal(200, 70);
  const Tensor weight = normal(50, 70);
  x[3].zero_();
  x[4][9].fill_(NAN);
  x[5][9].fill_(INFINITY);
  Int8Weights weights;
  const Tensor together = weights.multiply(x, weight, {}, at::kFloat);
  for (const std::int64_t token : {0, 6, 199})
    EXPECT_TRUE(weights.multiply(x.narrow(0, token, 1), weight, {}, at::kFloat)[0].equal(together[token]));
  EXPECT_TRUE(together[3].eq(0).all().item<bool>());
  EXPECT_TRUE(together.narrow(0, 4, 2).isnan().all().item<bool>());
  EXPECT_EQ(weights.multiply(x.narrow(0, 0, 0), weight, {}, at::kFloat).size(0), 0);
}

}  // namespace
}  // namespace kgtrain
