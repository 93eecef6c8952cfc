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

std::int64_t Beam::offers_needed() const {
  std::int64_t blocked = 0;
  for (const Open& hypothesis : open_)
    blocked = std::max(blocked, std::ssize(blocked_after(hypothesis.tokens)));
  return settings_.beams + 1 + blocked;  // One may be the end token.
}

std::vector<Beam::Move> Beam::advance(std::vector<Offer> offers) {
  for (std::size_t parent = 0; parent < open_.size(); ++parent) {
    for (const std::int64_t token : blocked_after(open_[parent].tokens)) {
      if (std::ranges::binary_search(wanted_after(parent), token)) continue;
      std::erase_if(offers,
                    [&](const Offer& offer) { return offer.parent == parent && offer.token == token; });
    }
  }
  for (Offer& offer : offers) {
    if (!std::isfinite(offer.log_probability))
      throw Error({.cause = "the model's scores are not finite",
                   .remedy = "try --precision fp32, or an earlier checkpoint"});
    offer.log_probability += open_[offer.parent].log_probability;
  }
  std::ranges::stable_sort(offers, std::greater(), &Offer::log_probability);
  const std::vector<Offer> chosen = select(offers);
  if (chosen.empty() && finished_.empty())
    throw InputError(
        {.cause = "every next token would repeat an n-gram", .remedy = "raise --no-repeat-ngram"});
  return continue_with(chosen);
}

std::vector<Beam::Offer> Beam::select(const std::vector<Offer>& offers) {
  const bool at_limit = std::ssize(open_.front().tokens) == settings_.max_tokens;
  std::vector<Offer> chosen;
  for (std::int64_t place = 0; place < std::ssize(offers); ++place) {
    if (at_limit || offers[place].token == end_token_) {
      if (place < settings_.beams) finish(offers[place]);
    } else if (std::ssize(chosen) < settings_.beams) {
      chosen.push_back(offers[place]);
    }
  }
  if (std::ssize(finished_) == settings_.beams) chosen.clear();
  return chosen;
}

float Beam::score(float log_probability, std::int64_t length) const {
  return log_probability / static_cast<float>(std::pow(length, settings_.length_penalty));
}

void Beam::finish(const Offer& offer) {
  const TokenIds& before = open_[offer.parent].tokens;
  Hypothesis done{{before.begin() + 1, before.end()}, score(offer.log_probability, std::ssize(before))};
  done.tokens.push_back(offer.token);
  finished_.insert(std::ranges::upper_bound(finished_, done.score, std::greater(), &Hypothesis::score), done);
  if (std::ssize(finished_) > settings_.beams) finished_.pop_back();
}

// A parent's first child keeps its slot. Any other takes a slot that has fallen free, in which the start that
// the two share is already in place.
std::vector<Beam::Move> Beam::continue_with(std::span<const Offer> chosen) {
  std::vector<bool> taken(settings_.beams);
  for (const Offer& offer : chosen) taken[open_[offer.parent].slot] = true;
  std::vector<bool> has_child(open_.size());
  std::vector<Open> children;
  std::vector<Move> moves;
  for (const Offer& offer : chosen) {
    const Open& parent = open_[offer.parent];
    Open& child = children.emplace_back(parent.tokens, offer.log_probability, parent.slot);
    child.tokens.push_back(offer.token);
    if (has_child[offer.parent]) {
      child.slot = std::find(taken.begin(), taken.end(), false) - taken.begin();
      taken[child.slot] = true;
      const auto former = std::ranges::find(open_, child.slot, &Open::slot);
      const std::int64_t shared =
          former == open_.end()
              ? 0
              : std::ranges::mismatch(parent.tokens, former->tokens).in1 - parent.tokens.begin();
      moves.push_back({parent.slot, child.slot, shared});
    }
    has_child[offer.parent] = true;
  }
  open_ = std::move(children);
  return moves;
}

}  // namespace kgtrain
