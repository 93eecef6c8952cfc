#include "models/seq2seq.h"

#include "kernels/ops/matmul.h"
#include "models/family.h"

namespace kgtrain {
namespace {

Weight add_vocabulary_matrix(Block& block, const Architecture& architecture) {
  return block.add_vocabulary({.name = block.name() + ".weight",
                               .shape = {architecture.vocabulary, architecture.width},
                               .initial = Initial::normal(architecture.initial_scale),
                               .published_rows = architecture.published_vocabulary});
}

}  // namespace

Seq2Seq::Seq2Seq(Architecture architecture)
    : architecture_(std::move(architecture)),
      embedding_(add_vocabulary_matrix(blocks_.emplace_back("shared"), architecture_)),
      output_(embedding_),
      output_block_(&blocks_.front()) {}

void Seq2Seq::add_output() {
  if (architecture_.tied) return;
  output_block_ = &blocks_.emplace_back("lm_head");
  output_ = add_vocabulary_matrix(*output_block_, architecture_);
}

Batch Seq2Seq::prepare(std::span<const Example> examples, const VectorLookup& lookup,
                       const std::vector<RandomKey>& keys, at::Device device) const {
  Batch batch = make_batch(examples, architecture_.decoder_start_token, keys, device);
  if (architecture_.graph.any()) batch.concepts = make_concept_batch(examples, lookup, keys, device);
  return batch;
}

Tensor Seq2Seq::loss(Pass& pass, const Batch& batch, const LossSettings& settings) {
  // One look-up for both sides, so that a sharded embedding is gathered once.
  const Tensor embedded =
      pass.look_up(blocks_.front(), embedding_, concatenate({batch.source.ids, batch.target.ids}));
  const std::int64_t boundary = batch.source.rows.rows();
  const Tensor source = pass.compute([=] { return embedded.slice(0, 0, boundary); });
  const Tensor target = pass.compute([=] { return embedded.slice(0, boundary); });
  const DecoderView view{batch.target, batch.target.rows, batch.source.rows, batch.concepts.rows};
  const Tensor hidden = run_decoder(pass, target, batch, run_encoder(pass, source, batch), view);
  return pass.finish(*output_block_, [&] { return cross_entropy(hidden, output_, batch.labels, settings); });
}

Tensor Seq2Seq::encode(Pass& pass, const Batch& batch) {
  return run_encoder(pass, pass.look_up(blocks_.front(), embedding_, batch.source.ids), batch);
}

Tensor Seq2Seq::logits(Pass& pass, const Batch& batch, const Tensor& encoded, const DecoderView& view) {
  const Tensor hidden =
      run_decoder(pass, pass.look_up(blocks_.front(), embedding_, view.target.ids), batch, encoded, view);
  return pass.visit(*output_block_, [&] {
    const Weight matrix = hidden.is_cuda() ? output_.padded() : output_;
    return matmul_to_fp32(hidden, matrix.value().t()).narrow(1, 0, architecture_.vocabulary);
  });
}

std::unique_ptr<Seq2Seq> make_seq2seq(const Architecture& architecture) {
  return architecture.family->make_seq2seq(architecture);
}

}  // namespace kgtrain
