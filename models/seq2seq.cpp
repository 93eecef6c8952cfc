#include "models/seq2seq.h"

#include "kernels/ops/matmul.h"
#include "kernels/ops/packed_weights.h"
#include "kernels/optim/table_rows.h"
#include "models/family.h"

namespace kgtrain {
namespace {

Weight add_vocabulary_matrix(Block& block, const Architecture& architecture) {
  return block.add_vocabulary({.name = block.name() + ".weight",
                               .shape = {architecture.vocabulary, architecture.width},
                               .initial = Initial::normal(architecture.initial_scale),
                               .published_rows = architecture.published_vocabulary});
}

DecoderView whole_targets(const Batch& batch) {
  return {batch.target, batch.target.rows, batch.source.rows, batch.concepts.rows};
}

}  // namespace

Seq2Seq::Seq2Seq(Architecture architecture) : architecture_(std::move(architecture)) {
  if (architecture_.lora) blocks_.emplace_back(*architecture_.lora);
  output_block_ = embedding_block_ = &add_block(blocks_, architecture_.family->embedding);
  output_ = embedding_ = add_vocabulary_matrix(*embedding_block_, architecture_);
}

void Seq2Seq::add_output() {
  if (architecture_.tied) return;
  output_block_ = &add_block(blocks_, "lm_head");
  output_ = add_vocabulary_matrix(*output_block_, architecture_);
}

Batch Seq2Seq::prepare(std::span<const Example> examples, const VectorLookup& lookup,
                       const std::vector<RandomKey>& keys, at::Device device) const {
  Batch batch = make_batch(examples, architecture_, keys, device);
  if (architecture_.graph.any()) batch.concepts = make_concept_batch(examples, lookup, keys, device);
  return batch;
}

Tensor Seq2Seq::embed(Pass& pass, const Tensor& ids) {
  return pass.look_up(*embedding_block_, embedding_, ids);
}

Tensor Seq2Seq::states_before_labels(Pass& pass, const Batch& batch, const DecoderView& view) {
  if (architecture_.is_decoder_only()) {
    const Tensor all = run_decoder(pass, embed(pass, batch.target.ids), batch, {}, view);
    return pass.compute(
        [&] { return gather_rows(all.to(at::kFloat), batch.label_rows).to(all.scalar_type()); });
  }
  // One look-up for both sides, so that a sharded embedding is gathered once.
  const Tensor embedded = embed(pass, concatenate({batch.source.ids, batch.target.ids}));
  const std::int64_t boundary = batch.source.rows.rows();
  const Tensor source = pass.compute([=] { return embedded.slice(0, 0, boundary); });
  const Tensor target = pass.compute([=] { return embedded.slice(0, boundary); });
  return run_decoder(pass, target, batch, run_encoder(pass, source, batch), view);
}

Tensor Seq2Seq::states_before_labels(Pass& pass, const Batch& batch) {
  return states_before_labels(pass, batch, whole_targets(batch));
}

Tensor Seq2Seq::loss(Pass& pass, const Batch& batch, const LossSettings& settings) {
  const DecoderView view = whole_targets(batch);  // Backward still reads it.
  const Tensor hidden = states_before_labels(pass, batch, view);
  return pass.finish(*output_block_, [&] { return cross_entropy(hidden, output_, batch.labels, settings); });
}

Tensor Seq2Seq::encode(Pass& pass, const Batch& batch) {
  return run_encoder(pass, embed(pass, batch.source.ids), batch);
}

void Seq2Seq::prefill(Pass& pass, const Batch& batch, const DecoderView& view) {
  run_decoder(pass, embed(pass, view.target.ids), batch, {}, view);
}

Tensor Seq2Seq::logits(Pass& pass, const Batch& batch, const Tensor& encoded, const DecoderView& view) {
  const Tensor hidden = run_decoder(pass, embed(pass, view.target.ids), batch, encoded, view);
  return pass.visit(*output_block_, [&] {
    if (PackedWeights* packed = PackedWeights::in_scope())
      return packed->multiply(hidden, output_.value(), {}, at::kFloat);
    const Weight matrix = hidden.is_cuda() ? output_.padded() : output_;
    return matmul_to_fp32(hidden, matrix.value().t()).narrow(1, 0, architecture_.vocabulary);
  });
}

std::unique_ptr<Seq2Seq> make_seq2seq(const Architecture& architecture) {
  return architecture.family->make_seq2seq(architecture);
}

}  // namespace kgtrain
