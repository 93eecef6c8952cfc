#include "kg_partition/corpus/chain_problem.h"

#include <algorithm>
#include <cmath>

#include "kg_partition/corpus/best_order.h"
#include "text/triples/triple.h"

namespace kgtrain {
namespace {

// Taken off each count, since a phrase that was seen once is mostly chance.
constexpr double kDiscount = 0.75;
// Two concepts may also follow each other with no edge, at this share of the second one's frequency.
constexpr double kGapShare = 0.02;
// A fact of the graph says less than a phrase, but more than nothing.
constexpr double kFactOverGap = 4;
constexpr double kUnseenMentions = 0.5;
// Scores are whole numbers, so that walks of the same steps tie exactly.
constexpr double kScoreUnits = 1e6;

std::string spaced(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() || second.starts_with("'s") ? "" : " ") + second;
}

}  // namespace

ChainProblem::ChainProblem(const CorpusShard& corpus, std::vector<const ChainConcept*> concepts,
                           const std::vector<Words>& left_out_sentences)
    : corpus_(corpus) {
  for (const Words& sentence : left_out_sentences)
    std::ranges::copy(corpus.terms().phrases_of(sentence), std::back_inserter(left_out_));
  std::ranges::sort(left_out_);
  all_mentions_ = static_cast<double>(1 + corpus.mention_count() -
                                      std::ranges::count(left_out_, kMentioned, &LinkingPhrase::next));

  // Ties must not depend on the order in which a set lists its concepts, which may be the sentence's.
  std::ranges::sort(concepts, {}, &ChainConcept::text);
  for (int index = 0; index < std::ssize(concepts); ++index) {
    for (const std::int32_t form : concepts[index]->forms) {
      const std::int64_t mentions = corpus.mentions(form) - left_out({form, kMentioned});
      if (mentions > 0) choices_.push_back({concepts[index], form, static_cast<double>(mentions)});
    }
    if (choices_.size() == concept_of_choice_.size())
      choices_.push_back({concepts[index], std::nullopt, kUnseenMentions});
    concept_of_choice_.resize(choices_.size(), index);
  }
  const std::int64_t sentences = corpus.sentence_count() - std::ssize(left_out_sentences);
  choices_.push_back({.mentions = std::max(kUnseenMentions, static_cast<double>(sentences))});
}

std::int64_t ChainProblem::left_out(const LinkingPhrase& phrase) const {
  return std::ssize(std::ranges::equal_range(left_out_, phrase));
}

void ChainProblem::list_pairs(std::vector<std::pair<std::int32_t, std::int32_t>>& pairs) const {
  for (const Choice& from : choices_) {
    if (!from.form) continue;
    pairs.insert(pairs.end(), {{*from.form, kOpening}, {*from.form, kEnding}});
    for (const Choice& to : choices_) {
      if (to.form && to.concept_of != from.concept_of) pairs.emplace_back(*from.form, *to.form);
    }
  }
}

std::int64_t ChainProblem::depth() const {
  std::int64_t most = 0;
  for (std::int64_t index = 0, run = 0; index < std::ssize(left_out_); ++index) {
    const LinkingPhrase& phrase = left_out_[index];
    const bool same_pair =
        index > 0 && left_out_[index - 1].form == phrase.form && left_out_[index - 1].next == phrase.next;
    run = same_pair ? run + 1 : 1;
    most = std::max(most, run);
  }
  return most + 1;
}

std::optional<CountedPhrase> ChainProblem::best_phrase(std::span<const CountedPhrase> commonest_first) const {
  std::optional<CountedPhrase> best;
  for (const auto& [phrase, stored] : commonest_first) {
    const std::int64_t count = stored - left_out(phrase);
    if (count > 0 && (!best || count > best->count || (count == best->count && phrase < best->phrase)))
      best = {phrase, count};
  }
  return best;
}

ChainProblem::Step ChainProblem::step(const Choice& from, const Choice& to, const FetchedEdges& edges) const {
  Step best{kGapShare * to.mentions / all_mentions_};
  std::span<const CountedPhrase> phrases;
  if (from.concept_of == nullptr) {
    if (to.form) phrases = phrases_between(edges.phrases, *to.form, kOpening);
  } else if (to.concept_of == nullptr) {
    if (from.form) phrases = phrases_between(edges.phrases, *from.form, kEnding);
  } else {
    if (from.form && to.form) phrases = phrases_between(edges.phrases, *from.form, *to.form);
    const auto fact = edges.facts.find({from.concept_of->node, to.concept_of->node});
    if (fact != edges.facts.end()) best = {kFactOverGap * best.probability, std::nullopt, &fact->second};
  }
  if (const std::optional<CountedPhrase> phrase = best_phrase(phrases)) {
    best = {std::max(best.probability, (static_cast<double>(phrase->count) - kDiscount) / from.mentions),
            phrase};
  }
  return best;
}

std::string ChainProblem::text_of(const Choice& choice) const {
  if (choice.form) return corpus_.terms().forms.terms()[*choice.form];
  return choice.concept_of == nullptr ? "" : choice.concept_of->text;
}

void ChainProblem::append(const Choice& from, const Choice& to, const Step& step, Chain& chain) const {
  const auto name = [](const Choice& end) { return end.concept_of == nullptr ? "" : end.concept_of->text; };
  std::string link = "...";
  if (step.phrase) {
    link = corpus_.terms().text_of_link(step.phrase->phrase);
    chain.edges.push_back({name(from), name(to), spaced(spaced(text_of(from), link), text_of(to)),
                           static_cast<double>(step.phrase->count)});
  } else if (step.fact != nullptr) {
    const std::string& relation = corpus_.graph().relations()[step.fact->relation];
    link = "(" + predicate_words(relation) + ")";
    chain.edges.push_back({name(from), name(to), relation, step.fact->weight, true});
  }
  chain.text = spaced(spaced(chain.text, link), text_of(to));
}

Chain ChainProblem::solve(const FetchedEdges& edges) const {
  OrderProblem problem{concept_of_choice_};
  for (const Choice& from : choices_) {
    std::vector<std::int64_t>& row = problem.scores.emplace_back();
    for (const Choice& to : choices_) {
      const bool is_step = from.concept_of != to.concept_of;
      row.push_back(is_step ? std::llround(kScoreUnits * std::log(step(from, to, edges).probability)) : 0);
    }
  }
  std::vector<int> order = best_order(problem);
  order.push_back(problem.boundary());
  Chain chain;
  for (int from = problem.boundary(); const int to : order) {
    append(choices_[from], choices_[to], step(choices_[from], choices_[to], edges), chain);
    from = to;
  }
  return chain;
}

}  // namespace kgtrain
