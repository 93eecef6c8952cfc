#include "kg_partition/embedding/transe_sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kgtrain {
namespace {

// Sampling weights are integers, so that their sums are the same on any layout.
constexpr double kTicketsOfALoneAnswer = 1 << 16;

// Filters out the negatives that make a training triple. Both lists are ascending, and either may be far
// longer.
void leave_out_answers(std::span<const Fact> answers, const std::vector<NodeId>& negatives,
                       std::uint8_t* counted) {
  auto answer = answers.begin();
  auto negative = negatives.begin();
  while (answer != answers.end() && negative != negatives.end()) {
    if (answer->tail < *negative) {
      answer = std::ranges::lower_bound(answer, answers.end(), *negative, {}, &Fact::tail);
    } else if (*negative < answer->tail) {
      negative = std::lower_bound(negative, negatives.end(), answer->tail);
    } else {
      counted[negative++ - negatives.begin()] = 0;
    }
  }
}

}  // namespace

TranseSampler::TranseSampler(const TranseData& data, const TranseSettings& settings)
    : data_(data), settings_(settings) {
  for (const bool replaces_tail : {false, true}) {
    sides_[replaces_tail].triples = data.own_triples(/*reversed=*/!replaces_tail);
    number_tickets(sides_[replaces_tail]);
  }
}

void TranseSampler::number_tickets(Side& side) const {
  const Tensor by_node = zero_tensor({data_.graph().node_count()}, at::kLong);
  const std::span<std::int64_t> tickets = elements<std::int64_t>(by_node);
  for (auto first = side.triples.begin(); first != side.triples.end();) {
    const auto end = std::find_if(first, side.triples.end(), [&](const Fact& fact) {
      return fact.head != first->head || fact.relation != first->relation;
    });
    const auto each = static_cast<std::int64_t>(std::ceil(
        kTicketsOfALoneAnswer * std::pow(static_cast<double>(end - first), -settings_.subsampling)));
    side.queries.push_back({tickets[first->head], each, {first, end}});
    tickets[first->head] += each * (end - first);
    first = end;
  }
  data_.graph().group().all_sum(by_node);
  side.tickets = std::reduce(tickets.begin(), tickets.end());
  std::exclusive_scan(tickets.begin(), tickets.end(), tickets.begin(), std::int64_t{0});
  for (Query& query : side.queries) query.first_ticket += tickets[query.answers.front().head];
}

void TranseSampler::draw(const Side& side, std::int64_t ticket, SampledGroup& group) {
  const auto after = std::ranges::upper_bound(side.queries, ticket, {}, &Query::first_ticket);
  if (after == side.queries.begin()) return;
  const Query& query = *std::prev(after);
  const std::int64_t answer = (ticket - query.first_ticket) / query.tickets_each;
  if (answer >= std::ssize(query.answers)) return;  // The ticket belongs to another rank.
  group.positives.push_back(query.answers[answer]);
  const std::size_t start = group.counted.size();
  group.counted.resize(start + group.negatives.size(), 1);
  leave_out_answers(query.answers, group.negatives, &group.counted[start]);
}

std::vector<SampledGroup> TranseSampler::sample(RandomKey key) const {
  std::vector<SampledGroup> groups(std::min(settings_.negative_groups, settings_.batch_size));
  const std::vector<NodeId>& nodes = data_.entities().nodes();
  const std::int64_t first_side = key.with("side").below(2, 0);
  const RandomKey negatives = key.with("negatives");
  const RandomKey positives = key.with("positives");
  for (std::int64_t index = 0; index < std::ssize(groups); ++index) {
    SampledGroup& group = groups[index];
    group.replaces_tail = (first_side + index) % 2 == 0;
    for (std::int64_t number = 0; number < settings_.negatives; ++number)
      group.negatives.push_back(nodes[negatives.with(index).below(std::ssize(nodes), number)]);
    std::ranges::sort(group.negatives);
    const Side& side = sides_[group.replaces_tail];
    for (std::int64_t number = index; number < settings_.batch_size; number += std::ssize(groups))
      draw(side, positives.below(side.tickets, number), group);
  }
  return groups;
}

}  // namespace kgtrain
