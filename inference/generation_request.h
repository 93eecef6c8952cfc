#pragma once

#include <functional>
#include <optional>
#include <string>

#include "inference/search/beam.h"
#include "models/stage_manifest.h"

namespace kgtrain {

// The papers' settings.
SearchSettings usual_search(StageManifest::Input input, bool decoder_only = false);

// The settings of one call of Generator::generate.
struct GenerationRequest {
  std::int64_t batch_size = 64;  // Inputs that a rank decodes together.
  // Unset for those of usual_search().
  std::optional<std::int64_t> beams;
  std::optional<double> length_penalty;
  std::optional<std::int64_t> no_repeat_ngram;
  std::optional<std::int64_t> max_tokens;
  std::int64_t n_best = 1;
  // With either, the `n_best` texts are drawn.
  std::optional<double> temperature;
  std::optional<double> top_p;
  // Of a graph's triples: planned, file or random. Empty for the one that the model was trained on.
  std::string order;
  std::uint64_t seed = 1;        // Of the random order and of sampling.
  bool prefer_coverage = false;  // Texts rank by how few names they leave out, and then by score.
  bool constrained = false;      // Every text has all of its concepts, or subjects and objects.
  bool attention = false;        // Each result has the encoder's attention among its concepts.

  // How messages name one of the members above, since the user may have set it by a flag or a key.
  std::function<std::string(const std::string& member)> name_of = std::identity();
  std::function<void()> before_step;  // As in SearchSettings.
};

// The request's search. A request that this model cannot serve is an InputError.
SearchSettings checked_search(const GenerationRequest& request, const StageManifest& manifest,
                              const Architecture& model);

}  // namespace kgtrain
