#pragma once

#include <string>

#include "kg_partition/subgraph.h"

namespace kgtrain {

std::string as_listing(const Subgraph& subgraph);
std::string as_graphviz(const Subgraph& subgraph);

}  // namespace kgtrain
