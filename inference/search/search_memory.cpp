#include "inference/search/search_memory.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "inference/search/search.h"
#include "kernels/dispatch.h"

namespace kgtrain {
namespace {

// A batch plans to take this much of a rank's memory, since the allocator leaves holes.
constexpr double kShareOfABatch = 0.5;
constexpr double kUsualTextTokens = 64;

// On the host, with their copies.
constexpr double kCandidateBytes = 96;
constexpr double kLiveTokenBytes = 80;
constexpr double kResultTokenBytes = 48;

}  // namespace

MemoryNeed SearchMemory::for_each_input(const SearchSettings& settings, double source_tokens) const {
  const double beams = settings.beams;
  const double tokens = most_tokens(settings, model_);
  const double vocabulary = model_.vocabulary;
  const StackShape& decoder = model_.decoder;
  const double key_and_value = 2.0 * decoder.key_width() * compute_.value_bytes();
  const double layer_values = sizeof(float) * (3.0 * decoder.feed_forward_width + 8.0 * model_.width);

  // One layer's more, for the rows that move between beams.
  const double prompts = model_.is_decoder_only() ? beams : 1;
  const double cache = (beams * tokens + prompts * source_tokens) * (decoder.layers() + 1) * key_and_value;
  const double logits = 3 * sizeof(float) * beams * vocabulary;
  double tensors = cache + logits + (beams + source_tokens) * layer_values;
  if (!use_tuned_kernels()) {
    // Plain attention copies every hypothesis's keys and values in fp32, and holds all scores.
    const double scores = 4 * sizeof(float) * decoder.heads;
    tensors += beams * (model_.is_decoder_only() ? tokens + source_tokens : std::max(tokens, source_tokens)) *
                   (3 * sizeof(float) * decoder.inner_width + scores) +
               source_tokens * source_tokens * scores;
  }
  const double candidates = std::min(vocabulary, beams + 1 + (settings.no_repeat_ngram > 0 ? tokens : 0));
  const double drawn_from = settings.sampling ? sizeof(float) * vocabulary : 0;
  return {.host = beams * (drawn_from + candidates * kCandidateBytes + tokens * kLiveTokenBytes),
          .device = tensors};
}

std::int64_t SearchMemory::most_inputs(const SearchSettings& settings, std::span<const Example> inputs,
                                       const std::function<std::string(const std::string&)>& name_of) const {
  std::size_t longest = 0;
  for (const Example& input : inputs) longest = std::max(longest, input.source.size());
  const std::int64_t tokens = most_tokens(settings, model_);
  const MemoryNeed each = for_each_input(settings, longest);
  // Every rank gets all results.
  const MemoryNeed results{.host = kResultTokenBytes * std::min<double>(tokens, kUsualTextTokens) *
                                   settings.n_best * std::ssize(inputs)};
  const MemoryNeed least{each.host + results.host, each.device};
  if (budget_.share(least) > 1) {
    throw InputError(
        {.cause = fmt::format("a search with {} beams of up to {} tokens needs {}", settings.beams, tokens,
                              budget_.shortage(least)),
         .remedy = budget_.share(each) > 1
                       ? fmt::format("lower {} or {}", name_of("max_tokens"), name_of("beams"))
                       : fmt::format("lower {}, or give fewer inputs at a time", name_of("beams"))});
  }
  const double fitting = kShareOfABatch * (1 - budget_.share(results)) / budget_.share(each);
  return static_cast<std::int64_t>(std::max(1.0, std::min<double>(fitting, std::ssize(inputs))));
}

}  // namespace kgtrain
