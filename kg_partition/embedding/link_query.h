#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kg_partition/embedding/vector_file.h"

// Questions to a complete `transe` stage. All are collective, and a name without a vector is an InputError.
namespace kgtrain {

struct RankedEntity {
  std::string name;
  float distance = 0;
  // Where the graph has the fact: "graph", "valid" or "test". Empty for a new one.
  std::string known;
};

class LinkPredictor {
 public:
  LinkPredictor(Group& group, const std::filesystem::path& transe_stage);

  // These give the nearest `top`, nearest first, and equals in the order of their names.
  std::vector<RankedEntity> tails(const std::string& head, const std::string& relation,
                                  std::int64_t top) const;
  std::vector<RankedEntity> heads(const std::string& relation, const std::string& tail,
                                  std::int64_t top) const;
  std::vector<RankedEntity> similar(const std::string& entity, std::int64_t top) const;

 private:
  NodeId find_entity(const std::string& name) const;
  std::int32_t find_relation(const std::string& name) const;
  Tensor vector_of(NodeId node) const;
  std::vector<RankedEntity> other_ends(NodeId given, std::int32_t relation, bool asks_tail,
                                       std::int64_t top) const;
  // `known` gives an own node's mark.
  std::vector<RankedEntity> nearest(const Tensor& point, std::int64_t top, NodeId left_out,
                                    const std::function<std::string(NodeId)>& known) const;

  std::filesystem::path stage_;
  Norm norm_;
  StoredVectors stored_;
};

}  // namespace kgtrain
