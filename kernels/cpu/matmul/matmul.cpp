#include "kernels/cpu/matmul/matmul.h"

#include <algorithm>

#include "kernels/cpu/matmul/fp32_matmul.h"
#include "kernels/cpu/matmul/onednn.h"
#include "kernels/cpu/matmul/packed_operand.h"
#include "kernels/exact.h"

namespace kgtrain::cpu {
namespace {

using Index = std::int64_t;
using DataType = dnnl::memory::data_type;

// Our own matmuls give an element the same bits in any part. oneDNN's do not, so in exact mode its parts have
// one size, whatever the threads.
constexpr Index kExactShareForOneDnn = 768;

// Cuts the longer side of `out` into parts, one a thread unless `fixed_share` gives their size, and calls
// run(out, left, right, first column) on each. A kept operand is always cut by columns, so that each of its
// blocks belongs to one thread.
template <class Value, class Operand, class Run>
void share_among_threads(const Matrix<Value>& out, const Matrix<const Operand>& left,
                         const RightOperand<Operand>& right, const Run& run, Index fixed_share = 0) {
  constexpr Index kUnit = 48;  // Whole tiles of both the fp32 and the bf16 matmul.
  const bool by_rows = out.rows > out.columns && right.kept == nullptr;
  const Index size = by_rows ? out.rows : out.columns;
  const int threads = kernel_threads();
  const Index share =
      fixed_share > 0 ? fixed_share : (size + threads * kUnit - 1) / (threads * kUnit) * kUnit;
#pragma omp parallel for num_threads(threads) if (share < size)
  for (Index begin = 0; begin < size; begin += share) {
    const Index length = std::min(share, size - begin);
    if (by_rows) {
      run(out.part(begin, length, 0, out.columns), left.part(begin, length, 0, left.columns), right, 0);
    } else {
      run(out.part(0, out.rows, begin, length), left, right.part(0, right.rows, begin, length), begin);
    }
  }
}

template <class Value>
dnnl::memory wrap(const Matrix<Value>& matrix) {
  const dnnl::memory::desc layout({matrix.rows, matrix.columns},
                                  sizeof(Value) == 2 ? DataType::bf16 : DataType::f32,
                                  {matrix.row_stride, matrix.column_stride});
  return {layout, host_engine(), const_cast<std::remove_const_t<Value>*>(matrix.data)};
}

template <class Value>
dnnl::memory weights_for_onednn(const RightOperand<Value>& right) {
  dnnl::memory plain = wrap(right);
  if (right.kept == nullptr) return plain;
  if (!right.kept->for_onednn.has_value()) {
    using Tag = dnnl::memory::format_tag;
    constexpr Index kUsualRows = 128;
    const DataType type = plain.get_desc().get_data_type();
    const dnnl::matmul::primitive_desc usual(host_engine(), {{kUsualRows, right.rows}, type, Tag::ab},
                                             {{right.rows, right.columns}, type, Tag::any},
                                             {{kUsualRows, right.columns}, type, Tag::ab});
    dnnl::memory packed(usual.weights_desc(), host_engine());
    dnnl::stream stream(host_engine());
    dnnl::reorder(plain, packed).execute(stream, plain, packed);
    stream.wait();
    right.kept->for_onednn = packed;
  }
  return std::any_cast<dnnl::memory>(right.kept->for_onednn);
}

template <class Value>
void call_onednn(const dnnl::memory& out, const Matrix<const Value>& left, const RightOperand<Value>& right,
                 const std::uint16_t* bias, bool accumulate) {
  std::unordered_map<int, dnnl::memory> arguments{
      {DNNL_ARG_SRC, wrap(left)}, {DNNL_ARG_WEIGHTS, weights_for_onednn(right)}, {DNNL_ARG_DST, out}};
  dnnl::memory::desc bias_layout;
  if (bias != nullptr) {
    arguments[DNNL_ARG_BIAS] = wrap(Bf16Matrix{bias, 1, right.columns, right.columns});
    bias_layout = arguments[DNNL_ARG_BIAS].get_desc();
  }
  dnnl::post_ops after;
  if (accumulate) after.append_sum();
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(after);
  dnnl::stream stream(host_engine());
  dnnl::matmul({host_engine(), arguments[DNNL_ARG_SRC].get_desc(), arguments[DNNL_ARG_WEIGHTS].get_desc(),
                bias_layout, out.get_desc(), attributes})
      .execute(stream, arguments);
  stream.wait();
}

template <class Out, class Value>
void matmul_with_onednn(const Matrix<Out>& out, const Matrix<const Value>& left,
                        const RightOperand<Value>& right, const std::uint16_t* bias, bool accumulate) {
  if (!is_exact()) return call_onednn(wrap(out), left, right, bias, accumulate);
  const auto run = [=](const auto& part, const auto& a, const auto& b, Index column) {
    call_onednn(wrap(part), a, b, bias != nullptr ? bias + column : nullptr, accumulate);
  };
  share_among_threads(out, left, RightOperand<Value>{right, nullptr}, run, kExactShareForOneDnn);
}

}  // namespace

void matmul(const Matrix<float>& out, const Matrix<const float>& left, const RightOperand<float>& right,
            bool accumulate) {
  // Not dnnl_sgemm, which some builds of oneDNN serve with reference code at a sixth of the speed.
  if (!has_own_fp32_matmul()) return matmul_with_onednn(out, left, right, nullptr, accumulate);
  share_among_threads(out, left, right,
                      [=](const auto& part, const auto& a, const auto& b, Index /*column*/) {
                        fp32_matmul(part, a, b, accumulate);
                      });
}

void matmul(const Matrix<float>& out, const Bf16Matrix& left, const Bf16Right& right, bool accumulate,
            Bf16Engine engine) {
  if (engine == Bf16Engine::kOneDnn) return matmul_with_onednn(out, left, right, nullptr, accumulate);
  share_among_threads(out, left, right,
                      [=](const auto& part, const auto& a, const auto& b, Index /*column*/) {
                        bf16_matmul(part, a, b, accumulate, engine);
                      });
}

void matmul(const Matrix<std::uint16_t>& out, const Bf16Matrix& left, const Bf16Right& right,
            const std::uint16_t* bias, Bf16Engine engine) {
  if (engine == Bf16Engine::kOneDnn) return matmul_with_onednn(out, left, right, bias, false);
  share_among_threads(out, left, right, [=](const auto& part, const auto& a, const auto& b, Index column) {
    bf16_matmul(part, a, b, bias != nullptr ? bias + column : nullptr, engine);
  });
}

}  // namespace kgtrain::cpu
