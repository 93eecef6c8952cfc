#include "text/webnlg.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cctype>

#include "base/log.h"
#include "base/text_input.h"
#include "text/unicode.h"
#include "text/webnlg_release.h"

namespace kgtrain {
namespace {

struct Omissions {
  std::int64_t empty_texts = 0;
  std::int64_t unmatched_triples = 0;
  std::int64_t repeated_triples = 0;

  void report(const std::filesystem::path& source) const {
    log_count(source, empty_texts, "empty texts left out");
    log_count(source, unmatched_triples, "annotated triples left out for matching no input triple");
    log_count(source, repeated_triples, "annotated triples left out for repeating one in their plan");
  }
};

void add_triple(GraphEntry& entry, std::string_view text, const Location& where) {
  if (std::ssize(entry.triples) == kMaxTriplesInGraph) {
    throw InputError({where, fmt::format("the graph has more than {} triples", kMaxTriplesInGraph),
                      "split it; a blank line or a new <entry> starts the next graph"});
  }
  entry.triples.push_back(parse_triple(text, where));
}

// Annotations often differ from the input in quotation marks, underscores and spacing.
std::string matching_key(std::string_view triple) {
  std::string key = composed(triple);
  std::erase_if(key, [](unsigned char byte) {
    return byte < 0x80 && byte != '|' && (std::ispunct(byte) != 0 || std::isspace(byte) != 0);
  });
  return key;
}

std::vector<int> read_order(pugi::xml_node lex, const std::vector<std::string_view>& inputs,
                            Omissions& omissions) {
  std::vector<int> order;
  static const pugi::xpath_query kAnnotations("sortedtripleset//striple");
  for (const pugi::xpath_node& node : lex.select_nodes(kAnnotations)) {
    const std::string_view annotation = trimmed(node.node().child_value());
    const std::string key = matching_key(annotation);
    std::vector<int> matches;
    for (int index = 0; index < std::ssize(inputs); ++index) {
      if (matching_key(inputs[index]) == key) matches.push_back(index);
    }
    std::ranges::stable_partition(matches, [&](int index) { return inputs[index] == annotation; });
    const auto unused =
        std::ranges::find_if(matches, [&](int index) { return std::ranges::count(order, index) == 0; });
    if (unused != matches.end()) {
      order.push_back(*unused);
    } else {
      ++(matches.empty() ? omissions.unmatched_triples : omissions.repeated_triples);
    }
  }
  return order;
}

class XmlFile {
 public:
  explicit XmlFile(const ReleaseFile& file) : name_(file.name) {
    for (std::size_t end = 0; (end = file.text.find('\n', end)) != std::string::npos;)
      line_starts_.push_back(++end);
    // pugixml leaves a bare "&" as it is.
    const pugi::xml_parse_result result =
        document_.load_buffer(file.text.data(), file.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      throw InputError({locate(result.offset), std::string("invalid XML: ") + result.description(),
                        "correct it, or copy the file again if it is cut short"});
    }
  }

  void append_entries(std::vector<GraphEntry>& entries, Omissions& omissions) const {
    for (const pugi::xpath_node& node : document_.select_nodes("//entry")) {
      entries.push_back(read_entry(node.node(), omissions));
    }
  }

 private:
  Location locate(std::size_t offset) const {
    return {name_, std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()};
  }

  GraphEntry read_entry(pugi::xml_node node, Omissions& omissions) const {
    GraphEntry entry{.category = node.attribute("category").value(), .origin = locate(node.offset_debug())};
    std::vector<std::string_view> inputs;
    for (const pugi::xml_node triple : node.child("modifiedtripleset").children("mtriple")) {
      inputs.push_back(trimmed(triple.child_value()));
      add_triple(entry, inputs.back(), locate(triple.offset_debug()));
    }
    if (entry.triples.empty()) {
      throw InputError(
          {entry.origin, "the entry has no triples", "put <mtriple>s in its <modifiedtripleset>"});
    }
    for (const pugi::xml_node lex : node.children("lex")) {
      const std::string_view text =
          trimmed((lex.child("text").empty() ? lex : lex.child("text")).child_value());
      if (text.empty()) {
        ++omissions.empty_texts;
      } else {
        entry.texts.push_back({composed(text), read_order(lex, inputs, omissions)});
      }
    }
    return entry;
  }

  std::filesystem::path name_;
  std::vector<std::size_t> line_starts_{0};
  pugi::xml_document document_;
};

std::vector<GraphEntry> read_xml(const std::vector<ReleaseFile>& files, const std::filesystem::path& source) {
  std::vector<GraphEntry> entries;
  Omissions omissions;
  for (const ReleaseFile& file : files) XmlFile(file).append_entries(entries, omissions);
  if (entries.empty()) throw InputError({{source}, "the XML has no <entry>", "give WebNLG's XML"});
  omissions.report(source);
  return entries;
}

std::vector<GraphEntry> read_triple_lines(const ReleaseFile& file) {
  std::vector<GraphEntry> entries;
  Location where{file.name};
  bool in_graph = false;
  for (const std::string_view line : split_fields(file.text, "\n")) {
    ++where.line;
    if (!line.empty()) {
      if (!in_graph) entries.push_back({.origin = where});
      add_triple(entries.back(), line, where);
    }
    in_graph = !line.empty();
  }
  if (entries.empty()) {
    throw InputError({{file.name}, "there are no triples", "write one a line: subject | predicate | object"});
  }
  return entries;
}

// A subject can start with "<" too.
bool is_xml(std::string_view text) {
  return std::ranges::any_of(std::array{"<?xml", "<!", "<benchmark", "<entries", "<entry"},
                             [&](const char* start) { return trimmed(text).starts_with(start); });
}

}  // namespace

std::vector<GraphEntry> read_webnlg_split(const std::filesystem::path& release, const std::string& split) {
  return read_xml(read_release_files(release, split), release / split);
}

std::vector<GraphEntry> read_graphs(const std::filesystem::path& file) {
  LineReader lines(file);
  const ReleaseFile whole{lines.location().file, lines.rest()};
  return is_xml(whole.text) ? read_xml({whole}, whole.name) : read_triple_lines(whole);
}

}  // namespace kgtrain
