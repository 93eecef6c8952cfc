#pragma once

#include <string>

#include "kg_partition/grounding/subgraph.h"

namespace kgtrain {

std::string as_listing(const Subgraph& subgraph);
std::string as_graphviz(const Subgraph& subgraph);

}  // namespace kgtrain
