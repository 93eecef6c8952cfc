#pragma once

#include "text/tables/columns.h"

namespace kgtrain {

inline const Column kWeightColumn{"weight", {"weight"}, {"float", "double", "int"}};

// A graph as a table or as JSON.
inline const TableKind kEdgeTable{
    .columns = {head_column("head"), relation_column("relation"), tail_column("tail"), kWeightColumn},
    .forms = {{"head", "relation", "tail"}},
    .has_edges = true,
    .separators = "\t;,| ",
    .setting = TableKind::Setting::kKey};

}  // namespace kgtrain
