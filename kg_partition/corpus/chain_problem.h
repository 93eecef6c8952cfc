#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kg_partition/corpus/chain.h"
#include "kg_partition/corpus/corpus_file.h"

namespace kgtrain {

struct ChainConcept {
  std::string text;
  NodeId node = kNoNode;
  std::vector<std::int32_t> forms;  // Those that the corpus has.
};

// What a batch of sets may use, fetched from the ranks that own it.
struct FetchedEdges {
  std::vector<CountedPhrase> phrases;               // Ordered as in the corpus.
  std::map<std::pair<NodeId, NodeId>, Edge> facts;  // The heaviest from the one node to the other.
};

// One set's search for its chain.
class ChainProblem {
 public:
  // The chain is the one that the corpus would give if it lacked those sentences.
  ChainProblem(const CorpusShard& corpus, std::vector<const ChainConcept*> concepts,
               const std::vector<Words>& left_out_sentences);

  // Adds the pairs of a form and what follows it whose phrases solve() needs.
  void list_pairs(std::vector<std::pair<std::int32_t, std::int32_t>>& pairs) const;
  // How many of a pair's commonest phrases are sure to include the best, once the left-out ones are taken
  // off.
  std::int64_t depth() const;

  Chain solve(const FetchedEdges& edges) const;

 private:
  // One way to write a concept, or the boundary of the sentence.
  struct Choice {
    const ChainConcept* concept_of = nullptr;
    std::optional<std::int32_t> form;
    double mentions = 0;
  };
  struct Step {
    double probability = 0;
    std::optional<CountedPhrase> phrase;
    const Edge* fact = nullptr;
  };

  std::int64_t left_out(const LinkingPhrase& phrase) const;
  std::optional<CountedPhrase> best_phrase(std::span<const CountedPhrase> commonest_first) const;
  Step step(const Choice& from, const Choice& to, const FetchedEdges& edges) const;
  std::string text_of(const Choice& choice) const;
  void append(const Choice& from, const Choice& to, const Step& step, Chain& chain) const;

  const CorpusShard& corpus_;
  std::vector<LinkingPhrase> left_out_;  // Ascending, with repeats.
  double all_mentions_ = 0;
  std::vector<Choice> choices_;  // By concept, and then the boundary.
  std::vector<int> concept_of_choice_;
};

}  // namespace kgtrain
