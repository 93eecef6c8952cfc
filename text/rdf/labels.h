#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>

#include "text/rdf/label_table.h"
#include "text/rdf/rdf_parser.h"

namespace kgtrain {

inline constexpr std::string_view kFoafName = "http://xmlns.com/foaf/0.1/name";

// Whether a tag is of that language, in any region: en-GB is of `en`, and en of `en-GB`.
bool is_of_language(std::string_view tag, std::string_view language);

// What nodes and relations are called in one language.
class Labels {
 public:
  // `file` may be empty. It is RDF or a table of id, label and perhaps language, and outranks note().
  Labels(std::string_view language, std::filesystem::path file);

  // Keeps what the statement says of any name. True if it does nothing but give a label.
  bool note(const RdfStatement& statement);

  // Whether no label can be used.
  bool empty() const { return usable_ == 0; }
  // Empty if it has none. An id is an IRI, a blank node's "_:label" or a name from a table.
  std::string_view label_of(const std::string& id);
  // Never empty.
  std::string local_name_of(const std::string& iri) const;

  // Logs how many of the ids that were asked for had a label, and why others had none.
  void report(const std::filesystem::path& graph_file) const;

 private:
  // Lower is better.
  struct Rank {
    std::uint8_t language = 0;
    std::uint8_t source = 0;
    auto operator<=>(const Rank&) const = default;
  };
  struct Label {
    std::string text;  // Empty if it is in another language.
    Rank rank;
  };

  void add(const LabelRow& row, std::uint8_t source);

  std::string language_;
  std::filesystem::path file_;
  std::unordered_map<std::string, Label> from_file_;
  std::unordered_map<std::string, Label> noted_;
  // Of the IRIs written like ex:AC\/DC, whose prefix shows where the name starts.
  std::unordered_map<std::string, std::size_t> local_starts_;
  std::int64_t usable_ = 0;
  std::int64_t rivals_ = 0;

  std::int64_t asked_ = 0;
  std::int64_t found_ = 0;
  std::int64_t found_in_file_ = 0;
  std::int64_t foreign_ = 0;
};

}  // namespace kgtrain
