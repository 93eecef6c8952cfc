#include "text/datasets/webnlg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/io/json_input.h"
#include "base/log.h"
#include "text/datasets/languages.h"
#include "text/tables/xml_file.h"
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
std::string matching_key(std::string key) {
  std::erase_if(key, [](unsigned char byte) {
    return byte < 0x80 && byte != '|' && (std::ispunct(byte) != 0 || std::isspace(byte) != 0);
  });
  return key;
}

std::vector<int> read_order(const XmlFile& file, pugi::xml_node lex, const std::vector<std::string>& inputs,
                            Omissions& omissions) {
  std::vector<int> order;
  // Matching is quadratic in the number of triples, and so large a graph is only used as a triple store.
  if (std::ssize(inputs) > kMaxTriplesInGraph) return order;
  static const pugi::xpath_query kAnnotations("sortedtripleset//striple");
  for (const pugi::xpath_node& node : lex.select_nodes(kAnnotations)) {
    const std::string annotation = file.text_of(node.node());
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

GraphEntry read_entry(const XmlFile& file, pugi::xml_node node, Omissions& omissions) {
  GraphEntry entry{.origin = file.locate(node), .id = node.attribute("eid").value()};
  std::vector<std::string> inputs;
  for (const pugi::xml_node set : node.children("modifiedtripleset")) {
    for (const pugi::xml_node triple : set.children("mtriple"))
      entry.triples.push_back(parse_triple(inputs.emplace_back(file.text_of(triple)), file.locate(triple)));
  }
  if (entry.triples.empty())
    throw InputError({entry.origin, "the entry has no triples", "put <mtriple>s in its <modifiedtripleset>"});
  for (const pugi::xml_node lex : node.children("lex")) {
    std::string text = file.text_of(lex.child("text").empty() ? lex : lex.child("text"), "sortedtripleset");
    if (text.empty()) {
      ++omissions.empty_texts;
    } else {
      const pugi::xml_attribute tag = lex.attribute(lex.attribute("lang").empty() ? "xml:lang" : "lang");
      entry.texts.push_back(
          {std::move(text), read_order(file, lex, inputs, omissions), std::string(trimmed(tag.value()))});
    }
  }
  return entry;
}

}  // namespace

std::vector<GraphEntry> read_webnlg_xml(const std::vector<ReleaseFile>& files,
                                        const std::filesystem::path& source) {
  std::vector<GraphEntry> entries;
  Omissions omissions;
  for (const ReleaseFile& file : files) {
    const XmlFile xml(file.name, file.text);
    for (const pugi::xpath_node& entry : xml.select("//entry"))
      entries.push_back(read_entry(xml, entry.node(), omissions));
  }
  if (entries.empty()) throw InputError({{source}, "the XML has no <entry>", "give WebNLG's XML"});
  omissions.report(source);
  return entries;
}

void require_at_most(std::int64_t triples, const std::vector<GraphEntry>& entries) {
  for (const GraphEntry& entry : entries) {
    if (std::ssize(entry.triples) <= triples) continue;
    throw InputError({entry.origin, fmt::format("the graph has more than {} triples", triples),
                      "split it; a blank line, a new id or a new <entry> starts the next graph"});
  }
}

std::vector<GraphEntry> read_webnlg_split(const std::filesystem::path& release, const std::string& split,
                                          WebnlgTask task, const ReadOptions& options) {
  if (!options.columns.empty() || !options.labels.empty())
    log_info(fmt::format("{}: `columns` and `labels` do not apply to a release", release.string()));
  std::vector<GraphEntry> entries = read_webnlg_xml(
      read_release_files(release, split, task, bare_language(options.language)), release / split);
  require_at_most(kMaxTriplesInGraph, entries);
  keep_one_language(entries, options, release / split);
  return entries;
}

std::map<std::string, std::vector<std::int64_t>> read_parts(const std::filesystem::path& release,
                                                            const std::string& split, WebnlgTask task,
                                                            const std::vector<GraphEntry>& entries,
                                                            const ReadOptions& options) {
  const std::optional<ReleaseFile> file =
      read_instance_types(release, split, task, bare_language(options.language));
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
