#include "kg_partition/corpus/concept_forms.h"

#include <algorithm>
#include <map>

#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "text/english/function_words.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kMostConceptWords = 4;

// A sentence's words have no punctuation, so "c++" would be found wherever "c" is.
bool is_made_of_words(std::string_view text) {
  return std::ranges::all_of(characters(text), [](const Character& character) {
    return character.is_in_word() || std::u32string_view(U" -'").find(character.code) != std::u32string::npos;
  });
}

bool is_usable(const std::string& form, const TermIndex& words) {
  const std::vector<std::string_view> parts = pieces_between(form, " ");
  const auto is_known = [&](std::string_view word) { return words.find(std::string(word)).has_value(); };
  const auto is_functional = [](std::string_view word) { return is_function_word(std::string(word)); };
  return std::ssize(parts) <= kMostConceptWords && std::ranges::all_of(parts, is_known) &&
         !std::ranges::all_of(parts, is_functional);
}

}  // namespace

ConceptForms find_concept_forms(const GraphShard& graph, const std::vector<std::string>& words) {
  ConceptForms found{.terms = {.words = TermIndex(words)}};
  std::vector<NodeId> own_nodes;
  std::string own_lines;  // For each of those, a form and then the concept.
  for (const NodeId node : graph.own_nodes()) {
    note_progress();
    const std::string text = text_of(graph.name(node));
    if (!is_made_of_words(text) || is_function_word(text)) continue;
    for (const std::string& form : terms_of_concept(text)) {
      if (!is_usable(form, found.terms.words)) continue;
      own_nodes.push_back(node);
      own_lines.append(form).append("\n").append(text).append("\n");
    }
  }

  const std::vector<NodeId> nodes = all_gather_values(graph.group(), own_nodes);
  const std::vector<char> bytes = unpack_all<char>(graph.group().all_gather(own_lines));
  const std::vector<std::string_view> lines = pieces_between({bytes.data(), bytes.size()}, "\n");
  std::map<std::string_view, std::map<NodeId, std::string_view>> meanings;
  for (std::size_t index = 0; index < nodes.size(); ++index)
    meanings[lines.at(2 * index)][nodes[index]] = lines.at(2 * index + 1);

  std::vector<std::pair<std::int64_t, std::string_view>> order;
  order.reserve(meanings.size());
  for (const auto& [form, concepts] : meanings) order.emplace_back(graph.slot(concepts.begin()->first), form);
  std::ranges::sort(order);
  for (const auto& [slot, form] : order) {
    found.terms.forms.add(std::string(form));
    found.nodes.push_back(meanings[form].begin()->first);
    std::vector<std::string>& concepts = found.concepts.emplace_back();
    for (const auto& [node, text] : meanings[form]) concepts.emplace_back(text);
  }
  return found;
}

}  // namespace kgtrain
