#include "kg_partition/grounding/neighbours.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "cluster/activity.h"
#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

// A rank asks for the names of about this many neighbours at a time.
constexpr std::size_t kNamesInBatch = 100000;

struct Concept {
  NodeId node = kNoNode;
  Tags tags = 0;
  std::vector<float> vector;
};

// One concept of one set.
struct Mention {
  std::int32_t set = 0;
  std::int32_t position = 0;
};

struct Chosen {
  Mention mention;
  NodeId node = kNoNode;
  std::int32_t relation = 0;
};

struct Word {
  Tags tags = 0;
  std::vector<float> vector;
};

struct Candidate {
  const Edge* edge = nullptr;  // The heaviest of the parallel ones.
  const Word* word = nullptr;
};

// A noun keeps adjectives and a verb adverbs. Only a word that is neither keeps nouns or verbs.
Tags neighbour_tags(const std::string& given_tag, Tags tags) {
  if (given_tag == "N") tags = kNoun;
  if (given_tag == "V") tags = kVerb;
  if (tags == 0) tags = kNoun;
  if ((tags & (kNoun | kVerb)) != 0)
    return ((tags & kNoun) != 0 ? kAdjective : 0) | ((tags & kVerb) != 0 ? kAdverb : 0);
  return ((tags & kAdjective) != 0 ? kNoun : 0) | ((tags & kAdverb) != 0 ? kVerb : 0);
}

// Sums in a fixed order, so that every rank and machine ranks alike. An empty vector is zero.
float dot(const std::vector<float>& left, const std::vector<float>& right) {
  float even = 0;
  float odd = 0;
  std::size_t index = 0;
  for (; index + 1 < left.size(); index += 2) {
    even += left[index] * right[index];
    odd += left[index + 1] * right[index + 1];
  }
  return index < left.size() ? even + odd + left[index] * right[index] : even + odd;
}

// By the concepts' text. One that is not a node takes the first of its lemmas that is.
std::unordered_map<std::string, Concept> find_concepts(const GraphShard& graph, const NeighbourRules& rules,
                                                       const std::vector<ConceptSet>& sets) {
  std::unordered_map<std::string, Concept> concepts;
  std::vector<std::string> spellings;
  std::vector<Concept*> spelled;
  for (const ConceptSet& set : sets) {
    for (const std::string& text : set.concepts) {
      const auto [entry, added] = concepts.try_emplace(text);
      if (!added) continue;
      const std::string term = term_of(text);
      entry->second = {.tags = rules.lexicon.tags(term), .vector = rules.word_vectors.of_term(term)};
      spellings.push_back(term);
      std::ranges::move(rules.lexicon.lemmas(term), std::back_inserter(spellings));
      spelled.resize(spellings.size(), &entry->second);
    }
  }
  const std::vector<NodeId> nodes = graph.find(spellings);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (spelled[index]->node != kNoNode || nodes[index] == kNoNode) continue;
    *spelled[index] = {nodes[index], rules.lexicon.tags(spellings[index]),
                       rules.word_vectors.of_term(spellings[index])};
  }
  return concepts;
}

// A concept's owner chooses its neighbours, for every set that mentions it.
class RobertaForMultipleChoice {
 public:
  RobertaForMultipleChoice(const GraphShard& graph, const NeighbourRules& rules,
                           const std::vector<ConceptSet>& sets, const std::function<bool(NodeId)>& eligible)
      : graph_(graph),
        rules_(rules),
        sets_(sets),
        eligible_(eligible),
        concepts_(find_concepts(graph, rules, sets)) {}

  NeighbourChoice choose() {
    std::map<NodeId, std::vector<Mention>> own_mentions;
    for (std::int32_t set = 0; set < std::ssize(sets_); ++set) {
      GroundedSet& grounded = choice_.sets.emplace_back();
      for (const std::string& text : sets_[set].concepts) {
        const NodeId node = concepts_.at(text).node;
        if (node != kNoNode && graph_.owns(node)) {
          own_mentions[node].push_back({set, static_cast<std::int32_t>(grounded.size())});
        }
        grounded.push_back({.text = text_of(text), .entity = node == kNoNode ? kNoVector : node});
      }
    }
    for (auto next = own_mentions.begin(); graph_.group().any(next != own_mentions.end());) {
      auto first = next;
      std::vector<NodeId> neighbours;
      for (; next != own_mentions.end() && neighbours.size() < kNamesInBatch; ++next) {
        for (const Edge& edge : graph_.edges(next->first)) neighbours.push_back(edge.other);
      }
      const std::unordered_map<NodeId, Word> words = fetch_words(std::move(neighbours));
      for (; first != next; ++first) choose_for(first->first, first->second, words);
    }
    for (const auto& [mention, node, relation] : all_gather_values(graph_.group(), chosen_)) {
      choice_.sets[mention.set][mention.position].neighbours.push_back({node, relation});
    }
    choice_.concepts = std::ssize(concepts_);
    choice_.concepts_with_word_vector =
        std::ranges::count_if(concepts_, [](const auto& entry) { return !entry.second.vector.empty(); });
    return std::move(choice_);
  }

 private:
  std::unordered_map<NodeId, Word> fetch_words(std::vector<NodeId> nodes) const {
    sort_distinct(nodes);
    const std::vector<std::string> names = graph_.fetch_names(nodes);
    std::unordered_map<NodeId, Word> words;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      words[nodes[index]] = {rules_.lexicon.tags(names[index]), rules_.word_vectors.of_term(names[index])};
    }
    return words;
  }

  std::vector<Candidate> candidates_of(NodeId node, Tags wanted,
                                       const std::unordered_map<NodeId, Word>& words) {
    std::vector<Candidate> candidates;
    for (const Edge& edge : graph_.edges(node)) {
      const Word& word = words.at(edge.other);
      if (!eligible_(edge.other) || (!rules_.lexicon.empty() && (word.tags & wanted) == 0)) continue;
      if (candidates.empty() || candidates.back().edge->other != edge.other) {
        candidates.push_back({&edge, &word});
        choice_.candidates.push_back(NodePair::of(node, edge.other));
      } else if (edge.weight > candidates.back().edge->weight) {
        candidates.back().edge = &edge;
      }
    }
    return candidates;
  }

  void choose_for(NodeId node, const std::vector<Mention>& mentions,
                  const std::unordered_map<NodeId, Word>& words) {
    std::map<Tags, std::vector<Candidate>> by_wanted_tags;
    for (const Mention& mention : mentions) {
      const ConceptSet& set = sets_[mention.set];
      const Tags wanted =
          neighbour_tags(mention.position < std::ssize(set.tags) ? set.tags[mention.position] : "",
                         concepts_.at(set.concepts[mention.position]).tags);
      const auto [entry, added] = by_wanted_tags.try_emplace(wanted);
      if (added) entry->second = candidates_of(node, wanted, words);
      choose_among(entry->second, mention);
    }
    note_progress();
  }

  void choose_among(const std::vector<Candidate>& candidates, const Mention& mention) {
    std::vector<std::string> texts = sets_[mention.set].concepts;
    std::ranges::sort(texts);  // So that not even rounding depends on the set's order.
    std::vector<NodeId> members;
    std::vector<float> context(rules_.word_vectors.width());
    for (const std::string& text : texts) {
      const Concept& member = concepts_.at(text);
      members.push_back(member.node);
      std::ranges::transform(member.vector, context, context.begin(), std::plus());
    }

    std::vector<std::pair<float, const Edge*>> ranked;  // Edges lie in the order of the neighbours' names.
    for (const auto& [edge, word] : candidates) {
      if (std::ranges::count(members, edge->other) != 0) continue;
      ranked.emplace_back(rules_.word_vectors.empty() ? -edge->weight : -dot(word->vector, context), edge);
    }
    const auto kept = ranked.begin() + std::min<std::int64_t>(rules_.count, std::ssize(ranked));
    std::partial_sort(ranked.begin(), kept, ranked.end());
    for (auto next = ranked.begin(); next != kept; ++next) {
      chosen_.push_back({mention, next->second->other, next->second->relation});
    }
  }

  const GraphShard& graph_;
  const NeighbourRules& rules_;
  const std::vector<ConceptSet>& sets_;
  const std::function<bool(NodeId)>& eligible_;
  std::unordered_map<std::string, Concept> concepts_;
  std::vector<Chosen> chosen_;
  NeighbourChoice choice_;
};

}  // namespace

NeighbourChoice choose_neighbours(const GraphShard& graph, const NeighbourRules& rules,
                                  const std::vector<ConceptSet>& sets,
                                  const std::function<bool(NodeId)>& eligible) {
  return RobertaForMultipleChoice(graph, rules, sets, eligible).choose();
}

std::string describe_concepts(const std::vector<std::string>& concepts, const std::string& problem) {
  constexpr std::size_t kShown = 8;
  return fmt::format("{} concept{} {}: {}{}", concepts.size(), concepts.size() == 1 ? "" : "s", problem,
                     fmt::join(std::span(concepts).first(std::min(kShown, concepts.size())), ", "),
                     concepts.size() > kShown ? ", ..." : "");
}

}  // namespace kgtrain
