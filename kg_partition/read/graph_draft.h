#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>

#include "cluster/collectives/group.h"
#include "kg_partition/whole_graph.h"

namespace kgtrain {

class GraphNaming;

// Numbers names as they come.
class Numbering {
 public:
  std::int32_t id(std::string_view name);
  // Each name in the order of the ids, with a line feed after it.
  std::string lines() const;
  const std::deque<std::string>& names() const { return names_; }
  // -1 if it has not come.
  std::int32_t find(std::string_view name) const;
  // Moves the names out, in the order of their ids.
  std::vector<std::string> take();

 private:
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::int32_t> ids_;
};

enum class Split { kTrain, kValid, kTest };

// The facts that one rank has read so far, under its own numbers.
class GraphDraft {
 public:
  struct Node {
    std::string name;
    Tags tags = 0;
    std::string spelling;  // The file's, if that is not the name.
  };

  void add(Split split, const Node& head, std::string_view relation, const Node& tail, float weight);
  // For the ends of a loop that is dropped, which may be one only because two names were merged.
  void note_spellings(const Node& head, const Node& tail);
  void drop(std::string_view reason);

  // Joins the ranks' drafts on rank 0; the others get an empty graph. A fact that is also held out is not
  // trained on, and of equal facts the heaviest stays. Collective.
  WholeGraph finish(Group& group, GraphNaming& naming) &&;

 private:
  struct Marks {
    Tags tags = 0;
    bool is_written = false;  // A file spells it just as it is named.
  };

  NodeId add_node(std::string_view name, Marks marks);
  NodeId add_node(const Node& node);
  void gather(Group& group);
  NameMerges find_merges() const;
  void renumber(WholeGraph& graph, GraphNaming& naming);

  Numbering nodes_;
  Numbering relations_;
  std::vector<Marks> marks_;  // By node.
  Numbering spellings_;
  std::array<std::vector<WeightedFact>, 3> facts_;  // By split.
  std::map<std::string, std::int64_t, std::less<>> dropped_;
};

}  // namespace kgtrain
