#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include "cluster/collectives/group.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {

// A graph's distinct facts in words, in the file's order, by the entities at their ends.
class FactGraph {
 public:
  using Facts = std::vector<const Triple*>;

  // Reads any file of triples, or of a `graph` stage. `alone` is a group of one.
  FactGraph(Group& alone, const std::filesystem::path& file, const ReadOptions& options);
  FactGraph(const FactGraph&) = delete;

  const Triples& facts() const { return facts_; }
  // In the order of their first facts.
  const std::vector<std::string>& subjects() const { return subjects_; }
  const Facts& facts_from(const std::string& subject) const { return ends_.at(subject).outgoing; }
  const Facts& facts_to(const std::string& object) const { return ends_.at(object).incoming; }

  // The name of the entity with this id or label. None or several is an InputError.
  std::string find_entity(const std::string& wanted) const;
  // The predicates that are this one in words. None is an InputError.
  std::vector<std::string> find_relation(const std::string& wanted) const;

 private:
  struct Ends {
    Facts outgoing;
    Facts incoming;
  };

  std::filesystem::path file_;
  std::vector<NamedNode> nodes_;  // Every entity; its id is its name where it has no other.
  Triples facts_;
  std::unordered_map<std::string, Ends> ends_;
  std::vector<std::string> subjects_;
};

}  // namespace kgtrain
