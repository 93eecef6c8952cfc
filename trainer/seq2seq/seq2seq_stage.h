#pragma once

#include <map>
#include <string>

#include "inference/concept_source.h"
#include "models/example_encoder.h"
#include "models/stage_manifest.h"
#include "trainer/neural/training_settings.h"
#include "trainer/seq2seq/sampling.h"
#include "trainer/seq2seq/selection.h"
#include "trainer/seq2seq/seq2seq_dataset.h"
#include "trainer/stage.h"

namespace kgtrain {

// What pretraining, fine-tuning and the realizer share: finding the model, laying it out, training it and
// describing it for generation. A task adds its examples.
class Seq2SeqStage : public Stage {
 public:
  StageInputs inputs() const override { return inputs_; }
  std::optional<StepTraits> step_traits() const override {
    StepTraits traits = training_.step_traits();
    traits.starts_from_stage = !start_stage_.empty();
    traits.has_frozen_weights = changes_.lora.has_value();
    return traits;
  }
  std::optional<Footprint> footprint(Group& world, const DeviceAndPrecision& compute) const override;
  std::optional<BatchShape> batch_shape() const override;
  nlohmann::json run(StageContext& context) override;

 protected:
  struct Defaults {
    std::string model;
    TrainingSettings training;
    StageManifest::Input input = StageManifest::Input::kConcepts;  // Concepts bring the `graph` keys.
    ExampleLengths lengths;      // Of the task's usual data, for plans that read none.
    bool has_references = true;  // Then a metric of texts can select the checkpoint.
  };

  struct Tools {
    StageContext& context;
    const Tokenizer& tokenizer;
    const ExampleEncoder& encoder;
    ConceptSource& concepts;
  };

  struct Data {
    Examples train;
    Examples dev;  // Perhaps none.
    std::map<std::string, std::int64_t> counts;
    // Optional, and collective: the task's own scores on the dev examples, beside their loss.
    std::function<std::map<std::string, double>(const Sampler&)> score;
    std::vector<DevInput> dev_inputs;  // For `select_by`.
  };

  Seq2SeqStage(const StageSetup& setup, const Defaults& defaults);

  // Collective.
  virtual Data load(const Tools& tools) = 0;

  // Reads a key that names a data file and adds the file to the inputs. Empty if the key is absent.
  std::filesystem::path data_file(const std::string& key, bool required);
  // Adds an earlier stage to the inputs.
  std::filesystem::path read_stage(const std::filesystem::path& folder);

  const StageSetup& setup() const { return setup_; }
  RandomKey seed() const { return RandomKey(setup_.seed).with(setup_.name); }
  StageManifest& manifest() { return manifest_; }
  // Where the weights start, unless `init_from` is set.
  void start_from_stage(const std::filesystem::path& folder);

 private:
  struct Described {
    std::filesystem::path folder;
    std::filesystem::path tokenizer_folder;
    std::unique_ptr<Tokenizer> tokenizer;
    std::unique_ptr<Seq2Seq> model;
  };

  Described describe_model(Group& world, bool is_begun) const;
  void settle_base(Group& world, const LowRank& lora, const std::filesystem::path& start);
  Footprint footprint_for(const Seq2Seq& model, const ExampleLengths& lengths,
                          const DeviceAndPrecision& compute) const;

  StageSetup setup_;
  StageInputs inputs_;
  StageManifest manifest_;
  std::string model_;
  bool pretrained_;
  ArchitectureChanges changes_;
  TrainingSettings training_;
  std::filesystem::path start_stage_;  // Perhaps empty. Unlike `init_from`, it is an input.
  bool softmax_over_targets_;
  std::optional<Selection> selection_;
  ExampleLengths usual_lengths_;
};

// The KG-BART paper's optimiser.
TrainingSettings kg_bart_training();

}  // namespace kgtrain
