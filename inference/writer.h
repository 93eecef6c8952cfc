#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "inference/model_card.h"
#include "models/seq2seq.h"
#include "shards/parameter_store.h"
#include "text/commongen.h"
#include "text/webnlg.h"

namespace kgtrain {

struct WritingSettings {
  bool shard_parameters = false;
  std::int64_t batch_size = 64;  // A rank's.
  std::int64_t max_tokens = 0;   // 0 for the papers' limits: 64 from concepts, 300 from triples.
};

// A trained stage that writes a text for each input. Everything is collective, and every rank gets all texts.
class Writer {
 public:
  Writer(Group& world, const std::filesystem::path& stage, const Compute& compute,
         const WritingSettings& settings);

  std::vector<std::string> write(const std::vector<ConceptSet>& sets);
  std::vector<std::string> write(std::vector<GraphEntry> graphs);

 private:
  std::vector<std::string> decode(const std::vector<Example>& examples, const VectorLookup& lookup,
                                  std::int64_t default_limit);

  Group& world_;
  Compute compute_;
  WritingSettings settings_;
  ModelCard card_;
  std::unique_ptr<Tokenizer> tokenizer_;
  std::unique_ptr<Seq2Seq> model_;
  ParameterStore store_;
};

}  // namespace kgtrain
