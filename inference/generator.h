#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inference/attention_map.h"
#include "inference/concept_source.h"
#include "inference/search/beam.h"
#include "inference/search/required_words.h"
#include "models/seq2seq.h"
#include "models/stage_manifest.h"
#include "shards/parameter_store.h"
#include "text/datasets/commongen.h"
#include "text/datasets/webnlg.h"

namespace kgtrain {

// The papers' settings.
SearchSettings usual_search(StageManifest::Input input);

struct GenerationSettings {
  bool shard_parameters = false;
  std::int64_t batch_size = 64;  // A rank's.
  SearchSettings search;
  // Of a graph's triples: planned, file or random. Empty for the one that the model was trained on.
  std::string order;
  std::uint64_t seed = 1;
  bool prefer_coverage = false;  // Texts rank by how few names they leave out, and then by score.
  bool constrained = false;      // Every text has all of its concepts.
  bool with_attention = false;
};

struct GeneratedText {
  std::string text;
  Hypothesis found;
  std::vector<std::string> missing;  // The concepts, or subjects and objects, that it does not mention.
};

struct Generation {
  Triples plan;                           // None from concepts.
  std::string source;                     // What the model read.
  std::vector<GeneratedText> candidates;  // Best first; at least one.
  ConceptAttention attention;             // If the settings ask for it.
};

// A trained stage that writes texts for each input. Everything is collective, and every rank gets all texts.
class Generator {
 public:
  Generator(Group& world, const std::filesystem::path& stage, const DeviceAndPrecision& compute,
            const GenerationSettings& settings);

  std::vector<Generation> generate(const std::vector<ConceptSet>& sets);
  std::vector<Generation> generate(std::vector<GraphEntry> graphs);

 private:
  void put_in_order(std::vector<GraphEntry>& graphs);
  std::vector<Generation> generate_distinct(const std::vector<ConceptSet>& sets);
  void insist_on_concepts(const std::vector<ConceptSet>& sets, const std::vector<Example>& examples,
                          const VectorLookup& lookup, std::vector<Generation>& generations);
  void add_attention(const std::vector<Example>& examples, const VectorLookup& lookup,
                     std::vector<Generation>& generations);
  std::vector<Generation> decode(const std::vector<Example>& examples, const VectorLookup& lookup,
                                 const std::vector<RequiredWords>& required = {});
  void warn_of_cut_texts(const std::vector<Generation>& generations) const;

  Group& world_;
  DeviceAndPrecision compute_;
  GenerationSettings settings_;
  StageManifest manifest_;
  std::unique_ptr<Tokenizer> tokenizer_;
  std::unique_ptr<Seq2Seq> model_;
  ParameterStore store_;
  std::optional<ConceptSource> concepts_;  // Opened at first use.
};

}  // namespace kgtrain
