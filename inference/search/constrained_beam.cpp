#include "inference/search/constrained_beam.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

namespace kgtrain {
namespace {

struct Entrant {
  Beam::Candidate candidate;
  RequiredWords::Progress progress;
};
// By the words that they have or have begun, most first. Each bank has its likeliest first.
using Banks = std::map<int, std::vector<Entrant>, std::greater<>>;

// Drops those that are far less likely than one with as many words, or than any once the words are priced in.
// The first bank's best stays, so the search can always end.
void prune(Banks& banks, const Pruning& pruning) {
  float best_priced = std::numeric_limits<float>::lowest();
  for (const auto& [words, bank] : banks)
    best_priced = std::max(best_priced, bank.front().candidate.log_probability + pruning.word_cost * words);
  float best = std::numeric_limits<float>::lowest();
  for (auto& [words, bank] : banks) {
    best = std::max(best, bank.front().candidate.log_probability);
    const float rival =
        words == banks.begin()->first ? best : std::max(best, best_priced - pruning.word_cost * words);
    std::erase_if(bank, [&](const Entrant& entrant) {
      return entrant.candidate.log_probability < rival - pruning.margin;
    });
  }
}

}  // namespace

ConstrainedBeam::ConstrainedBeam(const SearchSettings& settings, std::int64_t decoder_start_token,
                                 std::int64_t end_token, const RequiredWords& words, std::size_t opening,
                                 Pruning pruning)
    : Beam(settings, decoder_start_token, end_token),
      words_(words),
      opening_(opening),
      pruning_{pruning.word_cost, pruning.margin * settings.n_best},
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

bool ConstrainedBeam::is_hopeless(float log_probability, std::int64_t length) const {
  return std::ssize(finished()) >= settings().n_best &&
         score(log_probability, length) < finished()[settings().n_best - 1].score;
}

std::vector<Beam::Candidate> ConstrainedBeam::select(const std::vector<Candidate>& candidates) {
  for (const Candidate& candidate : candidates) {
    if (candidate.token == end_token() && states_[candidate.parent].progress.tokens_needed == 0)
      finish(candidate);
  }
  Banks banks;
  std::optional<Entrant> nearest;  // To having all words.
  for (const Candidate& candidate : candidates) {
    if (candidate.token == end_token()) continue;
    const State& parent = states_[candidate.parent];
    const RequiredWords::Progress progress = words_.after(parent.progress, parent.steps, candidate.token);
    const std::int64_t least_length =
        std::ssize(live()[candidate.parent].tokens) + progress.tokens_needed + 1;
    // A model copies a value, so its tokens may cost nothing.
    const float hope =
        candidate.log_probability - (words_.are_values() ? 0 : pruning_.word_cost * progress.tokens_needed);
    if (least_length > settings().max_tokens || is_hopeless(hope, least_length)) continue;
    banks[std::popcount(progress.met) + (progress.begun ? 1 : 0)].push_back({candidate, progress});
    if (!nearest || progress.tokens_needed < nearest->progress.tokens_needed) nearest = {candidate, progress};
  }
  prune(banks, pruning_);

  std::vector<Candidate> chosen;
  std::vector<State> states;
  const auto choose = [&](const Entrant& entrant) {
    const auto is_same = [&](const Candidate& other) {
      return other.parent == entrant.candidate.parent && other.token == entrant.candidate.token;
    };
    if (std::ssize(chosen) == settings().beams || std::ranges::any_of(chosen, is_same)) return;
    chosen.push_back(entrant.candidate);
    TokenIds tokens = live()[entrant.candidate.parent].tokens;
    tokens.push_back(entrant.candidate.token);
    states.push_back(state_of(tokens, entrant.progress));
  };
  // Otherwise a bank can fill with texts that begin a long value again and again, and never write its end.
  if (words_.are_values() && nearest) choose(*nearest);
  for (std::int64_t place = 0; place < settings().beams; ++place) {
    for (const auto& [words, bank] : banks) {
      if (place < std::ssize(bank)) choose(bank[place]);
    }
  }
  states_ = std::move(states);
  return chosen;
}

}  // namespace kgtrain
