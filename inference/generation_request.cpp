#include "inference/generation_request.h"

#include <fmt/format.h>

#include "base/error.h"

namespace kgtrain {

constexpr std::int64_t kMostSamples = 1024;

SearchSettings usual_search(StageManifest::Input input, bool decoder_only) {
  if (input == StageManifest::Input::kTriples) return {.beams = 4, .max_tokens = 300};
  // Transformers would count a prompt's n-grams too, so an export could not write a concept of three tokens.
  return {.beams = 5, .length_penalty = 0.6, .no_repeat_ngram = decoder_only ? 0 : 3, .max_tokens = 64};
}

SearchSettings checked_search(const GenerationRequest& request, const StageManifest& manifest,
                              const Architecture& model) {
  const auto require = [&](bool holds, const std::string& cause, const char* action, const char* member) {
    if (!holds)
      throw InputError({.cause = cause, .remedy = fmt::format("{} {}", action, request.name_of(member))});
  };
  const SearchSettings usual = usual_search(manifest.input, model.is_decoder_only());
  SearchSettings search{.beams = request.beams.value_or(usual.beams),
                        .length_penalty = request.length_penalty.value_or(usual.length_penalty),
                        .no_repeat_ngram = request.no_repeat_ngram.value_or(usual.no_repeat_ngram),
                        .max_tokens = request.max_tokens.value_or(usual.max_tokens),
                        .n_best = request.n_best,
                        .before_step = request.before_step};
  if (request.temperature || request.top_p) {
    const Sampling sampling{request.temperature.value_or(1), request.top_p.value_or(1), request.seed};
    require(sampling.temperature > 0, "a temperature must be above 0", "raise", "temperature");
    require(sampling.top_p > 0 && sampling.top_p <= 1, "a share must be above 0 and at most 1", "change",
            "top_p");
    require(request.beams.value_or(1) == 1, "sampling uses no beams", "leave out", "beams");
    require(!request.constrained, "sampling cannot be constrained", "leave out", "constrained");
    require(request.n_best <= kMostSamples,
            fmt::format("at most {} texts are drawn for an input", kMostSamples), "lower", "n_best");
    search.beams = std::max<std::int64_t>(request.n_best, 1);
    search.sampling = sampling;
  }
  for (const auto& [member, count] :
       {std::pair("batch_size", request.batch_size), std::pair("beams", search.beams),
        std::pair("max_tokens", search.max_tokens), std::pair("n_best", search.n_best)})
    require(count >= 1, fmt::format("{} is too few", count), "raise", member);
  require(search.no_repeat_ngram >= 0, "a length cannot be negative", "raise", "no_repeat_ngram");
  require(search.n_best <= search.beams,
          fmt::format("{} beams cannot give {} texts", search.beams, search.n_best), "raise", "beams");
  require(!request.attention || model.graph.encoder, "this model's encoder has no graph layers", "leave out",
          "attention");

  const std::string& order = request.order;
  if (manifest.input == StageManifest::Input::kConcepts) {
    require(order.empty(), "this stage writes from concepts", "leave out", "order");
    require(!request.prefer_coverage, "this stage writes from concepts", "leave out", "prefer_coverage");
    return search;
  }
  require(order.empty() || order == "planned" || order == "file" || order == "random",
          fmt::format("there is no order '{}'", order), "use planned, file or random for", "order");
  require(order != "planned" || !manifest.planner_stage.empty(),
          "this realizer was trained without a planner", "leave out", "order");
  return search;
}

}  // namespace kgtrain
