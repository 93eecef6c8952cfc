#pragma once

#include <memory>

#include "cluster/collectives/over_ranks.h"
#include "inference/search/search.h"

namespace kgtrain {

// Inputs' beams and their KV cache. An input waits for a seat in the cache, which has a slot for each of its
// hypotheses, and gives it up when it ends. The decoder sees one row for each live hypothesis. Without an
// encoder, each slot starts with the prompt, whose last token is the beam's start token.
class BatchSearch {
 public:
  BatchSearch(const LoadedModel& loaded, std::span<const Example> examples, const SearchSettings& settings,
              const std::vector<RequiredWords>& required, std::int64_t seats);

  bool is_over() const { return running_.empty() && next_waiting_ == std::ssize(inputs_); }
  // Gives the free seats to waiting inputs, and returns those.
  Indices admit();

  // The prompts of these inputs, which go to each one's first slot.
  DecoderView prompt_view(const Indices& joined);
  // The latest token of each live hypothesis. `batch` has all the examples.
  DecoderView view(const Batch& batch);
  // With the logits [rows of view(), vocabulary].
  void advance(const Tensor& logits);

  std::vector<Hypotheses> results() const;

 private:
  struct Input {
    std::unique_ptr<Beam> beam;
    std::int64_t start = 0;  // The position of its start token.
    std::int64_t steps = 0;
    std::int64_t seat = 0;

    std::int64_t position() const { return start + steps; }
  };
  using Candidates = std::vector<std::vector<Beam::Candidate>>;  // For each running input.

  std::int64_t first_row(const Input& input, std::int64_t slot) const;
  bool is_forced(const Input& input) const { return input.steps == 0 && forced_token_; }
  Candidates draw(const Tensor& logits);
  Candidates likeliest(const Tensor& logits) const;

  std::span<const Example> examples_;
  SearchSettings settings_;
  at::Device device_;
  std::optional<std::int64_t> forced_token_;  // Opens every text.
  std::int64_t latest_start_ = 0;
  KeyValueCache cache_{0, 0};
  std::vector<Input> inputs_;
  Indices running_;
  Indices free_seats_;
  std::int64_t next_waiting_ = 0;
};

}  // namespace kgtrain
