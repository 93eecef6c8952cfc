#pragma once

#include <vector>

#include "text/datasets/webnlg.h"
#include "text/tables/sampled_file.h"

namespace kgtrain {

// The graphs and texts of JSON, a table or `s | p | o` lines.
std::vector<GraphEntry> read_graph_rows(SampledFile& file, const std::vector<std::string>& columns);

}  // namespace kgtrain
