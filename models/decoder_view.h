#pragma once

#include <functional>
#include <map>

#include "models/batch.h"

namespace kgtrain {

// The keys and values of all decoder layers while generating.
class KeyValueCache {
 public:
  // Example e's token t is kept in row e * capacity + t.
  KeyValueCache(std::int64_t examples, std::int64_t capacity) : rows_(examples * capacity) {}

  // Where the next step's tokens go.
  void write_at(Tensor rows) { next_rows_ = std::move(rows); }

  // `owner` is the address of the sublayer that asks.
  Tensor extend(const void* owner, const Tensor& keys_and_values);
  Tensor once(const void* owner, const std::function<Tensor()>& compute);

 private:
  std::int64_t rows_;
  Tensor next_rows_;
  std::map<const void*, Tensor> entries_;
};

// What the decoder's queries are and what they may see: whole targets in training, and in generation one new
// token of each unfinished example.
struct DecoderView {
  Sequences target;
  Packing history;   // The self-attention's keys.
  Packing source;    // In the encoder's output.
  Packing concepts;  // In the batch's concepts.
  KeyValueCache* cache = nullptr;

  // The self-attention's input, from the fused projection of the new tokens.
  Tensors with_history(const void* owner, const Tensor& projections) const;
  // Keys and values that do not depend on the target: generation computes them at its first step only.
  Tensor constant(const void* owner, const std::function<Tensor()>& compute) const;
};

}  // namespace kgtrain
