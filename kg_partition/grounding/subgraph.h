#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "text/datasets/commongen.h"

namespace kgtrain {

// What grounding finds for one concept set, by name.
struct Subgraph {
  // The edges that join a node to the one before it.
  struct Hop {
    struct Arrow {
      std::string relation;
      bool forward = true;  // Towards `node`.
    };
    std::vector<Arrow> arrows;
    std::string node;
  };
  struct Concept {
    std::string text;
    std::string node;             // Empty if the graph lacks it.
    std::vector<Hop> neighbours;  // Best first.
  };
  struct Walk {
    std::string start;
    std::vector<Hop> hops;
  };

  std::vector<Concept> concepts;
  std::vector<Walk> paths;  // By pair, best first.
};

// Grounds the set as the `ground` stage in that folder would. Collective.
Subgraph find_subgraph(Group& world, const std::filesystem::path& ground_folder, const ConceptSet& set);

}  // namespace kgtrain
