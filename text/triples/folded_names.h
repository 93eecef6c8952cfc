#pragma once

#include <vector>

#include "text/datasets/webnlg.h"

namespace kgtrain {

// Warns of the names within a graph that the realizer, which reads ASCII, cannot tell apart.
void warn_of_folded_names(const std::vector<GraphEntry>& graphs);

}  // namespace kgtrain
