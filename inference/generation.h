#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

#include "inference/attention_map.h"
#include "inference/search/beam.h"
#include "kg_partition/corpus/chain.h"
#include "text/datasets/commongen.h"
#include "text/datasets/webnlg.h"
#include "text/triples/spelling.h"

namespace kgtrain {

struct GeneratedText {
  std::string text;
  Hypothesis found;
  std::vector<std::string> missing;   // The concepts, or subjects and objects, that it does not mention.
  std::vector<std::string> invented;  // From triples: the names and numbers that they lack.
};

struct Generation {
  Triples plan;                                 // None from concepts.
  std::string source;                           // What the model read.
  std::vector<GeneratedText> candidates;        // Best first; at least one.
  ConceptAttention attention;                   // If the request asks for it.
  std::optional<std::vector<ChainEdge>> edges;  // Those in the source, if the model reads any.
};

// Both turn what the model wrote into the user's spelling, and check it against the input.
void read_candidates(std::vector<GeneratedText>& candidates, const Spelling& spelling, const ConceptSet& set);
void read_candidates(std::vector<GeneratedText>& candidates, const Spelling& spelling,
                     const Triples& triples);

std::string shown_input(const ConceptSet& set);
std::string shown_input(const GraphEntry& graph);

// A line of `generate --json`.
nlohmann::ordered_json as_json(const std::string& input, const Generation& generation);
// On one line.
std::string dump_generated(const nlohmann::ordered_json& json);

}  // namespace kgtrain
