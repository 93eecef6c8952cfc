#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/webnlg.h"

namespace kgtrain {

// Reads one file, known by its content: WebNLG XML, RDF, JSON, TSV, CSV, or `s | p | o` lines
// with a blank line between graphs. "-" is standard input.
std::vector<GraphEntry> read_graphs(const std::filesystem::path& file, const ReadOptions& options = {},
                                    std::int64_t most_triples = kMaxTriplesInGraph);

// The same, or `split` of a release.
std::vector<GraphEntry> read_graphs_or_split(const std::filesystem::path& path, const std::string& split,
                                             WebnlgTask task = WebnlgTask::kGeneration,
                                             const ReadOptions& options = {});

}  // namespace kgtrain
