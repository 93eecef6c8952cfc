#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

// Writes a KG-BART stage as one folder that `kgtrain generate` reads wherever it is: the chosen weights
// without the optimizer's state, the tokenizer, the graph, the rules of grounding and the vectors.
// Collective.
void export_kg_bart(Group& world, const std::filesystem::path& stage, const std::filesystem::path& target);

}  // namespace kgtrain
