#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/webnlg.h"
#include "text/rdf/rdf_graphs.h"

namespace kgtrain {

// Reads one file, known by its content: WebNLG XML, RDF, JSON, TSV, CSV, or `s | p | o` lines
// with a blank line between graphs. "-" is standard input.
std::vector<GraphEntry> read_graphs(PeekedText text, const ReadOptions& options = {});
inline std::vector<GraphEntry> read_graphs(const std::filesystem::path& file,
                                           const ReadOptions& options = {}) {
  return read_graphs(PeekedText(file), options);
}

// The same for a file that is one graph of any size, so that its nodes have one name throughout. `nodes`
// gets those that have an id besides.
Triples read_all_triples(PeekedText text, ReadOptions options, std::vector<NamedNode>* nodes = nullptr);

// A file as read_graphs() reads it, or `split` of a release.
std::vector<GraphEntry> read_graphs_or_split(const std::filesystem::path& path, const std::string& split,
                                             WebnlgTask task = WebnlgTask::kGeneration,
                                             const ReadOptions& options = {});

}  // namespace kgtrain
