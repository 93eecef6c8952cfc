#include "kernels/cpu/matmul/int8_matrix.h"

#include <array>
#include <cmath>
#include <map>

#include "kernels/cpu/loops.h"
#include "kernels/cpu/matmul/onednn.h"

namespace kgtrain::cpu {
namespace {

using Type = dnnl::memory::data_type;
using Tag = dnnl::memory::format_tag;

// A tile's integer sums are still in L2 when they are scaled.
constexpr Index kTileTokens = 128;
constexpr Index kPanelOutputs = 512;
// oneDNN generates code for each count of tokens, so they are rounded up.
constexpr Index kTokenUnit = 8;

// Without VNNI, x86 adds pairs of products in 16 bits, which hold 2 * 255 * 63 but not 2 * 255 * 127.
float largest_level() {
  const dnnl::cpu_isa isa = dnnl::get_effective_cpu_isa();
  return isa == dnnl::cpu_isa::sse41 || isa == dnnl::cpu_isa::avx || isa == dnnl::cpu_isa::avx2 ||
                 isa == dnnl::cpu_isa::avx512_core
             ? 63
             : 127;
}

dnnl::matmul::primitive_desc describe_product(Index tokens, const dnnl::memory::desc& weights) {
  const dnnl::memory::dims sizes = weights.get_dims();
  return {host_engine(),
          {{tokens, sizes[0]}, Type::u8, Tag::ab},
          weights,
          {{tokens, sizes[1]}, Type::s32, Tag::ab}};
}

// A value is scale * (level - zero).
struct Grid {
  float scale = 0;
  std::int32_t zero = 0;
};

// The least and the largest of the values and 0. Both are NaN if a value is not finite, so that the fault
// reaches the logits.
inline std::array<float, 2> range_of(const float* values, Index count) {
  float low = 0;
  float high = 0;
  float fault = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(+ : fault)
  for (Index i = 0; i < count; ++i) {
    low = values[i] < low ? values[i] : low;
    high = values[i] > high ? values[i] : high;
    fault += values[i] * 0;
  }
  return {low + fault, high + fault};
}

// The levels span the token's own range, so that what follows a ReLU has all 256.
inline Grid quantise_token(std::uint8_t* __restrict levels, const float* __restrict values, Index count) {
  const auto [low, high] = range_of(values, count);
  const float scale = (high - low) / 255;
  if (!std::isnormal(scale)) return {std::isfinite(scale) ? 0 : NAN};
  const float inverse = 1 / scale;
  const float zero = std::round(-low * inverse);
  const float offset = zero + 0.5F;  // No level is negative, so truncation then rounds.
  for (Index i = 0; i < count; ++i)
    levels[i] = static_cast<std::uint8_t>(std::clamp(static_cast<int>(values[i] * inverse + offset), 0, 255));
  return {scale, static_cast<std::int32_t>(zero)};
}

}  // namespace

struct Int8Matrix::Packed {
  std::vector<dnnl::memory> panels;  // Each is [inputs, kPanelOutputs], or fewer in the last.
  std::vector<float> scales;
  std::vector<std::int32_t> level_sums;                   // Of each output's weights.
  std::map<std::array<Index, 2>, dnnl::matmul> products;  // By tokens and outputs.
  dnnl::stream stream{host_engine()};

  // sums [tokens, the panel's outputs] = levels [tokens, inputs] * panel
  void multiply(std::int32_t* sums, std::uint8_t* levels, Index tokens, const dnnl::memory& panel) {
    const dnnl::memory::dims sizes = panel.get_desc().get_dims();
    dnnl::matmul& product = products[{tokens, sizes[1]}];
    if (!product) product = dnnl::matmul(describe_product(tokens, panel.get_desc()));
    product.execute(stream,
                    {{DNNL_ARG_SRC, {{{tokens, sizes[0]}, Type::u8, Tag::ab}, host_engine(), levels}},
                     {DNNL_ARG_WEIGHTS, panel},
                     {DNNL_ARG_DST, {{{tokens, sizes[1]}, Type::s32, Tag::ab}, host_engine(), sums}}});
    stream.wait();
  }
};

Int8Matrix::Int8Matrix(const Rows& weight) : packed_(std::make_unique<Packed>()) {
  const Index inputs = weight.width;
  const float most = largest_level();
  packed_->scales.resize(weight.count);
  packed_->level_sums.resize(weight.count);
  std::vector<std::int8_t> levels(kPanelOutputs * inputs);
  for (Index first = 0; first < weight.count; first += kPanelOutputs) {
    const Index outputs = std::min(kPanelOutputs, weight.count - first);
    for_each_range(outputs, 1, [&](Index output, Index /*end*/, auto /*lanes*/) {
      const Index count = inputs;
      float* __restrict values = scratch(count);
      std::int8_t* __restrict own = &levels[output * count];
      weight.load(first + output, values);
      const auto [low, high] = range_of(values, count);
      const float scale = packed_->scales[first + output] = std::max(high, -low) / most;
      std::int32_t sum = 0;
      if (std::isnormal(scale)) {
        for (Index i = 0; i < count; ++i)
          sum += own[i] = static_cast<std::int8_t>(std::nearbyint(values[i] / scale));
      } else {
        std::fill_n(own, count, 0);
      }
      packed_->level_sums[first + output] = sum;
    });
    dnnl::memory plain({{inputs, outputs}, Type::s8, Tag::ba}, host_engine(), levels.data());
    dnnl::memory& panel = packed_->panels.emplace_back(
        describe_product(kTileTokens, {{inputs, outputs}, Type::s8, Tag::any}).weights_desc(), host_engine());
    dnnl::reorder(plain, panel).execute(packed_->stream, plain, panel);
    packed_->stream.wait();
  }
}

Int8Matrix::~Int8Matrix() = default;

void Int8Matrix::multiply(const Rows& out, const Rows& x, const Rows& bias) const {
  thread_local std::vector<std::uint8_t> level_storage;
  thread_local std::vector<std::int32_t> sum_storage;
  std::uint8_t* const levels = aligned_buffer(level_storage, (x.count + kTokenUnit) * x.width);
  std::int32_t* const sums = aligned_buffer(sum_storage, kTileTokens * kPanelOutputs);
  std::vector<Grid> grids(x.count);
  for_each_range(x.count, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
    float* values = scratch(x.width);
    for (Index token = begin; token < end; ++token) {
      x.load(token, values);
      grids[token] = quantise_token(levels + token * x.width, values, x.width);
    }
  });

  for (Index first = 0; first < out.width; first += kPanelOutputs) {
    const Index outputs = std::min(kPanelOutputs, out.width - first);
    std::array<float, kPanelOutputs> offsets{};
    if (bias) bias.part(0, 1, first, outputs).load(0, offsets.data());
    for (Index token = 0; token < x.count; token += kTileTokens) {
      const Rows tile = out.part(token, std::min(kTileTokens, x.count - token), first, outputs);
      packed_->multiply(sums, levels + token * x.width, range_count(tile.count, kTokenUnit) * kTokenUnit,
                        packed_->panels[first / kPanelOutputs]);
      for_each_range(tile.count, kRowsPerRange, [&](Index begin, Index end, auto /*lanes*/) {
        const float* scales = &packed_->scales[first];
        const std::int32_t* level_sums = &packed_->level_sums[first];
        std::array<float, kPanelOutputs> values;
        for (Index row = begin; row < end; ++row) {
          const Grid grid = grids[token + row];
          const std::int32_t* own = sums + row * outputs;
          for (Index i = 0; i < outputs; ++i)
            values[i] = static_cast<float>(own[i] - grid.zero * level_sums[i]) * (grid.scale * scales[i]) +
                        offsets[i];
          tile.store(row, values.data());
        }
      });
    }
  }
}

}  // namespace kgtrain::cpu
