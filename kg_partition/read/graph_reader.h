#pragma once

#include "cluster/collectives/group.h"
#include "kg_partition/read/graph_source.h"
#include "kg_partition/whole_graph.h"

namespace kgtrain {

// The ranks share the parsing, and rank 0 returns the graph; the others return an empty one. A malformed
// line, or a file of which nothing is kept, is an InputError. Collective.
WholeGraph read_graph(Group& group, const GraphSource& source);

// Whether a line is one of ConceptNet's assertions.
bool is_assertion(std::string_view line);

// Reads the files on this rank alone, only to throw for a malformed line.
void check_graph(const GraphSource& source);

}  // namespace kgtrain
