#include "text/datasets/graph_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "base/log.h"
#include "text/tables/rows.h"
#include "text/triples/ntriples.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

const Column kTriplesColumn{{"triples", "tripleset", "triple"}};
const Column kIdColumn{{"id", "graphid", "graph", "eid"}};
const Column kOrderColumn{{"order", "plan"}};

Triple checked(Triple triple) {
  if (triple.subject.empty() || triple.predicate.empty() || triple.object.empty())
    throw BadLine("a field of the triple is empty", "fill it in, or remove the triple");
  return triple;
}

Triple from_ntriples(std::string_view line) {
  Ntriple parsed;
  parse_ntriple(line, /*last_segments=*/true, parsed);
  return checked({composed(trimmed(parsed.subject)), composed(trimmed(parsed.predicate)),
                  composed(trimmed(parsed.object))});
}

Triple take_triple(Record& record) {
  return checked(
      {record.take_text(kHeadColumn), record.take_text(kRelationColumn), record.take_text(kTailColumn)});
}

Triple from_json(const nlohmann::json& value, const Location& where) {
  if (value.is_string()) return parse_triple(text_in(value), where);
  if (value.is_object()) {
    Record record(value);
    return take_triple(record);
  }
  if (value.size() != 3)
    throw BadLine("expected a string or a list of three",
                  R"(write a triple as ["s", "p", "o"] or "s | p | o")");
  return checked({text_in(value[0]), text_in(value[1]), text_in(value[2])});
}

// "s | p | o; s | p | o", or a triple on each line. Only a semicolon before a further subject separates.
Triples from_field(std::string_view field, const Location& where) {
  Triples triples;
  for (std::string_view line : split_fields(field, "\n")) {
    if (line.ends_with(';')) line.remove_suffix(1);
    if (line.empty()) continue;
    const std::vector<std::string_view> pieces = split_fields(line, "|");
    const char* start = line.data();
    for (std::size_t index = 2; index + 1 < pieces.size(); index += 2) {
      if (std::ranges::count(pieces[index], ';') != 1) {
        throw BadLine(fmt::format("cannot tell where a triple ends in '{}'", pieces[index]),
                      "put one ';' between triples, or each on a line of its own within the quotes");
      }
      const char* end = &pieces[index][pieces[index].find(';')];
      triples.push_back(parse_triple({start, end}, where));
      start = end + 1;
    }
    triples.push_back(parse_triple({start, line.data() + line.size()}, where));
  }
  return triples;
}

std::vector<int> take_order(Record& record, std::int64_t triples) {
  std::vector<int> order;
  std::set<int> seen;
  for (std::string numbers : texts_in(record.take(kOrderColumn))) {
    std::ranges::replace_if(numbers, [](char byte) { return byte == ',' || byte == ';'; }, ' ');
    for (const std::string_view word : split_words(numbers)) {
      int number = 0;
      const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
      if (end != word.data() + word.size() || number < 1 || number > triples || !seen.insert(number).second) {
        throw BadLine(
            fmt::format("the order has '{}'", word),
            fmt::format("list the triples by their numbers from 1 to {}, each at most once", triples));
      }
      order.push_back(number - 1);
    }
  }
  return order;
}

class GraphCollector {
 public:
  void add_line(const Row& row, Triple triple) {
    if (entries_.empty() || row.follows_blank) entries_.push_back({.origin = row.where});
    entries_.back().triples.push_back(std::move(triple));
  }

  void add_record(Row& row) {
    const bool is_triple = row.record->has(kRelationColumn) && row.record->has(kHeadColumn);
    return is_triple && !row.record->has(kTriplesColumn) ? add_triple(row) : add_graph(row);
  }

  std::vector<GraphEntry> finish(const std::filesystem::path& file) {
    if (entries_.empty())
      throw InputError({{file}, "there are no triples", "write one a line: subject | predicate | object"});
    log_count(file, repeats_, "triples left out for repeating one with their id");
    return std::move(entries_);
  }

 private:
  // Consecutive rows with the same triples and a text each are one graph.
  void add_graph(Row& row) {
    Record& record = *row.record;
    GraphEntry entry{.origin = row.where};
    const nlohmann::json triples = record.take(kTriplesColumn);
    if (triples.is_string()) {
      entry.triples = from_field(triples.get_ref<const std::string&>(), row.where);
    } else if (triples.is_array()) {
      for (const nlohmann::json& triple : triples) entry.triples.push_back(from_json(triple, row.where));
    }
    if (entry.triples.empty())
      throw BadLine("the line has no triples", R"(give `triples`, as "s | p | o" or [["s", "p", "o"]])");
    const std::vector<int> order = take_order(record, std::ssize(entry.triples));
    const nlohmann::json texts = record.take(kTextColumn);
    if (!texts.is_string() || entries_.empty() || entries_.back().triples != entry.triples)
      entries_.push_back(std::move(entry));
    for (std::string& text : texts_in(texts)) {
      if (text.empty()) throw BadLine("a text is empty", "remove it");
      entries_.back().texts.push_back({std::move(text), order});
    }
  }

  // A graph is the rows of one id or, without ids, consecutive rows of one text.
  void add_triple(Row& row) {
    Triple triple = take_triple(*row.record);
    const std::string id = row.record->take_text(kIdColumn);
    const std::vector<std::string> texts = texts_in(row.record->take(kTextColumn));
    std::size_t index = entries_.size();
    if (!id.empty()) {
      index = by_id_.try_emplace(id, index).first->second;
    } else if (index > 0 && texts == last_texts_ && !(texts.empty() && row.follows_blank)) {
      --index;
    }
    last_texts_ = texts;
    if (index == entries_.size()) entries_.push_back({.origin = row.where, .id = id});
    GraphEntry& entry = entries_[index];
    if (id.empty() || seen_triples_.emplace(index, as_text({triple})).second) {
      entry.triples.push_back(std::move(triple));
    } else {
      ++repeats_;
    }
    for (const std::string& text : texts) {
      if (text.empty()) throw BadLine("a text is empty", "remove it");
      if (seen_texts_.emplace(index, text).second) entry.texts.push_back({text});
    }
  }

  std::vector<GraphEntry> entries_;
  std::map<std::string, std::size_t> by_id_;
  std::vector<std::string> last_texts_;
  std::set<std::pair<std::size_t, std::string>> seen_triples_;  // With the index of their entry.
  std::set<std::pair<std::size_t, std::string>> seen_texts_;
  std::int64_t repeats_ = 0;
};

// A header in which only some columns have known names would be read as a triple.
void refuse_partial_header(const SampledFile& file) {
  for (const char* end : {"subject", "object"}) {
    const std::optional<TableLayout> header = file.find_header({{{"predicate"}}, {{end}}});
    if (!header) continue;
    throw InputError({{file.location().file, header->first_line - 1},
                      "the header lacks a column",
                      "name subject, predicate and object"});
  }
}

TableLayout find_graph_layout(const SampledFile& file) {
  if (file.is_json()) return {};
  if (auto layout = file.find_header({kHeadColumn, kRelationColumn, kTailColumn})) return *layout;
  if (auto layout = file.find_header({kTriplesColumn, kTextColumn})) return *layout;
  // In a line with bars, "triple" is likelier to be a name.
  if (auto layout = file.find_header({{{"triples", "tripleset"}}}, "\t;,")) return *layout;
  refuse_partial_header(file);
  if (auto layout = file.find_pairs(kTriplesColumn)) return *layout;
  const char separator = file.find_separator("|\t;,", 3);
  if (separator == kNoSeparator) return {};
  TableLayout table = file.without_header(separator, {"subject", "predicate", "object"});
  // WebNLG puts values in quotes, which plain lines keep. Only a spreadsheet quotes the subject too.
  const std::string_view first = file.first_line();
  const bool is_quoted = first.starts_with('"') && first.ends_with('"') && unquoted(first) == first;
  if (separator == ',' || separator == ';' || is_quoted) return table;
  // Plain lines may change between bars and tabs, and a title has neither between its words.
  const auto first_triple = std::ranges::find_if(file.sample(), [](const SampledFile::Line& line) {
    return unquoted(line.text) != trimmed(line.text) || fields_of(line.text, '|').size() > 1 ||
           fields_of(line.text, '\t').size() > 1;
  });
  return {.first_line = first_triple->number};
}

}  // namespace

std::vector<GraphEntry> read_graph_rows(SampledFile& file) {
  const std::string_view first = file.first_line();
  const bool is_ntriples =
      looks_like_ntriples(first) && first.substr(0, first.find('"')).find('|') == std::string_view::npos;
  GraphCollector collector;
  bool follows_blank = false;  // Across the comments of N-Triples.
  read_rows(file, is_ntriples ? TableLayout{} : find_graph_layout(file), [&](Row& row) {
    if (row.record) {
      collector.add_record(row);
    } else if (!is_ntriples) {
      collector.add_line(row, parse_triple(unquoted(row.line), row.where));
    } else if (row.line.starts_with('#')) {
      follows_blank = follows_blank || row.follows_blank;
    } else {
      row.follows_blank = std::exchange(follows_blank, false) || row.follows_blank;
      collector.add_line(row, from_ntriples(row.line));
    }
  });
  return collector.finish(file.location().file);
}

}  // namespace kgtrain
