#include "inference/search/sampled_beam.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kgtrain {
namespace {

double total_of(const std::vector<double>& weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

// Zeroes all but the fewest largest weights that make up `top_p` of the total.
void keep_nucleus(std::vector<double>& weights, double top_p) {
  const double total = total_of(weights);
  // Smaller weights together are less than what is left out, so they need no sorting.
  const double least = (1 - top_p) * total / static_cast<double>(weights.size());
  std::vector<std::pair<double, std::size_t>> largest;
  for (std::size_t token = 0; token < weights.size(); ++token) {
    if (weights[token] >= least) largest.emplace_back(weights[token], token);
  }
  std::ranges::sort(largest, std::greater());
  std::ranges::fill(weights, 0.0);
  double kept = 0;
  for (const auto& [weight, token] : largest) {
    kept += weights[token] = weight;
    if (kept >= top_p * total) break;
  }
}

}  // namespace

std::vector<Beam::Candidate> SampledBeam::draw(std::size_t parent, std::span<const float> logits) {
  const double top = std::ranges::max(logits);
  double total = 0;
  for (const float logit : logits) total += std::exp(logit - top);
  if (!std::isfinite(total)) return {{parent, 0, NAN}};  // For advance() to report.

  const LiveHypothesis& hypothesis = live()[parent];
  std::vector<double> weights(logits.begin(), logits.end());
  for (const std::int64_t token : blocked_after(hypothesis.tokens)) weights[token] = -HUGE_VAL;
  const double top_allowed = std::ranges::max(weights);
  if (std::isinf(top_allowed)) return {{parent, 0, 0}};  // Blocked too, so advance() drops it.
  for (double& weight : weights) weight = std::exp((weight - top_allowed) / sampling_.temperature);
  if (sampling_.top_p < 1) keep_nucleus(weights, sampling_.top_p);
  std::partial_sum(weights.begin(), weights.end(), weights.begin());

  const std::int64_t texts = std::exchange(has_drawn_, true) ? 1 : settings().beams;
  std::vector<Candidate> drawn;
  for (std::int64_t text = hypothesis.slot; text < hypothesis.slot + texts; ++text) {
    const double point = weights.back() * key_.with(text).uniform(std::ssize(hypothesis.tokens));
    const std::int64_t token = std::upper_bound(weights.begin(), weights.end() - 1, point) - weights.begin();
    drawn.push_back({parent, token, static_cast<float>(logits[token] - top - std::log(total))});
  }
  return drawn;
}

std::vector<Beam::Candidate> SampledBeam::select(const std::vector<Candidate>& candidates) {
  const bool at_limit = std::ssize(live().front().tokens) == settings().max_tokens;
  std::vector<Candidate> chosen;
  for (const Candidate& candidate : candidates) {
    if (at_limit || candidate.token == end_token()) {
      finish(candidate);
    } else {
      chosen.push_back(candidate);
    }
  }
  return chosen;
}

}  // namespace kgtrain
