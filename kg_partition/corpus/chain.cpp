#include "kg_partition/corpus/chain.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/log.h"

namespace kgtrain {

nlohmann::ordered_json as_json(const std::vector<ChainEdge>& edges) {
  using Json = nlohmann::ordered_json;
  const auto end = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const ChainEdge& edge : edges) {
    Json& shown = list.emplace_back(Json{{"from", end(edge.from)}, {"to", end(edge.to)}});
    shown.update(edge.is_from_graph
                     ? Json{{"relation", edge.text}, {"weight", edge.weight}}
                     : Json{{"phrase", edge.text}, {"count", static_cast<std::int64_t>(edge.weight)}});
  }
  return list;
}

std::string as_listing(const Chain& chain) {
  std::string text = fmt::format("Chain: {}\n", printable(chain.text));
  for (const ChainEdge& edge : chain.edges) {
    text += fmt::format("  {} -> {}: {} ({} {})\n", edge.from.empty() ? "(start)" : printable(edge.from),
                        edge.to.empty() ? "(end)" : printable(edge.to), printable(edge.text),
                        edge.is_from_graph ? "in the graph, weight" : "in the corpus, count", edge.weight);
  }
  return text;
}

}  // namespace kgtrain
