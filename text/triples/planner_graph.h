#pragma once

#include <string>
#include <vector>

#include "text/triples/triple.h"

namespace kgtrain {

// Triples as the planner sees them: a node for each distinct entity and one for each triple's predicate.
struct PlannerGraph {
  struct Link {
    int subject = 0;
    int predicate = 0;
    int object = 0;
  };

  std::vector<std::vector<std::string>> nodes;  // Each node's lower-case words; at least one.
  std::vector<Link> links;                      // Each triple's nodes.
};

PlannerGraph make_planner_graph(const Triples& triples);

}  // namespace kgtrain
