#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kgtrain {

// The id of the all-zero entity, and of the all-zero relation.
constexpr std::int64_t kNoVector = -1;

struct Neighbour {
  std::int64_t entity = kNoVector;
  std::int64_t relation = kNoVector;
  bool operator==(const Neighbour&) const = default;
};

struct GroundedConcept {
  std::string text;                   // As the model reads it, with spaces between words.
  std::int64_t entity = kNoVector;    // A node of the graph, or kNoVector if it has no vector.
  std::vector<Neighbour> neighbours;  // Best first; without the concept itself.
  bool operator==(const GroundedConcept&) const = default;
};

// In the order of the concept set.
using GroundedSet = std::vector<GroundedConcept>;

}  // namespace kgtrain
