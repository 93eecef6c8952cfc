#pragma once

#include "base/keyed_random.h"
#include "inference/search/beam.h"

namespace kgtrain {

// Draws `beams` texts for one input, by temperature and nucleus sampling (Holtzman et al. 2020). A draw
// depends on the key, the text's number and its position alone, and so on no batch or rank.
class SampledBeam final : public Beam {
 public:
  SampledBeam(const SearchSettings& settings, std::int64_t decoder_start_token, std::int64_t end_token,
              RandomKey key)
      : Beam(settings, decoder_start_token, end_token),
        sampling_(settings.sampling.value_or(Sampling())),
        key_(key) {}

  // What follows live()[parent]: one token, or at the first draw one for each text. Their log-probabilities
  // are the model's own.
  std::vector<Candidate> draw(std::size_t parent, std::span<const float> logits);

 private:
  std::vector<Candidate> select(const std::vector<Candidate>& candidates) override;

  Sampling sampling_;
  RandomKey key_;
  bool has_drawn_ = false;
};

}  // namespace kgtrain
