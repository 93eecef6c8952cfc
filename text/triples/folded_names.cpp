#include "text/triples/folded_names.h"

#include <map>
#include <string>

#include "text/name_merges.h"
#include "text/triples/canonical.h"

namespace kgtrain {

void warn_of_folded_names(const std::vector<GraphEntry>& graphs) {
  NameMerges merges;
  for (const GraphEntry& graph : graphs) {
    std::map<std::string, std::string> first_names;  // By their folded forms.
    for (const Triple& triple : graph.triples) {
      for (const std::string& name : {entity_words(triple.subject), entity_words(triple.object)}) {
        const auto& [folded, first] = *first_names.try_emplace(fold_to_ascii(name), name).first;
        if (first == name) continue;
        merges.add(folded, first);
        merges.add(folded, name);
      }
    }
  }
  if (graphs.empty()) return;
  merges.warn(graphs[0].origin.file, "dropping accents and signs for the realizer",
              "no setting keeps them apart, so add a word to one, or give them graphs of their own");
}

}  // namespace kgtrain
