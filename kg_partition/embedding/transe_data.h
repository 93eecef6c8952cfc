#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/keyed_random.h"
#include "kg_partition/graph_shard.h"

namespace kgtrain {

// The rows of an entity table, which holds some of a graph's nodes in the order of their slots. So a rank
// holds the rows of the nodes that it owns.
class EntityRows {
 public:
  // Every rank passes all the table's nodes, in any order.
  EntityRows(const GraphShard& graph, std::vector<NodeId> nodes);

  // Ascending, and so the same for every partition.
  const std::vector<NodeId>& nodes() const { return nodes_; }
  // -1 for a node that the table lacks.
  std::int64_t row(NodeId node) const { return rows_[node]; }
  // The nodes of this rank's rows, which start at first_row().
  const std::vector<NodeId>& own_nodes() const { return own_nodes_; }
  std::int64_t first_row() const { return first_row_; }

 private:
  std::vector<NodeId> nodes_;
  std::vector<std::int32_t> rows_;
  std::vector<NodeId> own_nodes_;
  std::int64_t first_row_ = 0;
};

// TransE's triples, each known to the owners of its ends.
class TranseData {
 public:
  // `selected` has a flag for each of this rank's edges. Without it all are taken, with the graph's
  // self-loops and the entities of its `valid` and `test` facts. Unless there are such `valid` facts, up to
  // `hold_out` triples, and at most one in twenty, are kept from training; never an entity's or a relation's
  // last. Collective.
  TranseData(const GraphShard& graph, std::optional<std::vector<std::uint8_t>> selected,
             std::int64_t hold_out, RandomKey key);

  const GraphShard& graph() const { return graph_; }
  const EntityRows& entities() const { return *entities_; }
  // By relation, whether a training triple has it.
  const std::vector<std::uint8_t>& trained_relations() const { return trained_relations_; }
  // Both are ascending, and the same on every rank.
  const std::vector<Fact>& held_out() const { return held_out_; }
  const std::vector<Fact>& test() const { return aside_.test; }
  // Those of the facts whose head or tail is in no training triple. Collective.
  std::vector<Fact> with_untrained_entity(const std::vector<Fact>& facts) const;

  // The number of training triples, over all ranks.
  std::int64_t size() const { return size_; }
  // The training triples whose heads this rank owns, ascending; or those whose tails it owns, `reversed`.
  std::vector<Fact> own_triples(bool reversed) const;

 private:
  const GraphShard& graph_;
  std::optional<std::vector<std::uint8_t>> selected_;
  FactsAside aside_;  // The graph's, or none.
  std::vector<Fact> held_out_;
  std::optional<EntityRows> entities_;
  std::vector<std::uint8_t> trained_relations_;
  std::int64_t size_ = 0;
};

}  // namespace kgtrain
