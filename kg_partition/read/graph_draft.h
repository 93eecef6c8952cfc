#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>

#include "cluster/collectives/group.h"
#include "kg_partition/whole_graph.h"

namespace kgtrain {

// Numbers names as they come, and sorts them at the end.
class Numbering {
 public:
  std::int32_t id(std::string_view name);
  // Each name in the order of the ids, with a line feed after it.
  std::string lines() const;
  // Moves the names into `sorted`, and returns each id's place there.
  std::vector<std::int32_t> sort_into(std::vector<std::string>& sorted);

 private:
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::int32_t> ids_;
};

enum class Split { kTrain, kValid, kTest };

// The facts that one rank has read so far, under its own numbers.
class GraphDraft {
 public:
  struct Node {
    std::string_view name;
    Tags tags = 0;
  };

  void add(Split split, const Node& head, std::string_view relation, const Node& tail, float weight);
  void drop(std::string_view reason);

  // Joins the ranks' drafts on rank 0; the others get an empty graph. A fact that is also held out is not
  // trained on, and of equal facts the heaviest stays. Collective.
  WholeGraph finish(Group& group) &&;

 private:
  NodeId add_node(const Node& node);
  void gather(Group& group);
  void renumber(WholeGraph& graph);

  Numbering nodes_;
  Numbering relations_;
  std::vector<Tags> tags_;
  std::array<std::vector<WeightedFact>, 3> facts_;  // By split.
  std::map<std::string, std::int64_t, std::less<>> dropped_;
};

}  // namespace kgtrain
