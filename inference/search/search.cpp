#include "inference/search/search.h"

#include <numeric>

#include "cluster/collectives/over_ranks.h"
#include "inference/search/batch_search.h"
#include "kernels/exact.h"
#include "kernels/ops/matmul.h"

namespace kgtrain {
namespace {

// A rank encodes so many batches at once, from which inputs join as others finish.
constexpr std::int64_t kBatchesAtHand = 4;

// To send between ranks: each hypothesis as its score's bits, its length and its tokens.
Indices flatten(std::span<const Hypothesis> hypotheses) {
  Indices numbers;
  for (const auto& [tokens, score] : hypotheses) {
    numbers.insert(numbers.end(), {score_to_bits(score), std::ssize(tokens)});
    numbers.insert(numbers.end(), tokens.begin(), tokens.end());
  }
  return numbers;
}

Hypotheses unflatten(const Indices& numbers) {
  Hypotheses hypotheses;
  for (auto next = numbers.begin(); next != numbers.end(); next += 2 + next[1])
    hypotheses.push_back({{next + 2, next + 2 + next[1]}, score_from_bits(next[0])});
  return hypotheses;
}

}  // namespace

std::int64_t most_tokens(const SearchSettings& settings, const Architecture& model) {
  return std::min(settings.max_tokens, model.positions.value_or(settings.max_tokens));
}

std::vector<Hypotheses> search(const LoadedModel& loaded, std::span<const Example> examples,
                               SearchSettings settings, const std::vector<RequiredWords>& required,
                               std::optional<std::int64_t> together) {
  Seq2Seq& model = loaded.model;
  ParameterStore& store = loaded.store;
  const Architecture& architecture = model.architecture();
  settings.max_tokens = most_tokens(settings, architecture);
  const Batch inputs = model.prepare(examples, loaded.lookup, {}, store.device());
  BatchSearch batch(loaded, examples, settings, required,
                    std::min(together.value_or(std::ssize(examples)), std::ssize(examples)));
  Tensor encoded;
  if (!architecture.is_decoder_only()) {
    Pass pass(store, Pass::Mode::kInference, inputs.empty());
    encoded = model.encode(pass, inputs);
  }

  while (store.any_needs_weights(!batch.is_over())) {
    if (settings.before_step) settings.before_step();
    const Indices joined = batch.admit();
    if (architecture.is_decoder_only() && store.any_needs_weights(!joined.empty())) {
      Pass pass(store, Pass::Mode::kInference, joined.empty());
      model.prefill(pass, inputs, batch.prompt_view(joined));
    }
    Pass pass(store, Pass::Mode::kInference, batch.is_over());
    const Tensor logits = model.logits(pass, inputs, encoded, batch.view(inputs));
    if (!batch.is_over()) batch.advance(logits);
  }
  return batch.results();
}

std::vector<Hypotheses> search_over_ranks(const LoadedModel& loaded, const std::vector<Example>& inputs,
                                          const SearchSettings& settings, const Batching& batching,
                                          const std::vector<RequiredWords>& required) {
  // The graph layers have LibTorch's operators, which round by the batch's shape.
  const bool rows_are_independent = !loaded.model.architecture().graph.any() &&
                                    matmul_rows_are_independent(loaded.store.compute().options());
  const std::int64_t most = rows_are_independent ? batching.fitting : inputs_together(batching.fitting);
  const std::int64_t together = std::min(batching.asked, most);
  const std::int64_t at_hand = std::min(kBatchesAtHand * together, most);
  // Texts of like length end together, which keeps a batch full.
  Indices longest_first(inputs.size());
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::stable_sort(longest_first, std::greater(),
                           [&](std::int64_t index) { return inputs[index].source.size(); });
  const std::vector<Indices> found = map_over_ranks(
      loaded.store.world(), "generating", std::ssize(inputs), at_hand, [&](const Indices& batch) {
        std::vector<Example> own;
        own.reserve(batch.size());
        std::vector<RequiredWords> words;
        for (const std::int64_t place : batch) {
          own.push_back(inputs[longest_first[place]]);
          if (!required.empty()) words.push_back(required[longest_first[place]]);
        }
        std::vector<Indices> results;
        for (const Hypotheses& hypotheses : search(loaded, own, settings, words, together))
          results.push_back(
              flatten(std::span(hypotheses).first(std::min(settings.n_best, std::ssize(hypotheses)))));
        return results;
      });
  std::vector<Hypotheses> all(inputs.size());
  for (std::size_t place = 0; place < found.size(); ++place)
    all[longest_first[place]] = unflatten(found[place]);
  return all;
}

}  // namespace kgtrain
