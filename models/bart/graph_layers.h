#pragma once

#include <optional>
#include <string>

#include "models/architecture.h"
#include "models/sublayers.h"

// What KG-BART adds to BART's layers (Liu et al. 2021); docs/methods.md has the equations.
namespace kgtrain {

// Multi-head graph attention. A score is a sum of three scalars, for the target, the source and the edge,
// so no pair of vectors is ever built.
class GraphAttention {
 public:
  GraphAttention(Block& block, const std::string& name, std::int64_t input_width, std::int64_t width,
                 std::int64_t heads);

  // Each concept over all of its set, with the difference of their entity vectors as the edge. `nodes` is
  // [concepts, input width], and `entities` and the result [concepts, width]. The attention weights are added
  // to `record`, if given.
  Tensor over_set(const Tensor& nodes, const Tensor& entities, const GraphEdges& same_set,
                  Tensors* record = nullptr) const;
  // Each concept over its slots, with the relation's vector as the edge. `slots` and `relations` are
  // [slots, width], and `concepts` and the result [concepts, width].
  Tensor over_slots(const Tensor& concepts, const Tensor& slots, const Tensor& relations,
                    const GraphEdges& own_slots) const;

 private:
  enum class Term { kTarget, kSource, kEdge };
  // From fp32 [rows, input width] to [rows, heads].
  Tensor term(Term kind, const Linear& projection, const Tensor& rows) const;

  Linear query_, key_, value_, edge_;
  Weight score_;  // [heads, 3 * head width]
};

// Pools subwords into concepts, lets the concepts attend to each other, and spreads them back over their
// subwords. The paper calls these SCI, MGAT and CSD.
class GraphEncoder {
 public:
  GraphEncoder(Block& block, const Architecture& model);

  // What is added to the input of the layer's feed-forward network. Both are [source tokens, width].
  Tensor operator()(const Tensor& x, const ConceptBatch& concepts) const;

 private:
  Weight taps_;
  Linear entity_;
  GraphAttention attention_;
  std::optional<Linear> graft_;
  Dropout entity_dropout_;
};

// The target attends to the concepts, refined by their neighbours and by each other: the paper's MHGAT.
class GraphDecoder {
 public:
  GraphDecoder(Block& block, const Architecture& model, const AttentionSpec& concept_attention);

  // Takes the place of `from_text`, the result of BART's cross-attention. All are [target tokens, width].
  Tensor operator()(const Tensor& y, const Tensor& from_text, const DecoderView& view,
                    const ConceptBatch& concepts) const;

 private:
  Tensor refine(const ConceptBatch& concepts) const;

  GraphAttention neighbours_;
  GraphAttention set_;
  CrossAttention attention_;
  Linear mix_;
  Dropout entity_dropout_;
  Dropout slot_dropout_;
};

}  // namespace kgtrain
