#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

#include "kg_partition/corpus/corpus_settings.h"
#include "kg_partition/graph_shard.h"

namespace kgtrain {

// Stores the phrases that link the graph's concepts in a corpus, and concept sets drawn from its sentences.
// Rank 0 returns the counts. Collective.
nlohmann::json mine_corpus(const GraphShard& graph, const CorpusSettings& settings,
                           const std::filesystem::path& folder);

}  // namespace kgtrain
