#include "text/triples/linearise.h"

#include <fmt/format.h>

#include "text/triples/canonical.h"

namespace kgtrain {

std::string linearise(const Triples& triples) {
  std::string text = "Graph to Text:";
  for (const Triple& triple : triples) {
    text += fmt::format(" <H> {} <R> {} <T> {}", entity_words(triple.subject),
                        predicate_words(triple.predicate), entity_words(triple.object));
  }
  return fold_to_ascii(text);
}

}  // namespace kgtrain
