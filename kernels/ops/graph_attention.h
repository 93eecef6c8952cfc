#pragma once

#include "kernels/block.h"
#include "kernels/packing.h"

// Multi-head graph attention (GAT), in which a score is a term for the target plus one for the source. The
// CPU takes the plain definitions.
namespace kgtrain {

// Each target attends to a run of sources, and each source serves a run of targets.
struct GraphEdges {
  Packing sources;  // A span for each target; none is empty.
  Packing targets;  // A span for each source.
};

struct GraphAttentionResult {
  Tensor output;   // [targets, width], in the values' type.
  Tensor weights;  // [targets, most sources, heads] in fp32, for display: they take no gradient.
};

// elu(softmax(leaky_relu(target term + source term)) * values). The terms are fp32 [targets, heads] and
// [sources, heads], and `values` is [sources, width].
GraphAttentionResult attend_over_graph(const Tensor& target_terms, const Tensor& source_terms,
                                       const Tensor& values, const GraphEdges& edges);

// Each head's rows of `projection` [heads * head width, inputs], summed with the weights in that head's row
// of `scores` [heads, parts * head width], from column `part` * head width on. Returns fp32 [heads, inputs].
Tensor fold_into_heads(const Weight& projection, const Weight& scores, std::int64_t part);

}  // namespace kgtrain
