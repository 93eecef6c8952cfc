#include "text/graph_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/json_input.h"
#include "base/text_input.h"
#include "text/ntriples.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

Triple checked(const std::string& subject, const std::string& predicate, const std::string& object,
               const Location& where) {
  Triple triple{composed(trimmed(subject)), composed(trimmed(predicate)), composed(trimmed(object))};
  if (triple.subject.empty() || triple.predicate.empty() || triple.object.empty())
    throw InputError({where, "a field of the triple is empty", "fill it in, or remove the triple"});
  return triple;
}

Triple from_ntriples(std::string_view line, const Location& where) try {
  Ntriple parsed;
  parse_ntriple(line, /*last_segments=*/true, parsed);
  return checked(parsed.subject, parsed.predicate, parsed.object, where);
} catch (const BadLine& problem) {
  throw InputError({where, problem.what()});
}

GraphEntry from_json(std::string_view line, const Location& where) {
  const nlohmann::json json = parse_json_object(line, where);
  const auto list = [&](const char* key) {
    const nlohmann::json value = json.value(key, nlohmann::json::array());
    if (!value.is_array())
      throw InputError({where, fmt::format("'{}' is not a list", key), "put it in brackets"});
    return value;
  };
  const auto text_of = [&](const nlohmann::json& value) {
    if (!value.is_string() && !value.is_number())
      throw InputError({where, fmt::format("expected a string or a number, found {}", value.type_name()),
                        R"(write a triple as ["s", "p", "o"] or "s | p | o")"});
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  GraphEntry entry{.origin = where};
  for (const nlohmann::json& triple : list("triples")) {
    entry.triples.push_back(triple.is_array() && triple.size() == 3
                                ? checked(text_of(triple[0]), text_of(triple[1]), text_of(triple[2]), where)
                                : parse_triple(text_of(triple), where));
  }
  if (entry.triples.empty())
    throw InputError({where, "the line has no triples", R"(write {"triples": [["s", "p", "o"]]})"});
  for (const nlohmann::json& text : list("texts")) {
    entry.texts.push_back({composed(trimmed(text_of(text)))});
    if (entry.texts.back().text.empty()) throw InputError({where, "a text is empty", "remove it"});
  }
  return entry;
}

std::vector<GraphEntry> read_graph_lines(const ReleaseFile& file) {
  const std::vector<std::string_view> lines = split_fields(file.text, "\n");
  const auto first = std::ranges::find_if(
      lines, [](std::string_view line) { return !line.empty() && !line.starts_with('#'); });
  const bool is_json = first != lines.end() && first->starts_with('{') &&
                       first->substr(1, 3).find_first_of("\"}") != std::string_view::npos;
  const bool is_ntriples = first != lines.end() && looks_like_ntriples(*first) &&
                           first->substr(0, first->find('"')).find('|') == std::string_view::npos;
  std::vector<GraphEntry> entries;
  Location where{file.name};
  bool in_graph = false;
  for (const std::string_view line : lines) {
    ++where.line;
    if (line.empty()) {
      in_graph = false;
    } else if (is_json) {
      entries.push_back(from_json(line, where));
    } else if (!(is_ntriples && line.starts_with('#'))) {
      if (!std::exchange(in_graph, true)) entries.push_back({.origin = where});
      entries.back().triples.push_back(is_ntriples ? from_ntriples(line, where) : parse_triple(line, where));
    }
  }
  if (entries.empty())
    throw InputError({{file.name}, "there are no triples", "write one a line: subject | predicate | object"});
  return entries;
}

// A subject can start with "<" too.
bool is_xml(std::string_view text) {
  return std::ranges::any_of(std::array{"<?xml", "<!", "<benchmark", "<entries", "<entry"},
                             [&](const char* start) { return trimmed(text).starts_with(start); });
}

}  // namespace

std::vector<GraphEntry> read_graphs(const std::filesystem::path& file, std::int64_t most_triples) {
  LineReader lines(file);
  const ReleaseFile whole{lines.location().file, lines.rest()};
  std::vector<GraphEntry> entries =
      is_xml(whole.text) ? read_webnlg_xml({whole}, whole.name) : read_graph_lines(whole);
  require_at_most(most_triples, entries);
  return entries;
}

std::vector<GraphEntry> read_graphs_or_split(const std::filesystem::path& path, const std::string& split,
                                             WebnlgTask task) {
  if (!is_release(path)) return read_graphs(path);
  if (split.empty())
    throw InputError({{path}, "this is a whole release", "choose a part of it, such as --split dev"});
  return read_webnlg_split(path, split, task);
}

}  // namespace kgtrain
