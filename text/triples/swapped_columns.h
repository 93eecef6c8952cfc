#pragma once

#include <filesystem>

#include "text/triples/triple.h"

namespace kgtrain {

// So many triples from the start of a file are enough to judge.
inline constexpr std::size_t kTriplesToJudge = 1000;

// Warns if the relations of `triples` look like nodes, as they do when columns were taken in the wrong order.
void warn_if_relations_look_like_nodes(const std::filesystem::path& file, const Triples& triples);

}  // namespace kgtrain
