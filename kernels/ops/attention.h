#pragma once

#include "kernels/ops/dropout.h"
#include "kernels/packing.h"

namespace kgtrain {

// Multi-head attention in which an example's queries see that example's keys alone.
struct Attention {
  Packing queries;  // Dense.
  Packing keys;     // Dense too, if gradients are recorded.
  std::int64_t heads = 1;
  // Grouped-query attention: so many neighbouring query heads share one head of keys and values.
  std::int64_t group_size = 1;
  double scale = 1;
  // With fewer queries than keys, as when decoding from a KV cache, the queries stand at the last positions.
  bool causal = false;
  // Optional fp32 [heads, 2 * reach + 1], added to a score by the key's position less the query's, from
  // -reach on. reach is at least keys.longest() - 1.
  Tensor bias;
  DropoutMask dropout;  // On the queries' rows.

  // The columns of `projections`, read in order, are the queries, the keys and the values:
  // {qkv} or {q, kv}. They stay fused so that their gradients are written in place.
  // With width = heads * head width, q is [query tokens, width], kv is [key tokens, 2 * width / group_size],
  // and qkv has the columns of both. Returns [query tokens, width].
  Tensor operator()(const Tensors& projections) const;
};

}  // namespace kgtrain
