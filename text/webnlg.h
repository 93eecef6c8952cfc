#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/error.h"
#include "text/triple.h"

namespace kgtrain {

inline constexpr int kMaxTriplesInGraph = 256;

struct Verbalisation {
  std::string text;
  // Enriched WebNLG's order of mention, as distinct indices into the triples. It can leave some out, and
  // is empty where the text is not annotated.
  std::vector<int> order;
};

struct GraphEntry {
  Triples triples;  // Never empty.
  std::vector<Verbalisation> texts;
  std::string category;
  Location origin;
};

// Reads one split ("train", "dev" or "test") of a WebNLG release, plain or enriched: an archive or a folder,
// with its files in order of name.
std::vector<GraphEntry> read_webnlg_split(const std::filesystem::path& release, const std::string& split);

// Reads one file: WebNLG XML, or `s | p | o` lines with a blank line between graphs. "-" is standard input.
std::vector<GraphEntry> read_graphs(const std::filesystem::path& file);

}  // namespace kgtrain
