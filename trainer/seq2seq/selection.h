#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/config/config.h"
#include "inference/search/search.h"
#include "models/stage_manifest.h"
#include "shards/memory_budget.h"
#include "text/metrics/metric.h"

namespace kgtrain {

// One input of the dev set, with all of its references.
struct DevInput {
  Example example;  // Without a target.
  Spelling spelling;
  std::vector<std::string> references;
  std::vector<std::string> concepts;  // None in a graph.
  Location origin;
};

// `select_by`: a metric of `kgtrain score`, on what `kgtrain generate` would write for the dev set.
class Selection {
 public:
  // Empty if the loss selects.
  static std::optional<Selection> read(const ConfigSection& config, StageManifest::Input input);

  std::string score_name() const { return "dev_" + metric_; }
  bool lower_is_better() const { return metric_ == "ter"; }

  // Leaves as many as `select_on` asks for, evenly spaced.
  std::vector<DevInput> thin_out(std::vector<DevInput> inputs) const;
  // Collective. Rank 0 alone returns the score.
  double score(const LoadedModel& loaded, const Tokenizer& tokenizer, const std::vector<DevInput>& inputs,
               const DeviceAndPrecision& compute, const MemoryBudget& budget) const;
  // Throws if the metric's program or model is not to be had, which would otherwise show only after an epoch.
  // Collective.
  void try_metric(Group& world, at::Device device) const;

 private:
  Selection() = default;

  double measure(Group& world, at::Device device, const Segments& segments,
                 const std::vector<std::vector<std::string>>& concepts) const;

  StageManifest::Input input_ = StageManifest::Input::kTriples;
  std::string metric_;
  std::optional<std::int64_t> most_inputs_;
  std::filesystem::path meteor_jar_;
  std::string bertscore_model_;
};

}  // namespace kgtrain
