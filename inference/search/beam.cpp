#include "inference/search/beam.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace kgtrain {

TokenIds Beam::blocked_after(const TokenIds& tokens) const {
  TokenIds blocked;
  const std::int64_t context = settings_.no_repeat_ngram - 1;
  for (std::int64_t next = context; context >= 0 && next < std::ssize(tokens); ++next) {
    if (std::equal(tokens.end() - context, tokens.end(), tokens.begin() + next - context))
      blocked.push_back(tokens[next]);
  }
  return blocked;
}

std::int64_t Beam::candidates_needed() const {
  std::int64_t blocked = 0;
  for (const LiveHypothesis& hypothesis : live_)
    blocked = std::max(blocked, std::ssize(blocked_after(hypothesis.tokens)));
  return settings_.beams + 1 + blocked;  // One may be the end token.
}

std::vector<Beam::Move> Beam::advance(std::vector<Candidate> candidates) {
  std::vector<TokenIds> blocked;
  for (std::size_t parent = 0; parent < live_.size(); ++parent) {
    std::erase_if(blocked.emplace_back(blocked_after(live_[parent].tokens)), [&](std::int64_t token) {
      return std::ranges::binary_search(wanted_after(parent), token);
    });
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return std::ranges::count(blocked[candidate.parent], candidate.token) > 0;
  });
  for (Candidate& candidate : candidates) {
    if (!std::isfinite(candidate.log_probability))
      throw Error({.cause = "the model's scores are not finite",
                   .remedy = "try the precision fp32, or an earlier checkpoint"});
    candidate.log_probability += live_[candidate.parent].log_probability;
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::log_probability);
  const std::vector<Candidate> chosen = select(candidates);
  if (chosen.empty() && finished_.empty())
    throw InputError({.cause = "every next token would repeat an n-gram",
                      .remedy = "forbid only longer n-grams to repeat"});
  return continue_with(chosen);
}

std::vector<Beam::Candidate> Beam::select(const std::vector<Candidate>& candidates) {
  const bool at_limit = std::ssize(live_.front().tokens) == settings_.max_tokens;
  std::vector<Candidate> chosen;
  for (std::int64_t place = 0; place < std::ssize(candidates); ++place) {
    if (at_limit || candidates[place].token == end_token_) {
      if (place < settings_.beams) finish(candidates[place]);
    } else if (std::ssize(chosen) < settings_.beams) {
      chosen.push_back(candidates[place]);
    }
  }
  if (std::ssize(finished_) == settings_.beams) chosen.clear();
  return chosen;
}

float Beam::score(float log_probability, std::int64_t length) const {
  return log_probability / static_cast<float>(std::pow(length, settings_.length_penalty));
}

void Beam::finish(const Candidate& candidate) {
  const TokenIds& before = live_[candidate.parent].tokens;
  Hypothesis done{{before.begin() + 1, before.end()}, score(candidate.log_probability, std::ssize(before))};
  done.tokens.push_back(candidate.token);
  finished_.insert(std::ranges::upper_bound(finished_, done.score, std::greater(), &Hypothesis::score), done);
  if (std::ssize(finished_) > settings_.beams) finished_.pop_back();
}

// A parent's first child keeps its slot. Any other takes a slot that has fallen free, in which the start that
// the two share is already in place.
std::vector<Beam::Move> Beam::continue_with(std::span<const Candidate> chosen) {
  std::vector<bool> taken(settings_.beams);
  for (const Candidate& candidate : chosen) taken[live_[candidate.parent].slot] = true;
  std::vector<bool> has_child(live_.size());
  std::vector<LiveHypothesis> children;
  std::vector<Move> moves;
  for (const Candidate& candidate : chosen) {
    const LiveHypothesis& parent = live_[candidate.parent];
    LiveHypothesis& child = children.emplace_back(parent.tokens, candidate.log_probability, parent.slot);
    child.tokens.push_back(candidate.token);
    if (has_child[candidate.parent]) {
      child.slot = std::find(taken.begin(), taken.end(), false) - taken.begin();
      taken[child.slot] = true;
      const auto former = std::ranges::find(live_, child.slot, &LiveHypothesis::slot);
      const std::int64_t shared =
          former == live_.end()
              ? 0
              : std::ranges::mismatch(parent.tokens, former->tokens).in1 - parent.tokens.begin();
      moves.push_back({parent.slot, child.slot, shared});
    }
    has_child[candidate.parent] = true;
  }
  live_ = std::move(children);
  return moves;
}

}  // namespace kgtrain
