#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kg_partition/terms.h"
#include "text/name_merges.h"

namespace kgtrain {

// Nodes, and relations too, are numbered in the byte order of their names. So ids do not depend on the order
// of a file's lines or on the partition, and comparing ids breaks a tie by name.
using NodeId = std::int32_t;
constexpr NodeId kNoNode = -1;

struct Fact {
  NodeId head = 0;
  std::int32_t relation = 0;
  NodeId tail = 0;
  auto operator<=>(const Fact&) const = default;
};

struct WeightedFact {
  Fact fact;
  float weight = 1;
};

// A fact, as one of its ends sees it.
struct Edge {
  NodeId other = kNoNode;
  std::int32_t relation = 0;
  float weight = 1;
  bool incoming = false;

  Fact fact(NodeId node) const {
    return incoming ? Fact{other, relation, node} : Fact{node, relation, other};
  }
};

// Facts that are no edges, so that only TransE sees them. Each list is ascending and distinct.
struct FactsAside {
  std::vector<Fact> loops;  // To train on.
  std::vector<Fact> valid;
  std::vector<Fact> test;
};

struct WholeGraph {
  std::vector<std::string> names;
  std::vector<Tags> tags;  // By node: those that its URIs carried.
  std::vector<std::string> relations;
  std::vector<WeightedFact> facts;  // Ascending and distinct, without self-loops.
  FactsAside aside;

  std::int64_t lines = 0;                       // Of all its files, not counting blank ones and comments.
  std::map<std::string, std::int64_t> dropped;  // The lines that gave no fact, by reason.
  NameMerges merges;                            // Of the nodes.
};

// Each fact under both its ends.
class Adjacency {
 public:
  explicit Adjacency(const WholeGraph& graph);

  NodeId node_count() const { return static_cast<NodeId>(offsets_.size() - 1); }
  std::int64_t edge_count() const { return offsets_.back(); }
  // Ordered by the other end, the relation and the direction.
  std::span<const Edge> edges(NodeId node) const {
    return std::span(edges_).subspan(offsets_[node], offsets_[node + 1] - offsets_[node]);
  }

 private:
  std::vector<std::int64_t> offsets_;
  std::vector<Edge> edges_;
};

}  // namespace kgtrain
