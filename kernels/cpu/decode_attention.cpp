#include "kernels/cpu/decode_attention.h"

#include <cstring>
#include <memory>
#include <utility>

#include "kernels/cpu/loops.h"

namespace kgtrain::cpu {
namespace {

// Neighbouring beams read the same keys, so one thread takes several.
constexpr Index kQueriesTogether = 8;

template <class Element, int Width>
struct VectorOf {
  using Type [[gnu::vector_size(Width * sizeof(Element))]] = Element;
};

// Up to 2 * Width columns of a row in fp32, then zeros. A bf16 row has its even columns in `first` and its
// odd ones in `second`, since that takes no shuffle.
template <int Width, class Value>
struct Columns {
  using Vector = VectorOf<float, Width>::Type;
  using Bits = VectorOf<std::uint32_t, Width>::Type;
  static constexpr Index kCount = 2 * Index{Width};
  static constexpr bool kIsBf16 = sizeof(Value) == 2;

  Vector first = {};
  Vector second = {};

  Columns() = default;
  Columns(const Value* row, Index count) {
    Value tail[kCount];
    if (count < kCount) [[unlikely]] {
      for (Index i = 0; i < kCount; ++i) tail[i] = i < count ? row[i] : 0;
      row = tail;
    }
    if constexpr (kIsBf16) {
      Bits pairs;
      std::memcpy(&pairs, row, sizeof(pairs));
      first = reinterpret_cast<Vector>(pairs << 16);
      second = reinterpret_cast<Vector>(pairs & 0xffff0000U);
    } else {
      std::memcpy(&first, row, sizeof(first));
      std::memcpy(&second, row + Width, sizeof(second));
    }
  }

  void store(float* row) const {
    for (Index i = 0; i < Width; ++i) {
      row[kIsBf16 ? 2 * i : i] = first[i];
      row[kIsBf16 ? 2 * i + 1 : Width + i] = second[i];
    }
  }
};

// totals[i] = the sum of the lanes of vectors[i], for a quarter of the shuffles that separate sums take.
template <class Vector, int... Lane>
void sum_each(float* totals, Vector (&vectors)[sizeof...(Lane)],
              std::integer_sequence<int, Lane...> /*lanes*/) {
#pragma GCC unroll 4
  for (std::size_t left = sizeof...(Lane) / 2; left > 0; left /= 2) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < left; ++i) {
      vectors[i] = __builtin_shufflevector(vectors[2 * i], vectors[2 * i + 1], (2 * Lane)...) +
                   __builtin_shufflevector(vectors[2 * i], vectors[2 * i + 1], (2 * Lane + 1)...);
    }
  }
  std::memcpy(totals, &vectors[0], sizeof(Vector));
}

// A row's columns, while the same of the next block's row are fetched.
template <int Width, class Value>
Columns<Width, Value> columns_of(const Rows& block, Index row, Index column) {
  const Value* values = static_cast<const Value*>(block.data) + row * block.stride + column;
  __builtin_prefetch(values + Width * block.stride);
  return {values, block.width - column};
}

// `keys` has at most Width rows, and as many scores are written.
template <int Width, class Value>
void score_block(float* scores, const Rows& query, const Rows& keys) {
  using Part = Columns<Width, Value>;
  typename Part::Vector sums[Width] = {};
  for (Index column = 0; column < keys.width; column += Part::kCount) {
    const Part own(static_cast<const Value*>(query.data) + column, keys.width - column);
#pragma GCC unroll 16
    for (Index i = 0; i < Width; ++i) {
      const Part key = columns_of<Width, Value>(keys, std::min(i, keys.count - 1), column);
      sums[i] += own.first * key.first + own.second * key.second;
    }
  }
  sum_each(scores, sums, std::make_integer_sequence<int, Width>());
}

template <int Width, class Value>
void mix_block(Columns<Width, Value>* mixed, const float* weights, const Rows& values) {
  using Part = Columns<Width, Value>;
  for (Index column = 0; column < values.width; column += Part::kCount, ++mixed) {
    Part sum = *mixed;
    for (Index row = 0; row < values.count; ++row) {
      const Part value = columns_of<Width, Value>(values, row, column);
      sum.first += weights[row] * value.first;
      sum.second += weights[row] * value.second;
    }
    *mixed = sum;
  }
}

// All heads take a block of keys before the next is read, so that the cache is read in the order of its rows.
template <int Width, class Value>
void attend_one(const Rows& output, const AttentionOperands& operands, Index example) {
  using Part = Columns<Width, Value>;
  const RowSpan keys = operands.key_spans[example];
  const Index query = operands.query_spans[example].begin;
  const Index width = operands.head_width();
  const Index heads = operands.heads;
  const Index group_size = operands.group_size();
  const Index parts = range_count(width, Part::kCount);
  const Index padded_keys = range_count(keys.length, Width) * Width;
  float* const room = scratch(heads * (parts * Part::kCount + padded_keys) + output.width + Part::kCount);
  auto* const mixed = reinterpret_cast<Part*>(room);           // [heads, parts]
  float* const weights = room + heads * parts * Part::kCount;  // [heads, padded_keys]
  float* const result = weights + heads * padded_keys;
  const auto for_each_block = [&](const Rows& rows, const auto& visit) {
    for (Index begin = 0; begin < keys.length; begin += Width) {
      for (Index head = 0, column = 0; head < heads; column += width) {
        const Rows block =
            rows.part(keys.begin + begin, std::min<Index>(Width, keys.length - begin), column, width);
        for (const Index end = head + group_size; head < end; ++head)
          visit(head, weights + head * padded_keys + begin, block);
      }
    }
  };

  for_each_block(operands.inputs.keys, [&](Index head, float* scores, const Rows& block) {
    score_block<Width, Value>(scores, operands.inputs.queries.part(query, 1, head * width, width), block);
  });
  const float scale = operands.scale;
  for (Index head = 0; head < heads; ++head) {
    float* row = weights + head * padded_keys;
    for (Index j = 0; j < padded_keys; ++j) row[j] *= scale;
    if (operands.bias != nullptr) {
      const float* bias =
          operands.bias + head * operands.bias_width + operands.bias_width / 2 - (keys.length - 1);
      for (Index j = 0; j < keys.length; ++j) row[j] += bias[j];
    }
    // Whole vectors, so that the softmax has no scalar remainder.
    std::fill(row + keys.length, row + padded_keys, std::numeric_limits<float>::lowest());
    softmax_in_place(row, padded_keys);
  }
  std::uninitialized_value_construct_n(mixed, heads * parts);
  for_each_block(operands.inputs.values, [&](Index head, const float* own, const Rows& block) {
    mix_block(mixed + head * parts, own, block);
  });
  for (Index head = 0; head < heads; ++head) {
    for (Index part = 0; part < parts; ++part)
      mixed[head * parts + part].store(result + head * width + part * Part::kCount);
  }
  output.store(query, result);
}

}  // namespace

void decode_attention(const Rows& output, const AttentionOperands& operands) {
  for_each_range(std::ssize(operands.query_spans), kQueriesTogether, [&](Index begin, Index end, auto lanes) {
    for (Index example = begin; example < end; ++example) {
      if (output.bf16) {
        attend_one<lanes.value, std::uint16_t>(output, operands, example);
      } else {
        attend_one<lanes.value, float>(output, operands, example);
      }
    }
  });
}

}  // namespace kgtrain::cpu
