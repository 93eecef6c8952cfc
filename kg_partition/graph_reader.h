#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/config.h"
#include "kg_partition/terms.h"

namespace kgtrain {

// Nodes, and relations too, are numbered in the byte order of their names. So ids do not depend on the order
// of a file's lines or on the partition, and comparing ids breaks a tie by name.
using NodeId = std::int32_t;
constexpr NodeId kNoNode = -1;

struct Fact {
  NodeId head = 0;
  std::int32_t relation = 0;
  NodeId tail = 0;
  auto operator<=>(const Fact&) const = default;
};

struct WeightedFact {
  Fact fact;
  float weight = 1;
};

struct GraphSource {
  std::filesystem::path file;
  std::string format = "auto";     // auto, assertions or triples.
  std::string separator = "auto";  // Of triples: auto, tab, comma, semicolon or space.
  std::vector<std::string> columns{"head", "relation", "tail"};
  std::string language = "en";
  std::vector<std::string> drop_relations{"ExternalURL", "dbpedia/language"};
};

GraphSource read_graph_source(const ConfigSection& config, const std::filesystem::path& data);

struct WholeGraph {
  std::vector<std::string> names;
  std::vector<Tags> tags;  // By node: those that its URIs carried.
  std::vector<std::string> relations;
  std::vector<WeightedFact> facts;  // Ascending and distinct, without self-loops.

  std::int64_t lines = 0;                       // Not counting blank ones and comments.
  std::map<std::string, std::int64_t> dropped;  // The other lines, by reason.
};

// A malformed line, or a file of which nothing is kept, is an InputError.
WholeGraph read_graph(const GraphSource& source);

}  // namespace kgtrain
