#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "kg_partition/corpus/concept_forms.h"
#include "kg_partition/graph_shard.h"

namespace kgtrain {

// In a `corpus` stage's folder. docs/corpus.md has the format.
constexpr const char* kCorpusFile = "corpus.h5";

// `phrases` are ascending and distinct, and this rank owns their forms' nodes. Its `sentences` are ascending
// hashes, all below the next rank's. Collective.
void write_corpus_file(const GraphShard& graph, const ConceptForms& forms, std::vector<CountedPhrase> phrases,
                       const std::vector<std::int64_t>& sentences, const std::filesystem::path& folder);

// A rank's share of what was mined, beside its share of the graph.
class CorpusShard {
 public:
  CorpusShard(Group& group, const std::filesystem::path& folder);

  // The graph stage that the one in `folder` read.
  static std::filesystem::path graph_folder(const std::filesystem::path& folder);

  const GraphShard& graph() const { return graph_; }
  const CorpusTerms& terms() const { return terms_; }
  std::int64_t sentence_count() const { return sentence_count_; }
  std::int64_t mention_count() const { return mention_count_; }
  std::int64_t mentions(std::int32_t form) const { return mentions_[form]; }
  int owner(std::int32_t form) const { return graph_.owner(nodes_[form]); }

  // For an own form. The commonest come first.
  std::span<const CountedPhrase> phrases(std::int32_t form, std::int32_t next) const;
  // Those of the hashes that are sentences of the corpus, ascending. Every rank passes the same. Collective.
  std::vector<std::int64_t> find_sentences(std::vector<std::int64_t> hashes) const;

 private:
  GraphShard graph_;
  CorpusTerms terms_;
  std::vector<NodeId> nodes_;
  std::vector<std::int64_t> mentions_;
  std::int64_t mention_count_ = 0;
  std::int64_t sentence_count_ = 0;
  std::vector<std::int64_t> own_sentences_;
  std::vector<CountedPhrase> own_phrases_;
};

}  // namespace kgtrain
