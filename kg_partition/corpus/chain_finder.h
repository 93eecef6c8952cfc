#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kg_partition/corpus/chain.h"
#include "kg_partition/corpus/corpus_file.h"

namespace kgtrain {

struct ChainQuery {
  const std::vector<std::string>* concepts = nullptr;
  // An example's target. If the corpus has it, it supplies no edge, or the model would learn to copy.
  std::string_view own_text;
};

struct FoundChains {
  std::vector<Chain> chains;
  std::int64_t own_texts_in_corpus = 0;
};

// The edges among the concepts of a set, from a `corpus` stage and its graph.
class ChainFinder {
 public:
  // `edges` is a stage's setting: all, corpus, graph or shuffled. Opens on any number of ranks.
  ChainFinder(Group& world, const std::filesystem::path& corpus_folder, std::string edges);

  enum class Detail { kTextOnly, kWithEdges };
  // Every rank passes the same queries and gets all chains. Collective.
  FoundChains find(const std::vector<ChainQuery>& queries, Detail detail) const;

 private:
  void find_batch(std::span<const ChainQuery> queries, Detail detail, FoundChains& found) const;

  CorpusShard corpus_;
  std::string edges_;
};

}  // namespace kgtrain
