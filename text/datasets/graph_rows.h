#pragma once

#include <nlohmann/json_fwd.hpp>

#include <vector>

#include "text/datasets/webnlg.h"
#include "text/tables/sampled_file.h"

namespace kgtrain {

// The graphs and texts of JSON, a table or `s | p | o` lines.
std::vector<GraphEntry> read_graph_rows(SampledFile& file, const std::vector<std::string>& columns);

// One graph: "s | p | o; s | p | o", or a list of triples. It may throw BadLine.
Triples triples_in(const nlohmann::json& value, const Location& where);

}  // namespace kgtrain
