#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "inference/beam.h"
#include "inference/model_card.h"
#include "models/seq2seq.h"
#include "shards/parameter_store.h"
#include "text/commongen.h"
#include "text/webnlg.h"

namespace kgtrain {

// The papers' settings.
SearchSettings usual_search(ModelCard::Input input);

struct WritingSettings {
  bool shard_parameters = false;
  std::int64_t batch_size = 64;  // A rank's.
  SearchSettings search;
  // Of a graph's triples: planned, file or random. Empty for the one that the model was trained on.
  std::string order;
  std::uint64_t seed = 1;
  bool prefer_coverage = false;  // Texts rank by how few names they leave out, and then by score.
};

struct Candidate {
  std::string text;
  Hypothesis found;
  std::vector<std::string> missing;  // The subjects and objects that it does not mention.
};

struct Writing {
  Triples plan;                       // None from concepts.
  std::string source;                 // What the model read.
  std::vector<Candidate> candidates;  // Best first; at least one.
};

// A trained stage that writes texts for each input. Everything is collective, and every rank gets all texts.
class Writer {
 public:
  Writer(Group& world, const std::filesystem::path& stage, const Compute& compute,
         const WritingSettings& settings);

  std::vector<Writing> write(const std::vector<ConceptSet>& sets);
  std::vector<Writing> write(std::vector<GraphEntry> graphs);

 private:
  void put_in_order(std::vector<GraphEntry>& graphs);
  std::vector<Writing> decode(const std::vector<Example>& examples, const VectorLookup& lookup);

  Group& world_;
  Compute compute_;
  WritingSettings settings_;
  ModelCard card_;
  std::unique_ptr<Tokenizer> tokenizer_;
  std::unique_ptr<Seq2Seq> model_;
  ParameterStore store_;
};

}  // namespace kgtrain
