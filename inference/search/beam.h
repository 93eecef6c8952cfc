#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

struct Sampling {
  double temperature = 1;
  double top_p = 1;  // Only the likeliest tokens that make up this share of the probability are drawn.
  std::uint64_t seed = 1;
};

// One beam without n-gram blocking is greedy search.
struct SearchSettings {
  std::int64_t beams = 1;
  double length_penalty = 1;         // A score is the summed log-probability over the length to this power.
  std::int64_t no_repeat_ngram = 0;  // No run of so many tokens occurs twice; 0 for no such rule.
  std::int64_t max_tokens = 1;
  std::int64_t n_best = 1;            // The texts that are of use; at most `beams`.
  std::optional<Sampling> sampling;   // Then each beam is a text that is drawn by itself.
  std::function<void()> before_step;  // If set, it may throw to abandon the search.
};

struct Hypothesis {
  TokenIds tokens;  // With the end token, unless it reached the limit.
  float score = 0;
};
using Hypotheses = std::vector<Hypothesis>;

// The search for one input's text, by the rules of Transformers with early stopping. It knows no model.
class Beam {
 public:
  struct LiveHypothesis {
    TokenIds tokens;  // From the decoder's start token on.
    float log_probability = 0;
    std::int64_t slot = 0;  // Below `beams`: its place in the KV cache.
  };
  // A token that may follow live()[parent].
  struct Candidate {
    std::size_t parent = 0;
    std::int64_t token = 0;
    float log_probability = 0;
  };
  // What the KV cache must copy between slots: the positions from `first` up to the last that it computed.
  struct Move {
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::int64_t first = 0;
  };

  Beam(const SearchSettings& settings, std::int64_t decoder_start_token, std::int64_t end_token)
      : settings_(settings), end_token_(end_token), live_{{.tokens = {decoder_start_token}}} {}
  virtual ~Beam() = default;

  // None once the search is over.
  const std::vector<LiveHypothesis>& live() const { return live_; }
  // How many of each live hypothesis's likeliest tokens advance() needs as candidates.
  std::int64_t candidates_needed() const;
  // The tokens that it needs besides, however unlikely, in ascending order. No n-gram blocks them.
  virtual TokenIds wanted_after(std::size_t /*parent*/) const { return {}; }
  std::vector<Move> advance(std::vector<Candidate> candidates);
  // Best first.
  const Hypotheses& finished() const { return finished_; }

 protected:
  const SearchSettings& settings() const { return settings_; }
  std::int64_t end_token() const { return end_token_; }
  float score(float log_probability, std::int64_t length) const;
  void finish(const Candidate& candidate);
  TokenIds blocked_after(const TokenIds& tokens) const;

 private:
  // Finishes some candidates and returns those that stay live. They come likeliest first, each with the
  // log-probability of its whole text.
  virtual std::vector<Candidate> select(const std::vector<Candidate>& candidates);
  std::vector<Move> continue_with(std::span<const Candidate> chosen);

  SearchSettings settings_;
  std::int64_t end_token_;
  std::vector<LiveHypothesis> live_;
  Hypotheses finished_;
};

}  // namespace kgtrain
