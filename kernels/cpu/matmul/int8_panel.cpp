#include "kernels/cpu/matmul/int8_panel.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "kernels/cpu/matmul/onednn.h"

namespace kgtrain::cpu {
namespace {

class OneDnnPanel final : public Int8Panel {
 public:
  explicit OneDnnPanel(const Matrix<std::int8_t>& levels) {
    constexpr std::int64_t kUsualTokens = 96;
    const dnnl::memory::dims sizes{levels.columns, levels.rows};
    dnnl::memory plain({sizes, Type::s8, Tag::ba}, host_engine(), levels.data);
    const dnnl::matmul::primitive_desc usual(
        host_engine(), {{kUsualTokens, levels.columns}, Type::u8, Tag::ab}, {sizes, Type::s8, Tag::any},
        {{kUsualTokens, levels.rows}, Type::s32, Tag::ab});
    weights_ = dnnl::memory(usual.weights_desc(), host_engine());
    dnnl::reorder(plain, weights_).execute(stream_, plain, weights_);
    stream_.wait();
  }

  void multiply(const Matrix<std::int32_t>& sums, const std::uint8_t* levels) override {
    // oneDNN generates code for each count of tokens, so they are rounded up.
    const std::int64_t tokens = (sums.rows + kInt8SpareTokens - 1) / kInt8SpareTokens * kInt8SpareTokens;
    const dnnl::memory from({{tokens, weights_.get_desc().get_dims()[0]}, Type::u8, Tag::ab}, host_engine(),
                            const_cast<std::uint8_t*>(levels));
    const dnnl::memory to({{tokens, sums.columns}, Type::s32, {sums.row_stride, 1}}, host_engine(),
                          sums.data);
    dnnl::matmul& product = products_[tokens];
    if (!product)
      product = dnnl::matmul({host_engine(), from.get_desc(), weights_.get_desc(), to.get_desc()});
    product.execute(stream_, {{DNNL_ARG_SRC, from}, {DNNL_ARG_WEIGHTS, weights_}, {DNNL_ARG_DST, to}});
    stream_.wait();
  }

 private:
  using Type = dnnl::memory::data_type;
  using Tag = dnnl::memory::format_tag;

  dnnl::stream stream_{host_engine()};
  dnnl::memory weights_;
  std::map<std::int64_t, dnnl::matmul> products_;  // By tokens.
};

float finest_step_for_onednn(std::span<const float> weights) {
  // Before AVX2, x86 adds pairs of products in 16 bits, which hold 2 * 255 * 63 but not 2 * 255 * 127.
  static const dnnl::cpu_isa isa = dnnl::get_effective_cpu_isa();
  float largest = 0;
  for (const float weight : weights) largest = std::max(largest, std::abs(weight));
  return largest / (isa == dnnl::cpu_isa::sse41 || isa == dnnl::cpu_isa::avx ? 63 : 127);
}

}  // namespace

Int8Kernel onednn_int8_kernel() {
  return {finest_step_for_onednn, [](const Matrix<std::int8_t>& levels) -> std::unique_ptr<Int8Panel> {
            return std::make_unique<OneDnnPanel>(levels);
          }};
}

bool needs_own_int8_kernel() {
  const dnnl::cpu_isa isa = dnnl::get_effective_cpu_isa();
  return isa == dnnl::cpu_isa::avx2 || isa == dnnl::cpu_isa::avx512_core;
}

}  // namespace kgtrain::cpu
