#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kg_partition/embedding/transe_data.h"
#include "kg_partition/embedding/transe_settings.h"

namespace kgtrain {

// The positives of one step that share their negatives. Each keeps one entity, and the negatives replace the
// other.
struct SampledGroup {
  bool replaces_tail = true;
  // Those whose kept entity this rank owns. They are reversed if the head is replaced, so `head` is kept.
  std::vector<Fact> positives;
  std::vector<NodeId> negatives;  // Ascending.
  // By positive, then negative: 0 where the two make a training triple.
  std::vector<std::uint8_t> counted;
};

// Over all ranks, a batch depends on the key and the triples alone.
class TranseSampler {
 public:
  // Collective.
  TranseSampler(const TranseData& data, const TranseSettings& settings);

  std::vector<SampledGroup> sample(RandomKey key) const;

 private:
  // A kept entity and a relation, with the triples that complete it. Sampling is weighted by lottery: each
  // triple holds a run of tickets, numbered in ascending order across all ranks, and a draw picks a ticket.
  struct Query {
    std::int64_t first_ticket = 0;
    std::int64_t tickets_each = 1;
    std::span<const Fact> answers;
  };

  // The triples that replace the head, or the tail.
  struct Side {
    std::vector<Fact> triples;
    std::vector<Query> queries;
    std::int64_t tickets = 0;  // Of all ranks.
  };

  void number_tickets(Side& side) const;
  static void draw(const Side& side, std::int64_t ticket, SampledGroup& group);

  const TranseData& data_;
  TranseSettings settings_;
  std::array<Side, 2> sides_;  // By replaces_tail.
};

}  // namespace kgtrain
