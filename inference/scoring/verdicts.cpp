#include "inference/scoring/verdicts.h"

#include <nlohmann/json.hpp>

#include "text/triples/invented.h"
#include "text/triples/mentions.h"

namespace kgtrain {
namespace {

nlohmann::ordered_json check_as_json(const EntailmentCheck& check) {
  return {{"premise", check.premise},
          {"hypothesis", check.hypothesis},
          {"entailed", check.entailed},
          {"logits", check.logits}};
}

}  // namespace

std::string verdict_lines(const Segments& segments, const std::vector<Triples>& graphs,
                          const std::vector<EntailmentVerdict>& entailment) {
  std::string lines;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const std::string& text = segments[i].hypothesis;
    nlohmann::ordered_json line{{"text", text},
                                {"triples", as_lists(graphs[i])},
                                {"missing", missing_entities(text, graphs[i])},
                                {"invented", invented_values(text, graphs[i])}};
    if (!entailment.empty()) {
      for (const EntailmentCheck& fact : entailment[i].facts)
        line["fact_checks"].push_back(check_as_json(fact));
      line["text_check"] = check_as_json(entailment[i].text);
    }
    lines += line.dump() + "\n";
  }
  return lines;
}

}  // namespace kgtrain
