#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "kg_partition/whole_graph.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// A rank's share of a stored graph: the names and edges of a run of consecutive parts. Of the other nodes it
// knows only the owner and the degree.
class GraphShard {
 public:
  // `folder` is a `graph` stage's.
  GraphShard(Group& group, const std::filesystem::path& folder);

  Group& group() const { return group_; }
  // The name of its stage.
  const std::string& stage() const { return stage_; }
  // A hash of the whole stored graph.
  const std::string& id() const { return id_; }
  // Its stage's `language`; empty if it was stored without.
  const std::string& language() const { return language_; }
  const std::vector<std::string>& relations() const { return relations_; }
  // Whole, on every rank.
  const FactsAside& aside() const { return aside_; }
  std::int64_t node_count() const { return std::ssize(slots_); }

  // A node's place in the file: by part, then by id. Each rank owns a run of slots.
  std::int64_t slot(NodeId node) const { return slots_[node]; }
  int owner(NodeId node) const;
  bool owns(NodeId node) const { return local(node) >= 0 && local(node) < std::ssize(own_nodes_); }
  // The number of distinct neighbours.
  std::int32_t degree(NodeId node) const { return degrees_[node]; }

  // By slot.
  const std::vector<NodeId>& own_nodes() const { return own_nodes_; }
  // These three are for own nodes. Edges are ordered by the other end, the relation and the direction.
  const std::string& name(NodeId node) const { return names_[local(node)]; }
  Tags tags(NodeId node) const { return tags_[local(node)]; }
  std::span<const Edge> edges(NodeId node) const;

  // The own nodes' edges, end to end, are rows [first_edge(), first_edge() + own_edge_count()) of the file's.
  std::int64_t first_edge() const { return edge_offsets_.front(); }
  std::int64_t own_edge_count() const { return std::ssize(edges_); }
  // The place among them of an element of edges().
  std::int64_t index_of(const Edge& edge) const { return &edge - edges_.data(); }

  // All below are collective.

  // kNoNode where the graph has no such name. Every rank passes the same names.
  std::vector<NodeId> find(const std::vector<std::string>& names) const;
  // For these two each rank passes its own nodes, perhaps none, and the owners answer.
  std::vector<std::string> fetch_names(const std::vector<NodeId>& nodes) const;
  // Distinct and ascending, whichever way the edges point.
  std::vector<std::vector<NodeId>> fetch_neighbours(const std::vector<NodeId>& nodes) const;

 private:
  std::int64_t local(NodeId node) const { return slots_[node] - first_slot_; }
  void read_directory(const TensorFileReader& file);
  void read_own_parts(const TensorFileReader& file);
  std::vector<std::string> ask_owners(const std::vector<NodeId>& nodes,
                                      const std::function<std::string(NodeId)>& answer) const;

  Group& group_;
  std::string stage_;
  std::string id_;
  std::string language_;
  std::vector<std::string> relations_;
  FactsAside aside_;
  std::vector<std::int32_t> slots_;
  std::vector<std::int32_t> degrees_;
  std::vector<std::int64_t> rank_ends_;  // Where each rank's slots end.

  std::int64_t first_slot_ = 0;
  std::vector<NodeId> own_nodes_;
  std::vector<std::string> names_;
  std::vector<Tags> tags_;
  std::vector<std::int64_t> edge_offsets_;
  std::vector<Edge> edges_;
};

}  // namespace kgtrain
