#include "text/triples/linearise.h"

#include <fmt/format.h>

namespace kgtrain {

std::array<std::string, 3> words_of(const Triple& triple) {
  return {entity_words(triple.subject), predicate_words(triple.predicate), entity_words(triple.object)};
}

std::string linearise(const Triples& triples, const std::function<std::string(std::string_view)>& spell) {
  std::string text = "Graph to Text:";
  for (const Triple& triple : triples) {
    const std::array<std::string, 3> words = words_of(triple);
    for (std::size_t role = 0; role < words.size(); ++role)
      text += fmt::format(" {} {}", kTripleMarkers[role], spell ? spell(words[role]) : words[role]);
  }
  return text;
}

}  // namespace kgtrain
