#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/config/config.h"

namespace kgtrain {

// The `graph` stage's files, and how to read them.
struct GraphSource {
  std::filesystem::path file;
  std::filesystem::path valid;  // These two may be empty.
  std::filesystem::path test;
  std::string format = "auto";     // auto, assertions, triples, jsonl, openke, ntriples, turtle or nquads.
  std::string separator = "auto";  // Of triples: auto, tab, comma, semicolon or space.
  std::vector<std::string> columns{"head", "relation", "tail"};
  std::string names = "auto";  // auto, terms or exact.
  std::string language = "en";
  std::filesystem::path labels;             // A table of RDF nodes and their labels; may be empty.
  std::vector<std::string> keep_relations;  // Empty for all.
  std::vector<std::string> drop_relations{"ExternalURL", "dbpedia/language"};
  std::optional<double> min_weight;
  bool keep_self_loops = false;

  // `format`, or what the name of one of its files shows; "auto" if only the first lines can tell.
  std::string format_of(const std::filesystem::path& path) const;
  // All that are read.
  std::vector<std::filesystem::path> files() const;
};

GraphSource read_graph_source(const ConfigSection& config, const std::filesystem::path& data);

// OpenKE's entity2id.txt or relation2id.txt, gzipped or not, beside a file of triples.
std::filesystem::path openke_names_file(const std::filesystem::path& triples, const std::string& kind);

}  // namespace kgtrain
