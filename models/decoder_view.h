#pragma once

#include <functional>
#include <map>

#include "models/batch.h"

namespace kgtrain {

// The KV cache of all decoder layers while generating.
class KeyValueCache {
 public:
  // A slot has the rows of one text, and a row holds one token's key and value.
  KeyValueCache(std::int64_t slots, std::int64_t slot_rows) : slots_(slots), slot_rows_(slot_rows) {}

  std::int64_t slot_rows() const { return slot_rows_; }
  void lengthen_slots(std::int64_t slot_rows);

  // The rows [tokens] that the next step's tokens go to.
  void write_at(Tensor rows) { next_rows_ = std::move(rows); }
  // In every layer. Both are [count], and no row is in both.
  void copy_rows(const Tensor& from, const Tensor& to);

  // `owner` is the address of the sublayer that asks. Stores [tokens, 2 * width] and returns [rows, 2 *
  // width].
  Tensor extend(const void* owner, const Tensor& keys_and_values);
  Tensor once(const void* owner, const std::function<Tensor()>& compute);

 private:
  std::int64_t slots_;
  std::int64_t slot_rows_;
  Tensor next_rows_;
  std::map<const void*, Tensor> histories_;
  std::map<const void*, Tensor> constants_;
};

// What the decoder's queries are and what they may see: whole targets in training, and in generation one new
// token of each live hypothesis.
struct DecoderView {
  Sequences target;
  Packing history;   // The self-attention's keys.
  Packing source;    // In the encoder's output.
  Packing concepts;  // In the batch's concepts.
  KeyValueCache* cache = nullptr;

  // Attention's operands, from the new tokens' fused projection, whose first columns are the queries.
  Tensors with_history(const void* owner, const Tensor& projections, std::int64_t query_width) const;
  // Keys and values that do not depend on the target: generation computes them at its first step only.
  Tensor constant(const void* owner, const std::function<Tensor()>& compute) const;
};

}  // namespace kgtrain
