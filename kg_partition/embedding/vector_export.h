#pragma once

#include <filesystem>

#include "cluster/collectives/group.h"

namespace kgtrain {

// Writes a finished `transe` stage's vectors under their names, for other programs: entities.txt and
// relations.txt in word2vec's text format, and both in embeddings.h5. Collective.
void export_vectors(Group& world, const std::filesystem::path& transe_folder,
                    const std::filesystem::path& folder);

}  // namespace kgtrain
