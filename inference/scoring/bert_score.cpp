#include "inference/scoring/bert_score.h"

#include <fmt/format.h>

#include <array>

#include "cluster/collectives/over_ranks.h"
#include "hub/hub.h"
#include "kernels/exact.h"
#include "models/example_encoder.h"
#include "models/weight_import.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kSegmentsTogether = 16;
constexpr std::array kNames{"bertscore_precision", "bertscore_recall", "bertscore_f1"};

std::int64_t compared_layer(const std::filesystem::path& folder, std::optional<std::int64_t> asked) {
  const std::int64_t depth = read_architecture(folder, {}, ModelKind::kEncoder).encoder.layers();
  if (asked > depth)
    throw InputError({{folder}, fmt::format("the model has {} layers", depth), "lower --bertscore-layer"});
  if (asked) return *asked;
  const std::map<std::int64_t, std::int64_t> by_depth{{6, 5}, {12, 10}, {24, 17}};
  const auto found = by_depth.find(depth);
  if (found != by_depth.end()) return found->second;
  throw InputError(
      {{folder}, "BERTScore has no usual layer for a model of this depth", "give --bertscore-layer"});
}

// The start and end tokens can be matched, but weigh nothing themselves.
std::array<float, 3> compare(const Tensor& hypothesis, const Tensor& reference) {
  if (hypothesis.size(0) == 2 || reference.size(0) == 2) return {};
  const Tensor cosines = hypothesis.mm(reference.t());
  const auto mean_best = [&](int across) {
    return cosines.amax(across).slice(0, 1, -1).mean().item<float>();
  };
  const float precision = mean_best(1);
  const float recall = mean_best(0);
  return {precision, recall, 2 * precision * recall / (precision + recall)};
}

}  // namespace

BertScorer::BertScorer(Group& world, const std::string& model, std::optional<std::int64_t> layer,
                       at::Device device)
    : world_(world),
      folder_(world.broadcast([&] { return find_model(model, ModelFiles::kAll).string(); })),
      tokenizer_(load_tokenizer(folder_)),
      model_(read_architecture(folder_, {.encoder_layers = compared_layer(folder_, layer)},
                               ModelKind::kEncoder)),
      store_(world, model_.blocks(), {device, at::kFloat}, {.ranks = world.size()}) {
  store_.fill(published_weights(model_.architecture(), model_.blocks(), folder_, RandomKey(0)));
}

// Of each segment's hypothesis and then its references, on the host.
Tensors BertScorer::unit_states(const Segments& segments, std::span<const std::int64_t> chosen) {
  const ExampleEncoder encoder(model_.architecture(), *tokenizer_);
  std::vector<Example> examples;
  Indices lengths;
  for (const std::int64_t index : chosen) {
    const auto add = [&](const std::string& text) {
      const std::string words(trimmed(text));
      examples.push_back(
          {.source = encoder.sentence(words.empty() ? "" : " " + words, segments[index].origin)});
      lengths.push_back(std::ssize(examples.back().source));
    };
    add(segments[index].hypothesis);
    std::ranges::for_each(segments[index].references, add);
  }
  if (examples.empty()) return {};
  Pass pass(store_, Pass::Mode::kInference, false);
  const Tensor states = model_.encode(pass, pack_sources(examples, {}, store_.device())).cpu();
  return states.div(states.square().sum(1, true).sqrt()).split_with_sizes(lengths);
}

std::vector<Metric> BertScorer::measure(const Segments& segments) {
  const std::vector<Indices> bits = map_over_ranks(
      world_, "BERTScore", std::ssize(segments), inputs_together(kSegmentsTogether),
      [&](const Indices& batch) {
        const Tensors states = unit_states(segments, batch);
        std::vector<Indices> results;
        auto next = states.begin();
        for (const std::int64_t index : batch) {
          const Tensor& hypothesis = *next++;
          std::array<float, 3> best{-1, -1, -1};
          for (std::size_t i = 0; i < segments[index].references.size(); ++i)
            std::ranges::transform(best, compare(hypothesis, *next++), best.begin(), std::ranges::max);
          Indices& result = results.emplace_back();
          for (const float score : best) result.push_back(score_to_bits(score));
        }
        return results;
      });
  std::vector<Metric> metrics;
  for (std::size_t kind = 0; kind < kNames.size(); ++kind) {
    Metric& metric = metrics.emplace_back(kNames[kind], mean_of);
    for (const Indices& scores : bits) metric.counts.push_back({score_from_bits(scores[kind]), 1});
  }
  return metrics;
}

}  // namespace kgtrain
