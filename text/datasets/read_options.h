#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kgtrain {

class ConfigSection;

// What the user says of a file of triples or concept sets, by a stage's keys or a command's flags.
struct ReadOptions {
  // A table's columns in their order ("skip", "subject"), or by their own names ("subject=Entity"). Empty
  // where the header is to tell.
  std::vector<std::string> columns;
  // Of the texts and of RDF's labels. If it is empty, the texts must be of one language, and labels are
  // English.
  std::string language;
  std::filesystem::path labels;  // A table of RDF nodes and their labels; may be empty.
  bool reads_texts = true;       // False where only the inputs are used, so that any languages may mix.
};

// As a `language`, this keeps the texts of every one.
inline constexpr const char* kAllLanguages = "all";

// "en-GB" is "en".
std::string bare_language(std::string_view tag);

// From a stage's `columns`, `language` and `labels`. A key that is not written records no value, so a stage
// that ran without it stays complete.
ReadOptions read_triple_options(const ConfigSection& config, const std::filesystem::path& data);
// From `columns` alone.
ReadOptions read_concept_options(const ConfigSection& config);

}  // namespace kgtrain
