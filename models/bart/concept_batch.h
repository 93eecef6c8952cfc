#pragma once

#include <functional>
#include <span>
#include <vector>

#include "kernels/ops/graph_attention.h"
#include "models/example.h"

namespace kgtrain {

// Frozen TransE vectors by id, as [ids, width] in the compute type.
struct VectorLookup {
  std::function<Tensor(const std::vector<std::int64_t>&)> entities;
  std::function<Tensor(const std::vector<std::int64_t>&)> relations;
};

// The graph's side of a batch. Concepts, and their slots, are packed like tokens.
struct ConceptBatch {
  Packing rows;
  Tensor vectors;  // [concepts, width]
  GraphEdges same_set;

  // A concept's slots are itself, with the zero relation, then its neighbours. None in pretraining.
  Packing slot_rows;
  Tensor slot_entities;   // [slots, width]
  Tensor slot_relations;  // [slots, width]
  GraphEdges own_slots;

  // From subwords to concepts: the windows of two tokens, [concepts, most], the last repeated as padding.
  Tensor window_firsts;
  Tensor window_seconds;
  Tensor has_second;  // [concepts, 1, 1]; 0 for a concept of one token.

  // From concepts back to subwords: each source token's concept, [tokens], and the weight of each of the
  // convolution's two taps at that token, [tokens, 2].
  Tensor token_concepts;
  Tensor token_taps;

  // If set, each of the encoder's graph layers adds its attention: [concepts, most, heads].
  Tensors* encoder_attention = nullptr;
};

// Calls each look-up exactly once, even for no examples, so that they may be collective.
ConceptBatch make_concept_batch(std::span<const Example> examples, const VectorLookup& lookup,
                                const std::vector<RandomKey>& keys, at::Device device);

}  // namespace kgtrain
