#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "inference/describe/fact_graph.h"

namespace kgtrain {

// Which facts describe an entity; docs/describing.md has the rule.
struct FactRule {
  std::vector<std::string> relations;  // Empty for all.
  std::vector<std::string> skipped_relations;
  std::int64_t limit = 15;
  std::int64_t hops = 1;
  bool incoming = false;
};

struct ChosenFacts {
  Triples facts;  // Each is followed by those about the entity that it leads to.
  std::int64_t over_limit = 0;
};

class FactChooser {
 public:
  // A relation that the graph lacks is an InputError.
  FactChooser(const FactGraph& graph, const FactRule& rule);

  ChosenFacts choose(const std::string& entity) const;

 private:
  FactGraph::Facts allowed(const FactGraph::Facts& facts) const;

  const FactGraph& graph_;
  FactRule rule_;
  std::map<std::string, std::size_t> places_;  // Of the predicates in `relations`.
  std::set<std::string> skipped_;
};

// The fewest runs of at most `most` triples, of about one size.
std::vector<Triples> cut_into_groups(const Triples& facts, std::int64_t most);

}  // namespace kgtrain
