#include "inference/greedy.h"

#include <numeric>

#include "inference/over_ranks.h"

namespace kgtrain {
namespace {

// The view of step `position` for the unfinished examples.
DecoderView view_at(std::int64_t position, const std::vector<std::int64_t>& unfinished,
                    const TokenIds& latest, const Batch& inputs, KeyValueCache& cache,
                    std::int64_t capacity) {
  const at::Device device = inputs.source.ids.device();
  std::vector<RowSpan> histories;
  std::vector<std::int64_t> new_rows;
  for (const std::int64_t example : unfinished) {
    histories.push_back({example * capacity, position + 1});
    new_rows.push_back(example * capacity + position);
  }
  cache.write_at(to_tensor(new_rows, device));
  const Tensor ids = to_tensor(latest, device);
  return {
      .target = {Packing::dense(std::vector<std::int64_t>(unfinished.size(), 1), device), ids,
                 ids.new_full(ids.sizes(), position)},
      .history = Packing(histories, device),
      .source = inputs.source.rows.select(unfinished),
      .concepts = inputs.concepts.rows.examples() > 0 ? inputs.concepts.rows.select(unfinished) : Packing(),
      .cache = &cache};
}

}  // namespace

std::vector<TokenIds> generate_greedily(Seq2Seq& model, ParameterStore& store, const Batch& inputs,
                                        std::int64_t max_tokens) {
  const Architecture& architecture = model.architecture();
  const std::int64_t count = inputs.source.rows.examples();
  Pass encoding(store, Pass::Mode::kInference, count == 0);
  const Tensor encoded = model.encode(encoding, inputs);

  std::vector<TokenIds> outputs(count);
  std::vector<std::int64_t> unfinished(count);
  std::iota(unfinished.begin(), unfinished.end(), 0);
  TokenIds latest(count, architecture.decoder_start_token);
  KeyValueCache cache(count, max_tokens);
  for (std::int64_t position = 0; position < max_tokens && store.any_needs_weights(!unfinished.empty());
       ++position) {
    Pass pass(store, Pass::Mode::kInference, unfinished.empty());
    const Tensor logits =
        model.logits(pass, inputs, encoded, view_at(position, unfinished, latest, inputs, cache, max_tokens));
    if (unfinished.empty()) continue;
    const TokenIds chosen = position == 0 && architecture.start_token
                                ? TokenIds(count, *architecture.start_token)
                                : to_vector<std::int64_t>(logits.argmax(1));
    const std::vector<std::int64_t> asked = std::exchange(unfinished, {});
    latest.clear();
    for (std::size_t i = 0; i < asked.size(); ++i) {
      outputs[asked[i]].push_back(chosen[i]);
      if (chosen[i] == architecture.end_token) continue;
      unfinished.push_back(asked[i]);
      latest.push_back(chosen[i]);
    }
  }
  return outputs;
}

std::vector<TokenIds> generate_over_ranks(Group& world, Seq2Seq& model, ParameterStore& store,
                                          const std::vector<Example>& inputs, const VectorLookup& lookup,
                                          GenerationLimits limits) {
  const std::int64_t max_tokens =
      std::min(limits.max_tokens, model.architecture().positions.value_or(limits.max_tokens));
  return map_over_ranks(
      world, "generating", std::ssize(inputs), limits.batch_size, [&](const Indices& batch) {
        std::vector<Example> own;
        own.reserve(batch.size());
        for (const std::int64_t index : batch) own.push_back(inputs[index]);
        return generate_greedily(model, store, model.prepare(own, lookup, {}, store.device()), max_tokens);
      });
}

}  // namespace kgtrain
