#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/keyed_random.h"
#include "cluster/collectives/group.h"
#include "kg_partition/corpus/concept_forms.h"
#include "kg_partition/corpus/corpus_settings.h"

namespace kgtrain {

// In a `corpus` stage's folder. The second is there only if it has a set.
constexpr const char* kSetsFile = "sets.jsonl";
constexpr const char* kDevSetsFile = "dev-sets.jsonl";

// Draws concept sets from a stream of sentences. A sentence's place in the sample and its sets depend on its
// words alone, so any rank may be offered it.
class SetDrawer {
 public:
  // If there are `labelled` sets, only their concepts are drawn, and a word that has several ("holding")
  // stands for each as often as those sets have it.
  SetDrawer(const ConceptForms& forms, const DrawingSettings& settings,
            const std::vector<ConceptSet>& labelled);

  // Returns whether the sentence can give a set.
  bool offer(std::string_view sentence, const Words& words);

  struct Counts {
    std::int64_t sets = 0;
    std::int64_t dev_sets = 0;
  };
  // Collective. Rank 0 writes the files, and alone returns the counts.
  Counts write(Group& group, const std::filesystem::path& folder);

 private:
  struct Meaning {
    std::string concept_text;
    std::int64_t weight_up_to_here;
  };
  struct Sampled {
    std::uint64_t priority;
    std::string sentence;
    auto operator<=>(const Sampled&) const = default;
  };

  RandomKey key_of(const Words& words) const;
  std::set<std::string> draw(const Words& words, int round) const;
  void keep_first(std::int64_t count);
  std::vector<std::string> gather_sample(Group& group);
  std::int64_t write_sets(std::span<const std::string> sentences, std::int64_t wanted,
                          const std::filesystem::path& file) const;

  const TermIndex& forms_;
  DrawingSettings settings_;
  std::vector<std::vector<Meaning>> meanings_;  // By form, those that may be drawn.
  std::vector<Sampled> sample_;
};

}  // namespace kgtrain
