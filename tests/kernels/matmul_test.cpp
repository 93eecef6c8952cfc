#include "kernels/ops/matmul.h"

#include <gtest/gtest.h>

#include <limits>

#include "kernels/cpu/matmul/matmul.h"
#include "kernels/cpu_features.h"
#include "tests/kernels/whole_numbers.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

template <class Value>
cpu::Matrix<Value> view(const Tensor& tensor) {
  return {static_cast<Value*>(tensor.data_ptr()), tensor.size(0), tensor.size(1), tensor.stride(0),
          tensor.stride(1)};
}

TEST(Matmul, IsExactAtEveryEdgeOfItsTilesAndBlocks) {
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
        add_matmul(total, left.to(options), right.to(options));
        EXPECT_TRUE(total.cpu().equal(expected))
            << rows << "x" << depth << "x" << columns << " variant " << variant;
        EXPECT_TRUE(
            matmul(left.to(options), right.to(options), bias.to(options)).equal(expected.to(options)));
      }
    }
  }
}

TEST(Matmul, OneDnnGivesTheSameAsOurOwn) {
  if (!cpu_has_bf16()) GTEST_SKIP() << "this CPU has no bf16 instructions";
  const Tensor left = whole_numbers(19, 70, true, 1).to(at::kBFloat16);
  const Tensor right = whole_numbers(70, 51, false, 2).to(at::kBFloat16);
  const Tensor bias = whole_numbers(1, 51, false, 3)[0].to(at::kBFloat16);
  const Tensor total = bias.to(at::kFloat).repeat({19, 1});
  const Tensor narrow = empty_tensor({19, 51}, at::kBFloat16);
  cpu::matmul(view<float>(total), view<const std::uint16_t>(left), {view<const std::uint16_t>(right)}, true,
              cpu::Bf16Engine::kOneDnn);
  cpu::matmul(view<std::uint16_t>(narrow), view<const std::uint16_t>(left),
              {view<const std::uint16_t>(right)}, static_cast<const std::uint16_t*>(bias.data_ptr()),
              cpu::Bf16Engine::kOneDnn);
  EXPECT_TRUE(total.equal(matmul_to_fp32(left, right).add(bias)));
  EXPECT_TRUE(narrow.equal(matmul(left, right, bias)));
}

class FixedPointMatmul : public testing::TestWithParam<cpu::Bf16Engine> {
 protected:
  void SetUp() override {
    if (GetParam() == cpu::Bf16Engine::kFixedPoint && !cpu_has_vnni())
      GTEST_SKIP() << "this CPU has no VNNI instructions";
    if (vector_level() == VectorLevel::kBaseline) GTEST_SKIP() << "this CPU has no AVX2 instructions";
  }

  static Tensor in_fixed_point(const Tensor& left, const Tensor& right) {
    Tensor out = empty_tensor({left.size(0), right.size(1)});
    cpu::matmul(view<float>(out), view<const std::uint16_t>(left), {view<const std::uint16_t>(right)}, false,
                GetParam());
    return out;
  }
};

INSTANTIATE_TEST_SUITE_P(Engines, FixedPointMatmul,
                         testing::Values(cpu::Bf16Engine::kFixedPoint, cpu::Bf16Engine::kAvx2FixedPoint));

// Values of many sizes, with a few far above the rest, as in a trained model.
Tensor heavy_tailed(std::int64_t rows, std::int64_t columns, std::int64_t seed) {
  const Tensor values = empty_tensor({rows, columns});
  std::int64_t index = 0;
  for (float& value : elements<float>(values))
    value = 1 / (static_cast<float>(RandomKey(seed).below(1000, index++)) - 499.5F);
  return values.to(at::kBFloat16);
}

TEST_P(FixedPointMatmul, StaysWithinItsRoundingWhateverTheScaleOfALine) {
  for (const std::int64_t depth : {1, 7, 770, 2051}) {
    const Tensor left = heavy_tailed(19, depth, 1);
    const Tensor right = heavy_tailed(51, depth, 2).t();
    left[1].mul_(1e30);
    left[2].mul_(1e-30);
    left[3].zero_();
    right.select(1, 17).mul_(1e4);
    const Tensor exact_left = left.to(at::kDouble);
    const Tensor exact_right = right.to(at::kDouble);
    const Tensor norms = exact_left.square().sum(1, true).mul(exact_right.square().sum(0, true)).sqrt();
    const Tensor error = in_fixed_point(left, right).sub(exact_left.mm(exact_right)).abs();
    EXPECT_TRUE(error.le(norms.mul(1e-4)).all().item<bool>()) << depth;
  }
}

TEST_P(FixedPointMatmul, DoesNotOverflowOnParallelLines) {
  for (const std::int64_t depth : {1, 2, 4, 1023, 1024}) {
    // Just below a power of two, and so scaled to the largest norm.
    const Tensor line = zero_tensor({1, depth}).add(255).to(at::kBFloat16);
    EXPECT_EQ(in_fixed_point(line, line.neg().t()).item<float>(), static_cast<float>(-255 * 255 * depth));
  }
}

TEST_P(FixedPointMatmul, PassesOnWhatIsNotFiniteToItsOwnRowAndColumn) {
  const Tensor left = heavy_tailed(19, 33, 1);
  const Tensor right = heavy_tailed(33, 51, 2);
  left[9][32].fill_(std::numeric_limits<float>::infinity());
  right[3][20].fill_(std::numeric_limits<float>::quiet_NaN());
  const Tensor expected = left.to(at::kFloat).mm(right.to(at::kFloat)).isfinite();
  EXPECT_TRUE(in_fixed_point(left, right).isfinite().equal(expected));
  EXPECT_TRUE(matmul(left, right).isfinite().equal(expected));
}

}  // namespace
}  // namespace kgtrain
