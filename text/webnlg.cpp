#include "text/webnlg.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cctype>

#include "base/json_input.h"
#include "base/log.h"
#include "text/unicode.h"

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
    GraphEntry entry{.category = node.attribute("category").value(),
                     .origin = locate(node.offset_debug()),
                     .id = node.attribute("eid").value()};
    std::vector<std::string_view> inputs;
    for (const pugi::xml_node triple : node.child("modifiedtripleset").children("mtriple")) {
      inputs.push_back(trimmed(triple.child_value()));
      entry.triples.push_back(parse_triple(inputs.back(), locate(triple.offset_debug())));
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

}  // namespace

std::vector<GraphEntry> read_webnlg_xml(const std::vector<ReleaseFile>& files,
                                        const std::filesystem::path& source) {
  std::vector<GraphEntry> entries;
  Omissions omissions;
  for (const ReleaseFile& file : files) XmlFile(file).append_entries(entries, omissions);
  if (entries.empty()) throw InputError({{source}, "the XML has no <entry>", "give WebNLG's XML"});
  omissions.report(source);
  return entries;
}

void require_at_most(std::int64_t triples, const std::vector<GraphEntry>& entries) {
  for (const GraphEntry& entry : entries) {
    if (std::ssize(entry.triples) <= triples) continue;
    throw InputError({entry.origin, fmt::format("the graph has more than {} triples", triples),
                      "split it; a blank line or a new <entry> starts the next graph"});
  }
}

std::vector<GraphEntry> read_webnlg_split(const std::filesystem::path& release, const std::string& split,
                                          WebnlgTask task) {
  std::vector<GraphEntry> entries =
      read_webnlg_xml(read_release_files(release, split, task), release / split);
  require_at_most(kMaxTriplesInGraph, entries);
  return entries;
}

std::map<std::string, std::vector<std::int64_t>> read_parts(const std::filesystem::path& release,
                                                            const std::string& split, WebnlgTask task,
                                                            const std::vector<GraphEntry>& entries) {
  const std::optional<ReleaseFile> file = read_instance_types(release, split, task);
  if (!file) return {};
  const nlohmann::json types = parse_json_object(file->text, {file->name, 1});
  const std::map<nlohmann::json, std::string> names{
      {"type1", "seen"}, {"type2", "unseen_entities"}, {"type3", "unseen_categories"}};
  std::map<std::string, std::vector<std::int64_t>> parts;
  for (std::int64_t index = 0; index < std::ssize(entries); ++index) {
    const auto name = names.find(types.value(entries[index].id, nlohmann::json()));
    if (name == names.end())
      throw InputError({{file->name},
                        fmt::format("the entry '{}' is not of type1, type2 or type3", entries[index].id),
                        "copy the release again"});
    parts[name->second].push_back(index);
  }
  return parts;
}

}  // namespace kgtrain
