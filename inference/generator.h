#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inference/completion.h"
#include "inference/concept_source.h"
#include "inference/generation.h"
#include "inference/generation_request.h"
#include "inference/planning.h"
#include "inference/search/required_words.h"
#include "inference/search/search_memory.h"
#include "kernels/ops/packed_weights.h"
#include "models/seq2seq.h"
#include "models/stage_manifest.h"
#include "shards/parameter_store.h"

namespace kgtrain {

struct LoadOptions {
  Sharding sharding = Sharding::kNone;  // Or kParameters, for a model that does not fit one device.
  std::optional<std::int64_t>
      memory;         // The bytes that a rank has for its searches, if not all that are free.
  std::string base;   // Where the base model of a stage with LoRA now is, if it has moved.
  bool int8 = false;  // For the matmuls; only on the CPU, and without sharding.
};

// A trained stage, loaded once, that writes texts for each input. Everything is collective, and every rank
// gets all texts.
class Generator {
 public:
  Generator(Group& world, const std::filesystem::path& stage, const DeviceAndPrecision& compute,
            const LoadOptions& options = {});

  // The inputs must be of the kind that the stage was trained on. Each checks the request itself, and gives
  // at most its `n_best` candidates.
  std::vector<Generation> generate(const std::vector<ConceptSet>& sets, const GenerationRequest& request);
  std::vector<Generation> generate(std::vector<GraphEntry> graphs, const GenerationRequest& request);

  const StageManifest& manifest() const { return manifest_; }
  const Architecture& architecture() const { return model_->architecture(); }

 private:
  struct CheckedRequest : GenerationRequest {
    SearchSettings search;
  };

  void load_weights(const std::filesystem::path& stage, const std::string& base);
  std::int64_t plan_packing(const LoadOptions& options, std::int64_t available);
  CheckedRequest check(const GenerationRequest& request, StageManifest::Input input) const;
  void put_in_order(std::vector<GraphEntry>& graphs, const CheckedRequest& request);
  std::vector<Generation> generate_distinct(const std::vector<ConceptSet>& sets,
                                            const CheckedRequest& request);
  Completion completion(const ExampleEncoder& encoder, const std::vector<Example>& examples,
                        const CheckedRequest& request);
  void add_attention(const std::vector<Example>& examples, const CheckedRequest& request,
                     std::vector<Generation>& generations);
  std::vector<Generation> decode(const std::vector<Example>& examples, const CheckedRequest& request,
                                 const std::vector<RequiredWords>& required = {});
  void warn_of_cut_texts(const std::vector<Generation>& generations, const CheckedRequest& request) const;

  Group& world_;
  DeviceAndPrecision compute_;
  StageManifest manifest_;
  std::unique_ptr<Tokenizer> tokenizer_;
  std::unique_ptr<Seq2Seq> model_;
  ParameterStore store_;
  ConceptSource concepts_;
  std::unique_ptr<PackedWeights> packed_;
  std::optional<SearchMemory> memory_;     // Measured once the weights are loaded.
  std::optional<TrainedPlanner> planner_;  // Loaded by the first request that needs it.
  std::vector<bool> ends_word_;            // Likewise.
};

}  // namespace kgtrain
