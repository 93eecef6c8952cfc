#pragma once

#include "inference/search/beam.h"
#include "inference/search/required_words.h"

namespace kgtrain {

// In nats: what a required word is expected to cost, and how far a hypothesis may fall behind for each text
// asked.
struct Pruning {
  float word_cost = 2.5;
  float margin = 2;
};

// A beam whose every finished text has all required words. Hypotheses compete only with those that have as
// many of them, and these banks share the beam evenly: dynamic beam allocation (Post and Vilar 2018).
class ConstrainedBeam final : public Beam {
 public:
  // `opening` counts the tokens before a text's first, with the decoder's start token. The limit of tokens
  // must leave room for the words and the end token.
  ConstrainedBeam(const SearchSettings& settings, std::int64_t decoder_start_token, std::int64_t end_token,
                  const RequiredWords& words, std::size_t opening, Pruning pruning = {});

  TokenIds wanted_after(std::size_t parent) const override { return states_[parent].wanted; }

 private:
  struct State {
    RequiredWords::Progress progress;
    std::vector<RequiredWords::Step> steps;
    TokenIds wanted;
  };

  std::vector<Candidate> select(const std::vector<Candidate>& candidates) override;
  bool is_hopeless(float log_probability, std::int64_t length) const;
  State state_of(const TokenIds& tokens, const RequiredWords::Progress& progress) const;

  const RequiredWords& words_;
  std::size_t opening_;
  Pruning pruning_;
  std::vector<State> states_;  // Of each live hypothesis.
};

}  // namespace kgtrain
