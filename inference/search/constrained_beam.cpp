#include "inference/search/constrained_beam.h"

#include <algorithm>
#include <bit>
#include <map>

namespace kgtrain {
namespace {

// A score divides by the length, so further likely tokens can raise it. The bound on a hypothesis's score
// allows for so many tokens of probability 1.
constexpr std::int64_t kFreeTokens = 4;

}  // namespace

ConstrainedBeam::ConstrainedBeam(const SearchSettings& settings, std::int64_t decoder_start_token,
                                 std::int64_t end_token, const RequiredWords& words, std::size_t opening)
    : Beam(settings, decoder_start_token, end_token),
      words_(words),
      opening_(opening),
      states_{state_of(live().front().tokens, words.at_start())} {}

ConstrainedBeam::State ConstrainedBeam::state_of(const TokenIds& tokens,
                                                 const RequiredWords::Progress& progress) const {
  State state{progress,
              words_.steps_after(std::span(tokens).subspan(std::min(opening_, tokens.size())), progress)};
  for (const RequiredWords::Step& step : state.steps) state.wanted.push_back(step.token);
  if (progress.tokens_needed == 0) state.wanted.push_back(end_token());
  std::ranges::sort(state.wanted);
  state.wanted.erase(std::ranges::unique(state.wanted).begin(), state.wanted.end());
  return state;
}

bool ConstrainedBeam::is_hopeless(const Candidate& candidate, std::int64_t least_length) const {
  if (std::ssize(finished()) < settings().n_best) return false;
  const float hope = std::max(score(candidate.log_probability, least_length),
                              score(candidate.log_probability, least_length + kFreeTokens));
  return hope < finished()[settings().n_best - 1].score;
}

std::vector<Beam::Candidate> ConstrainedBeam::select(const std::vector<Candidate>& candidates) {
  for (const Candidate& candidate : candidates) {
    if (candidate.token == end_token() && states_[candidate.parent].progress.tokens_needed == 0)
      finish(candidate);
  }
  struct Entrant {
    Candidate candidate;
    RequiredWords::Progress progress;
  };
  std::map<int, std::vector<Entrant>, std::greater<>> banks;
  for (const Candidate& candidate : candidates) {
    if (candidate.token == end_token()) continue;
    const State& parent = states_[candidate.parent];
    const RequiredWords::Progress progress = words_.after(parent.progress, parent.steps, candidate.token);
    const std::int64_t least_length =
        std::ssize(live()[candidate.parent].tokens) + progress.tokens_needed + 1;
    if (least_length > settings().max_tokens || is_hopeless(candidate, least_length)) continue;
    banks[std::popcount(progress.met) + (progress.begun ? 1 : 0)].push_back({candidate, progress});
  }

  std::vector<Candidate> chosen;
  std::vector<State> states;
  for (std::int64_t place = 0; place < settings().beams; ++place) {
    for (const auto& [words, bank] : banks) {
      if (place >= std::ssize(bank) || std::ssize(chosen) == settings().beams) continue;
      const Candidate& candidate = chosen.emplace_back(bank[place].candidate);
      TokenIds tokens = live()[candidate.parent].tokens;
      tokens.push_back(candidate.token);
      states.push_back(state_of(tokens, bank[place].progress));
    }
  }
  states_ = std::move(states);
  return chosen;
}

}  // namespace kgtrain
