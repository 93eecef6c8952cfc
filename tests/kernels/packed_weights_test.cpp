#include "kernels/ops/packed_weights.h"

#include <gtest/gtest.h>

#include "tests/kernels/whole_numbers.h"

namespace kgtrain {
namespace {

constexpr auto kInt8 = PackedWeights::Precision::kInt8;

Tensor normal(std::int64_t rows, std::int64_t columns) {
  return empty_tensor({rows, columns}, at::kFloat).normal_();
}

TEST(PackedWeights, ServeEveryLaterCountOfTokens) {
  for (const at::ScalarType type : {at::kFloat, at::kBFloat16}) {
    PackedWeights weights(PackedWeights::Precision::kOwn);
    // Several blocks in both directions, and several matrices in one cache.
    const Tensors matrices{whole_numbers(531, 2051, false, 1).to(type),
                           whole_numbers(17, 33, false, 2).to(type)};
    for (const std::int64_t tokens : {40, 1, 600, 7}) {
      for (const Tensor& weight : matrices) {
        const Tensor x = whole_numbers(tokens, weight.size(1), false, tokens);
        const Tensor bias = whole_numbers(1, weight.size(0), false, 3)[0];
        const Tensor expected = x.mm(weight.to(at::kFloat).t()).add(bias);
        for (const at::ScalarType result : {type, at::kFloat})
          EXPECT_TRUE(weights.multiply(x.to(type), weight, bias.to(type), result).equal(expected.to(result)))
              << tokens;
      }
    }
  }
}

TEST(PackedWeights, AreNotPackedAgain) {
  const Tensor x = whole_numbers(64, 512, false, 1);
  const Tensor weight = whole_numbers(256, 512, false, 2).contiguous();
  const Tensor expected = x.mm(weight.t());
  PackedWeights weights(PackedWeights::Precision::kOwn);
  weights.multiply(x, weight, {}, at::kFloat);
  weight.zero_();
  EXPECT_TRUE(weights.multiply(x, weight, {}, at::kFloat).equal(expected));
}

TEST(Int8, IsWithinItsRoundingAtEveryEdgeOfItsTiles) {
  const std::vector<std::array<std::int64_t, 3>> sizes{{1, 5, 9},         {9, 33, 17},  {128, 64, 512},
                                                       {131, 2051, 1100}, {7, 5, 4096}, {7, 70, 4099}};
  for (const auto& [tokens, inputs, outputs] : sizes) {
    for (const at::ScalarType type : {at::kFloat, at::kBFloat16}) {
      // Tokens and outputs of very different sizes, which one scale could not serve.
      const Tensor token_sizes = normal(tokens, 1).mul(3).exp();
      const Tensor output_sizes = normal(outputs, 1).mul(3).exp();
      const Tensor x = normal(tokens, inputs).add(0.5).mul(token_sizes).to(type);
      const Tensor weight = normal(outputs, inputs).mul(output_sizes).to(type);
      const Tensor expected = x.to(at::kDouble).mm(weight.to(at::kDouble).t());
      const Tensor error = PackedWeights(kInt8)
                               .multiply(x, weight, {}, type)
                               .sub(expected)
                               .div(token_sizes.mm(output_sizes.t()));
      // With 7-bit weights the worst rounding is near 0.15 of this root, and a wrong element near 1.
      EXPECT_LT(error.abs().max().item<double>(), 0.3 * std::sqrt(inputs))
          << tokens << "x" << inputs << "x" << outputs;
    }
  }
}

TEST(Int8, AHugeChannelDoesNotDrownTheLogits) {
  const Tensor x = normal(20, 576);
  const Tensor weight = normal(5000, 576);
  const double usual = x.mm(weight.t()).norm().item<double>();
  x.select(1, 7).fill_(100);
  const Tensor error = PackedWeights(kInt8).multiply(x, weight, {}, at::kFloat).sub(x.mm(weight.t()));
  // Levels that spanned the token as it is would be 0.4 apart, and alone leave an error of 12%.
  EXPECT_LT(error.norm().item<double>() / usual, 0.1);
}

TEST(Int8, TheLargestLevelsDoNotOverflowAndTheBiasIsAdded) {
  const Tensor ones = zero_tensor({600, 4096}, at::kFloat).add(1);
  const Tensor bias = whole_numbers(1, 600, false, 3)[0];
  // Without VNNI, weights that are all alike have the coarsest levels: 15.5 rounds to 16.
  for (const int sign : {1, -1}) {
    const Tensor out =
        PackedWeights(kInt8).multiply(ones.narrow(0, 0, 3), ones.mul(sign), bias, at::kFloat).sub(bias);
    EXPECT_NEAR(out[0][0].item<float>(), sign * 4096, 4096 / 30.0);
    EXPECT_TRUE(out.allclose(out[0][0]));
  }
}

TEST(Int8, ATokensResultIsItsOwn) {
  const Tensor x = normal(200, 70);
  const Tensor weight = normal(50, 70);
  x[3].zero_();
  x[4][9].fill_(NAN);
  x[5][9].fill_(INFINITY);
  PackedWeights weights(kInt8);
  const Tensor together = weights.multiply(x, weight, {}, at::kFloat);
  for (const std::int64_t token : {0, 6, 199})
    EXPECT_TRUE(weights.multiply(x.narrow(0, token, 1), weight, {}, at::kFloat)[0].equal(together[token]));
  EXPECT_TRUE(together[3].eq(0).all().item<bool>());
  EXPECT_TRUE(together.narrow(0, 4, 2).isnan().all().item<bool>());
  EXPECT_EQ(weights.multiply(x.narrow(0, 0, 0), weight, {}, at::kFloat).size(0), 0);
}

}  // namespace
}  // namespace kgtrain
