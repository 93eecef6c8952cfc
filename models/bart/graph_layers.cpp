#include "models/bart/graph_layers.h"

#include "kernels/ops/activation.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

constexpr double kDeviation = 0.02;

Linear add_new_linear(Block& block, const std::string& name, std::int64_t outputs, std::int64_t inputs,
                      Initial initial = Initial::normal(kDeviation)) {
  return add_linear(
      block, {{.name = name, .outputs = outputs, .inputs = inputs, .initial = initial, .added = true}});
}

}  // namespace

GraphAttention::GraphAttention(Block& block, const std::string& name, std::int64_t input_width,
                               std::int64_t width, std::int64_t heads)
    : query_(add_new_linear(block, name + ".query", width, input_width)),
      key_(add_new_linear(block, name + ".key", width, input_width)),
      value_(add_new_linear(block, name + ".value", width, input_width)),
      edge_(add_new_linear(block, name + ".edge", width, width)),
      score_(block.add(
          {name + ".score", {heads, 3 * width / heads}, Initial::normal(kDeviation), /*added=*/true})) {}

// Each head's share of projection(rows) times that head's part of the score. Both are linear, so the score is
// applied to the weights first, which leaves a product as narrow as the heads are many.
Tensor GraphAttention::term(Term kind, const Linear& projection, const Tensor& rows) const {
  return rows.mm(fold_into_heads(projection.weight, score_, static_cast<std::int64_t>(kind)).t());
}

Tensor GraphAttention::over_set(const Tensor& nodes, const Tensor& entities, const GraphEdges& same_set,
                                Tensors* record) const {
  const Tensor wide = nodes.to(at::kFloat);
  // The edge v_i - v_j is linear, so its term splits between the target and the source.
  const Tensor edge = term(Term::kEdge, edge_, entities.to(at::kFloat));
  const auto [output, weights] =
      attend_over_graph(term(Term::kTarget, query_, wide).add(edge),
                        term(Term::kSource, key_, wide).sub(edge), value_(nodes), same_set);
  if (record != nullptr) record->push_back(weights);
  return output;
}

Tensor GraphAttention::over_slots(const Tensor& concepts, const Tensor& slots, const Tensor& relations,
                                  const GraphEdges& own_slots) const {
  const Tensor source_terms =
      term(Term::kSource, key_, slots.to(at::kFloat)).add(term(Term::kEdge, edge_, relations.to(at::kFloat)));
  return attend_over_graph(term(Term::kTarget, query_, concepts.to(at::kFloat)), source_terms, value_(slots),
                           own_slots)
      .output;
}

GraphEncoder::GraphEncoder(Block& block, const Architecture& model)
    : taps_(block.add({block.name() + ".graph.taps", {2}, Initial::constant(0.5), /*added=*/true})),
      entity_(add_new_linear(block, block.name() + ".graph.entity", model.width, model.width)),
      attention_(block, block.name() + ".graph.set", 2 * model.width, model.width, model.encoder.heads),
      entity_dropout_("graph.entities", model.dropout) {
  if (model.graph.graft)
    graft_ =
        add_new_linear(block, block.name() + ".graph.graft", model.width, model.width, Initial::constant(0));
}

Tensor GraphEncoder::operator()(const Tensor& x, const ConceptBatch& concepts) const {
  const Tensor taps = taps_.variable();
  const Tensor tokens = x.to(at::kFloat);
  const Tensor windows =
      gather_rows(tokens, concepts.window_firsts)
          .mul(taps[0])
          .addcmul(gather_rows(tokens, concepts.window_seconds), concepts.has_second.mul(taps[1]));
  const Tensor words = windows.amax(1).to(x.scalar_type());

  const Tensor entities = drop(concepts.vectors, entity_dropout_.on(concepts.rows));
  Tensor updated = attention_.over_set(concatenate({words, entity_(entities)}, 1), entities,
                                       concepts.same_set, concepts.encoder_attention);
  // Linear and without a bias, so it can act on the concepts instead of their more numerous subwords.
  if (graft_) updated = (*graft_)(updated);

  const Tensor shares = concepts.token_taps.mul(taps).sum(1, true);
  return gather_rows(updated.to(at::kFloat), concepts.token_concepts).mul(shares).to(x.scalar_type());
}

GraphDecoder::GraphDecoder(Block& block, const Architecture& model, const AttentionSpec& concept_attention)
    : neighbours_(block, block.name() + ".graph.neighbours", model.width, model.width, model.decoder.heads),
      set_(block, block.name() + ".graph.set", model.width, model.width, model.decoder.heads),
      attention_(block, concept_attention),
      mix_(add_new_linear(block, block.name() + ".graph.mix", model.width, 2 * model.width,
                          {Initial::Kind::kRightIdentity})),
      entity_dropout_("graph.entities", model.dropout),
      slot_dropout_("graph.slots", model.dropout) {}

Tensor GraphDecoder::refine(const ConceptBatch& concepts) const {
  const Tensor entities = drop(concepts.vectors, entity_dropout_.on(concepts.rows));
  Tensor nodes = entities;
  if (concepts.slot_rows.rows() > 0) {
    nodes =
        neighbours_.over_slots(entities, drop(concepts.slot_entities, slot_dropout_.on(concepts.slot_rows)),
                               concepts.slot_relations, concepts.own_slots);
  }
  return set_.over_set(nodes, entities, concepts.same_set);
}

Tensor GraphDecoder::operator()(const Tensor& y, const Tensor& from_text, const DecoderView& view,
                                const ConceptBatch& concepts) const {
  const Tensor from_graph = attention_(y, view, view.concepts, [&] { return refine(concepts); });
  return mix_(concatenate({from_graph, from_text}, 1));
}

}  // namespace kgtrain
