#include "text/triples/planner_graph.h"

#include <map>

#include "text/unicode.h"

namespace kgtrain {
namespace {

// Runs of letters and digits, and every other visible character alone.
std::vector<std::string> planner_words(std::string field) {
  std::erase(field, '"');
  std::vector<std::string> words;
  bool in_word = false;
  for (const Character& character : characters(field)) {
    if (in_word && character.is_in_word()) {
      words.back() += character.bytes;
    } else if (!character.is_space()) {
      words.emplace_back(character.bytes);
    }
    in_word = character.is_in_word();
  }
  if (words.empty()) words.emplace_back("_");
  return words;
}

}  // namespace

PlannerGraph make_planner_graph(const Triples& triples) {
  PlannerGraph graph;
  const auto add_node = [&](const std::vector<std::string>& words) {
    graph.nodes.push_back(words);
    return static_cast<int>(graph.nodes.size()) - 1;
  };
  std::map<std::vector<std::string>, int> entities;
  const auto entity_node = [&](const std::string& entity) {
    const auto [entry, is_new] = entities.try_emplace(planner_words(lower_case(entity_words(entity))));
    if (is_new) entry->second = add_node(entry->first);
    return entry->second;
  };
  for (const Triple& triple : triples) {
    graph.links.push_back({.subject = entity_node(triple.subject),
                           .predicate = add_node(planner_words(predicate_words(triple.predicate))),
                           .object = entity_node(triple.object)});
  }
  return graph;
}

}  // namespace kgtrain
