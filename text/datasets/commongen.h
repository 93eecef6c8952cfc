#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "base/io/text_input.h"
#include "text/datasets/read_options.h"

namespace kgtrain {

inline constexpr int kMaxConceptsInSet = 64;

struct ConceptSet {
  std::vector<std::string> concepts;   // Lower case, distinct, not empty, in the file's order.
  std::vector<std::string> tags;       // For each concept: "N", "V", or "" where the file gives none.
  std::vector<std::string> sentences;  // None in a file of inputs.
  Location origin;
};

// Reads JSON Lines, TSV, CSV, or one set a line ("dog frisbee catch", "dog_N#catch_V"). `sentences`, if
// given, has a sentence for each such line, and consecutive equal lines are then one set. "-" is standard
// input.
std::vector<ConceptSet> read_concept_sets(LineReader text, const std::filesystem::path& sentences,
                                          const ReadOptions& options);
inline std::vector<ConceptSet> read_concept_sets(const std::filesystem::path& file,
                                                 const std::filesystem::path& sentences = {},
                                                 const ReadOptions& options = {}) {
  return read_concept_sets(LineReader(file), sentences, options);
}

// One such line, or a list of concepts. It may throw BadLine.
ConceptSet parse_concept_set(const nlohmann::json& value, const Location& where);

}  // namespace kgtrain
