#include "inference/search/constrained_beam.h"

#include <algorithm>
#include <bit>
#include <map>

namespace kgtrain {
namespace {

// A score divides by the length, so likely tokens can raise it. A hypothesis is credited with so many for
// free.
constexpr std::int64_t kFreeTokens = 4;

}  // namespace

ConstrainedBeam::ConstrainedBeam(const SearchSettings& settings, std::int64_t decoder_start_token,
                                 std::int64_t end_token, const RequiredWords& words, std::size_t opening)
    : Beam(settings, decoder_start_token, end_token),
      words_(words),
      opening_(opening),
      states_{state_of(open().front().tokens, words.at_start())} {}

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

bool ConstrainedBeam::is_hopeless(const Offer& offer, std::int64_t least_length) const {
  if (std::ssize(finished()) < settings().n_best) return false;
  const float hope = std::max(score(offer.log_probability, least_length),
                              score(offer.log_probability, least_length + kFreeTokens));
  return hope < finished()[settings().n_best - 1].score;
}

std::vector<Beam::Offer> ConstrainedBeam::select(const std::vector<Offer>& offers) {
  for (const Offer& offer : offers) {
    if (offer.token == end_token() && states_[offer.parent].progress.tokens_needed == 0) finish(offer);
  }
  struct Entrant {
    Offer offer;
    RequiredWords::Progress progress;
  };
  std::map<int, std::vector<Entrant>, std::greater<>> banks;
  for (const Offer& offer : offers) {
    if (offer.token == end_token()) continue;
    const State& parent = states_[offer.parent];
    const RequiredWords::Progress progress = words_.after(parent.progress, parent.steps, offer.token);
    const std::int64_t least_length = std::ssize(open()[offer.parent].tokens) + progress.tokens_needed + 1;
    if (least_length > settings().max_tokens || is_hopeless(offer, least_length)) continue;
    banks[std::popcount(progress.met) + (progress.begun ? 1 : 0)].push_back({offer, progress});
  }

  std::vector<Offer> chosen;
  std::vector<State> states;
  for (std::int64_t place = 0; place < settings().beams; ++place) {
    for (const auto& [words, bank] : banks) {
      if (place >= std::ssize(bank) || std::ssize(chosen) == settings().beams) continue;
      const Offer& offer = chosen.emplace_back(bank[place].offer);
      TokenIds tokens = open()[offer.parent].tokens;
      tokens.push_back(offer.token);
      states.push_back(state_of(tokens, bank[place].progress));
    }
  }
  states_ = std::move(states);
  return chosen;
}

}  // namespace kgtrain
