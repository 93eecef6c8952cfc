#include "inference/scoring/entailment.h"

#include <fmt/format.h>

#include <algorithm>

#include "cluster/collectives/over_ranks.h"
#include "hub/hub.h"
#include "kernels/exact.h"
#include "models/weight_import.h"
#include "text/triples/linearise.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kChecksTogether = 16;

std::string fact_sentence(const Triple& triple) {
  const auto [subject, predicate, object] = words_of(triple);
  return fmt::format("The {} of {} is {}.", predicate, subject, object);
}

}  // namespace

EntailmentScorer::EntailmentScorer(Group& world, const std::string& model, at::Device device)
    : world_(world),
      folder_(world.broadcast([&] { return find_model(model, ModelFiles::kAll).string(); })),
      model_(folder_),
      tokenizer_(load_tokenizer(folder_)),
      store_(world, model_.blocks(), {device, at::kFloat}, {.ranks = world.size()}),
      entailed_label_(std::ranges::find(model_.labels(), "entailment") - model_.labels().begin()) {
  if (entailed_label_ == std::ssize(model_.labels())) {
    throw InputError({{folder_ / "config.json"},
                      "none of the model's labels is `entailment`",
                      "use a model such as facebook/bart-large-mnli"});
  }
  store_.fill(published_weights(model_.architecture(), model_.blocks(), folder_, RandomKey(0)));
}

TokenIds EntailmentScorer::encode(const EntailmentCheck& check, const Location& origin) const {
  const Architecture& model = model_.architecture();
  TokenIds tokens{*model.start_token};
  std::ranges::copy(tokenizer_->encode(check.premise), std::back_inserter(tokens));
  tokens.insert(tokens.end(), 2, model.end_token);
  std::ranges::copy(tokenizer_->encode(check.hypothesis), std::back_inserter(tokens));
  tokens.push_back(model.end_token);
  if (std::ssize(tokens) <= model.positions) return tokens;
  throw InputError(
      {origin,
       fmt::format("the text and its facts come to {} tokens, and the entailment model takes at most {}",
                   tokens.size(), *model.positions),
       "split the entry"});
}

std::vector<EntailmentVerdict> EntailmentScorer::judge(const Segments& segments,
                                                       const std::vector<Triples>& graphs) {
  std::vector<EntailmentVerdict> verdicts(segments.size());
  std::vector<EntailmentCheck*> checks;
  std::vector<TokenIds> sequences;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    auto& [facts, text] = verdicts[i];
    text.hypothesis = trimmed(segments[i].hypothesis);
    for (const Triple& triple : graphs[i]) {
      facts.push_back({text.hypothesis, fact_sentence(triple)});
      text.premise += (text.premise.empty() ? "" : " ") + facts.back().hypothesis;
    }
    for (EntailmentCheck& fact : facts) checks.push_back(&fact);
    checks.push_back(&text);
    while (sequences.size() < checks.size())
      sequences.push_back(encode(*checks[sequences.size()], segments[i].origin));
  }
  const std::vector<Indices> bits = map_over_ranks(
      world_, "entailment", std::ssize(checks), inputs_together(kChecksTogether), [&](const Indices& batch) {
        std::vector<Indices> results(batch.size());
        if (batch.empty()) return results;
        std::vector<TokenIds> own;
        own.reserve(batch.size());
        for (const std::int64_t index : batch) own.push_back(sequences[index]);
        Pass pass(store_, Pass::Mode::kInference, false);
        const std::vector<float> logits = to_vector<float>(model_.logits(pass, own, store_.device()));
        for (std::size_t at = 0; at < logits.size(); ++at)
          results[at / model_.labels().size()].push_back(score_to_bits(logits[at]));
        return results;
      });
  for (std::size_t i = 0; i < checks.size(); ++i) {
    std::vector<float>& logits = checks[i]->logits;
    std::ranges::transform(bits[i], std::back_inserter(logits), score_from_bits);
    checks[i]->entailed = std::ranges::max_element(logits) - logits.begin() == entailed_label_;
  }
  return verdicts;
}

std::vector<Metric> entailment_metrics(const std::vector<EntailmentVerdict>& verdicts) {
  Metric of_facts{"entailment_facts", mean_of}, of_texts{"entailment_texts", mean_of};
  for (const auto& [facts, text] : verdicts) {
    of_facts.counts.push_back({static_cast<double>(std::ranges::count_if(facts, &EntailmentCheck::entailed)),
                               static_cast<double>(facts.size())});
    of_texts.counts.push_back({text.entailed ? 1.0 : 0.0, 1});
  }
  return {of_facts, of_texts};
}

}  // namespace kgtrain
