#include "kernels/ops/matmul.h"

#include <ATen/ops/mm.h>
#include <c10/core/GradMode.h>

#include "kernels/cpu/matmul/fp32_matmul.h"
#include "kernels/cpu/matmul/matmul.h"
#include "kernels/cpu_features.h"
#include "kernels/cuda_kernels.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

// Counted in multiplications. oneDNN generates code for each new shape, which takes longer than a smaller
// matmul does.
constexpr std::int64_t kFewestForOneDnn = std::int64_t{1} << 22;

template <class Value>
cpu::Matrix<Value> matrix_of(const Tensor& tensor) {
  TORCH_CHECK(tensor.stride(0) == 1 || tensor.stride(1) == 1, "a product needs dense rows or columns");
  return {static_cast<Value*>(tensor.data_ptr()), tensor.size(0), tensor.size(1), tensor.stride(0),
          tensor.stride(1)};
}

cuda::Factor factor_of(const Tensor& matrix) {
  const bool transposed = matrix.stride(1) != 1;
  return {rows_of(transposed ? matrix.t() : matrix), transposed};
}

bool is_tuned(const Tensor& left, const Tensor& right) {
  TORCH_CHECK(left.size(1) == right.size(0) && left.scalar_type() == right.scalar_type(), "cannot multiply ",
              left.toString(), left.sizes(), " by ", right.toString(), right.sizes());
  return use_cpu_kernels(left) && left.numel() > 0 && right.numel() > 0;
}

bool is_fast_bf16(const Tensor& operand) {
  return operand.scalar_type() == at::kBFloat16 && cpu_prefers_bf16();
}

cpu::Bf16Engine bf16_engine() {
  if (vector_level() == VectorLevel::kAvx2) return cpu::Bf16Engine::kAvx2FixedPoint;
  if (!cpu_has_fast_bf16()) return cpu::Bf16Engine::kFixedPoint;
  const bool avx512_alone = vector_level() == VectorLevel::kAvx512 && !cpu_has_amx();
  return avx512_alone ? cpu::Bf16Engine::kAvx512Bf16 : cpu::Bf16Engine::kOneDnn;
}

void matmul_tuned(const Tensor& out, const Tensor& left, const Tensor& right, bool accumulate,
                  cpu::PackedOperand* kept = nullptr) {
  if (is_fast_bf16(left)) {
    cpu::matmul(matrix_of<float>(out), matrix_of<const std::uint16_t>(left),
                {matrix_of<const std::uint16_t>(right), kept}, accumulate, bf16_engine());
  } else if (!cpu::has_own_fp32_matmul() && out.numel() * left.size(1) < kFewestForOneDnn) {
    out.addmm_(left.to(at::kFloat), right.to(at::kFloat), /*beta=*/accumulate ? 1 : 0);
  } else {
    // A widened copy has a new address each time.
    cpu::matmul(
        matrix_of<float>(out), matrix_of<const float>(left.to(at::kFloat)),
        {matrix_of<const float>(right.to(at::kFloat)), right.scalar_type() == at::kFloat ? kept : nullptr},
        accumulate);
  }
}

}  // namespace

Tensor matmul(const Tensor& left, const Tensor& right, const Tensor& bias, cpu::PackedOperand* kept) {
  const c10::NoGradGuard unrecorded;
  if (!is_tuned(left, right)) return bias.defined() ? bias.addmm(left, right) : left.mm(right);
  if (!is_fast_bf16(left)) {
    const Tensor sums = matmul_to_fp32(left, right, kept);
    return (bias.defined() ? sums.add_(bias) : sums).to(left.scalar_type());
  }
  Tensor out = empty_tensor({left.size(0), right.size(1)}, left.options());
  cpu::matmul(matrix_of<std::uint16_t>(out), matrix_of<const std::uint16_t>(left),
              {matrix_of<const std::uint16_t>(right), kept},
              bias.defined() ? static_cast<const std::uint16_t*>(bias.data_ptr()) : nullptr, bf16_engine());
  return out;
}

Tensor matmul_to_fp32(const Tensor& left, const Tensor& right, cpu::PackedOperand* kept) {
  const c10::NoGradGuard unrecorded;
  if (!is_tuned(left, right)) {
    // Only CUDA has a matmul of bf16 operands with an fp32 result.
    if (left.is_cuda() && left.scalar_type() != at::kFloat) return at::mm(left, right, at::kFloat);
    return left.to(at::kFloat).mm(right.to(at::kFloat));
  }
  Tensor out = empty_tensor({left.size(0), right.size(1)}, at::kFloat);
  matmul_tuned(out, left, right, false, kept);
  return out;
}

void write_matmul(const Tensor& out, const Tensor& left, const Tensor& right) {
  const c10::NoGradGuard unrecorded;
  TORCH_CHECK(is_tuned(left, right), "no tuned kernel takes this matmul");
  matmul_tuned(out, left, right, false);
}

bool matmul_rows_are_independent(const at::TensorOptions& operands) {
  if (!operands.device().is_cpu() || !use_tuned_kernels()) return false;
  if (operands.dtype() == at::kBFloat16 && cpu_prefers_bf16())
    return bf16_engine() != cpu::Bf16Engine::kOneDnn;
  return cpu::has_own_fp32_matmul();
}

void add_matmul(const Tensor& total, const Tensor& left, const Tensor& right) {
  const c10::NoGradGuard unrecorded;
  if (left.numel() == 0 || right.numel() == 0) return;
  if (is_tuned(left, right) && total.scalar_type() == at::kFloat) {
    matmul_tuned(total, left, right, true);
  } else if (is_tuned(left, right)) {
    total.add_(matmul(left, right));
  } else if (left.scalar_type() == total.scalar_type()) {
    total.addmm_(left, right);
  } else if (use_cuda_kernels(left)) {
    cuda::add_matmul(rows_of(total), factor_of(left), factor_of(right));
  } else {
    total.add_(matmul_to_fp32(left, right));
  }
}

}  // namespace kgtrain
