#include "text/datasets/read_options.h"

#include "base/config/config.h"
#include "text/unicode.h"

namespace kgtrain {

std::string bare_language(std::string_view tag) {
  return lower_case(trimmed(tag.substr(0, tag.find_first_of("-_"))));
}

ReadOptions read_concept_options(const ConfigSection& config) {
  return {.columns = config.optional_texts("columns").value_or(std::vector<std::string>())};
}

ReadOptions read_triple_options(const ConfigSection& config, const std::filesystem::path& data) {
  ReadOptions options = read_concept_options(config);
  options.language = config.optional_text("language").value_or("");
  if (const auto labels = config.optional_text("labels")) options.labels = data / *labels;
  return options;
}

}  // namespace kgtrain
