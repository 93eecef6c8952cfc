#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

namespace kgtrain {

struct ChainEdge {
  std::string from;   // A concept; empty for a sentence's opening.
  std::string to;     // Empty for its ending.
  std::string text;   // The corpus's phrase with both concepts in it, or the graph's relation.
  double weight = 0;  // The phrase's count, or the relation's weight.
  bool is_from_graph = false;
};

// The likeliest way to say a set's concepts one after another.
struct Chain {
  std::string text;  // As the model reads it: "a dog catches a frisbee ... throws".
  std::vector<ChainEdge> edges;
};

// As `generate --json` shows them.
nlohmann::ordered_json as_json(const std::vector<ChainEdge>& edges);
// As `inspect` does.
std::string as_listing(const Chain& chain);

}  // namespace kgtrain
