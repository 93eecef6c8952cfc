#include "inference/generation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "inference/one_line.h"
#include "text/english/inflection.h"
#include "text/triples/invented.h"
#include "text/triples/mentions.h"

namespace kgtrain {

void read_candidates(std::vector<GeneratedText>& candidates, const Spelling& spelling,
                     const ConceptSet& set) {
  for (GeneratedText& candidate : candidates) {
    candidate.text = as_one_line(spelling.read(candidate.text));  // An escape may stand for a line end.
    candidate.missing = missing_concepts(candidate.text, set.concepts);
  }
}

void read_candidates(std::vector<GeneratedText>& candidates, const Spelling& spelling,
                     const Triples& triples) {
  for (GeneratedText& candidate : candidates) {
    candidate.text = as_one_line(spelling.read(candidate.text));
    candidate.missing = missing_entities(candidate.text, triples);
    candidate.invented = invented_values(candidate.text, triples);
  }
}

std::string shown_input(const ConceptSet& set) { return fmt::to_string(fmt::join(set.concepts, " ")); }

std::string shown_input(const GraphEntry& graph) { return as_text(graph.triples); }

nlohmann::ordered_json as_json(const std::string& input, const Generation& generation) {
  nlohmann::ordered_json line{{"input", input}, {"source", generation.source}};
  if (!generation.plan.empty()) line["plan"] = as_lists(generation.plan);
  if (generation.edges) line["edges"] = as_json(*generation.edges);
  for (const auto& [text, found, missing, invented] : generation.candidates) {
    line["candidates"].push_back(
        {{"text", text}, {"score", found.score}, {"tokens", found.tokens}, {"missing", missing}});
    if (!generation.plan.empty()) line["candidates"].back()["invented"] = invented;
  }
  return line;
}

std::string dump_generated(const nlohmann::ordered_json& json) {
  // A model may stop within a character's bytes.
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace kgtrain
