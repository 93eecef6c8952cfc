#include "models/bart/graph_layers.h"

#include <ATen/ops/elu.h>
#include <ATen/ops/leaky_relu.h>

#include <limits>

#include "kernels/ops/activation.h"
#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

constexpr double kDeviation = 0.02;
constexpr double kLeakySlope = 0.01;

Linear add_new_linear(Block& block, const std::string& name, std::int64_t outputs, std::int64_t inputs,
                      Initial initial = Initial::normal(kDeviation)) {
  return add_linear(
      block, {{.name = name, .outputs = outputs, .inputs = inputs, .initial = initial, .added = true}});
}

// Each head's share of projection(rows) times that head's row of `score`. Both are linear, so the score is
// applied to the weights first, which leaves a product as narrow as the heads are many.
Tensor term(const Linear& projection, const Tensor& rows, const Tensor& score) {
  const Tensor folded = score.unsqueeze(1).bmm(projection.weight.variable().unflatten(0, score.sizes()));
  return rows.to(at::kFloat).mm(folded.squeeze(1).t());
}

}  // namespace

GraphAttention::GraphAttention(Block& block, const std::string& name, std::int64_t input_width,
                               std::int64_t width, std::int64_t heads)
    : query_(add_new_linear(block, name + ".query", width, input_width)),
      key_(add_new_linear(block, name + ".key", width, input_width)),
      value_(add_new_linear(block, name + ".value", width, input_width)),
      edge_(add_new_linear(block, name + ".edge", width, width)),
      score_(block.add(
          {name + ".score", {heads, 3 * width / heads}, Initial::normal(kDeviation), /*added=*/true})),
      heads_(heads) {}

Tensor GraphAttention::over_set(const Tensor& nodes, const Tensor& entities, const Sources& same_set,
                                Tensors* record) const {
  const Tensors score = score_.variable().chunk(3, 1);
  // The edge v_i - v_j is linear, so its term splits between the target and the source.
  const Tensor edge = term(edge_, entities, score[2]);
  return attend(term(query_, nodes, score[0]).add(edge), term(key_, nodes, score[1]).sub(edge), value_(nodes),
                same_set, record);
}

Tensor GraphAttention::over_slots(const Tensor& concepts, const Tensor& slots, const Tensor& relations,
                                  const Sources& own_slots) const {
  const Tensors score = score_.variable().chunk(3, 1);
  return attend(term(query_, concepts, score[0]),
                term(key_, slots, score[1]).add(term(edge_, relations, score[2])), value_(slots), own_slots);
}

Tensor GraphAttention::attend(const Tensor& target_terms, const Tensor& source_terms, const Tensor& values,
                              const Sources& sources, Tensors* record) const {
  const Tensor scores =
      at::leaky_relu(gather_rows(source_terms, sources.rows).add(target_terms.unsqueeze(1)), kLeakySlope);
  const Tensor weights =
      scores.masked_fill(sources.real.logical_not().unsqueeze(2), std::numeric_limits<float>::lowest())
          .softmax(1);
  if (record != nullptr) record->push_back(weights);
  const Tensor by_head = gather_rows(values.to(at::kFloat), sources.rows).unflatten(2, {heads_, -1});
  return at::elu(by_head.mul(weights.unsqueeze(3)).sum(1)).flatten(1).to(values.scalar_type());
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
