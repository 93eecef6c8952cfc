#include "text/datasets/languages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/log.h"

namespace kgtrain {

void keep_one_language(std::vector<GraphEntry>& entries, const ReadOptions& options,
                       const std::filesystem::path& source) {
  const std::string chosen = bare_language(options.language);
  if (!options.reads_texts || chosen == kAllLanguages) return;
  const auto language_of = [](const Verbalisation& text) {
    return text.language.empty() ? "en" : bare_language(text.language);
  };
  std::map<std::string, std::int64_t> counts;
  Location second;
  bool has_tags = false;
  for (const GraphEntry& entry : entries) {
    for (const Verbalisation& text : entry.texts) {
      has_tags = has_tags || !text.language.empty();
      if (++counts[language_of(text)] == 1 && counts.size() == 2) second = entry.origin;
    }
  }
  if (!has_tags || (chosen.empty() && counts.size() == 1)) return;
  if (!counts.contains(chosen)) {
    std::vector<std::string> found;
    found.reserve(counts.size());
    for (const auto& [language, count] : counts) found.push_back(fmt::format("{} ({})", language, count));
    throw InputError({chosen.empty() ? second : Location{source},
                      fmt::format("the texts are {}: {:.200}",
                                  chosen.empty() ? "in several languages" : "not in '" + chosen + "'",
                                  fmt::to_string(fmt::join(found, ", "))),
                      fmt::format("choose one with `language: {0}` or --language {0}, or mix them with '{1}'",
                                  counts.rbegin()->first, kAllLanguages)});
  }
  std::int64_t left_out = 0;
  for (GraphEntry& entry : entries)
    left_out +=
        std::erase_if(entry.texts, [&](const Verbalisation& text) { return language_of(text) != chosen; });
  log_count(source, left_out, fmt::format("texts left out for not being in '{}'", chosen));
}

}  // namespace kgtrain
