#include "text/datasets/graph_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "base/log.h"
#include "text/datasets/published_rows.h"
#include "text/tables/rows.h"
#include "text/triples/swapped_columns.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

const Column kSubjectColumn = head_column("subject");
const Column kPredicateColumn = relation_column("predicate");
const Column kObjectColumn = tail_column("object");
const Column kTriplesColumn{.role = "triples", .labels = {"triples", "tripleset", "triple"}, .is_list = true};
const Column kIdColumn{"id", {"id", "graphid", "graph", "eid"}};
const Column kOrderColumn{.role = "order", .labels = {"order", "plan"}, .is_list = true};
const Column kLanguageColumn{"lang", {"lang"}};

const TableKind kTriplesTable{.columns = {kSubjectColumn, kPredicateColumn, kObjectColumn, kTriplesColumn,
                                          kTextColumn, kIdColumn, kOrderColumn, kLanguageColumn},
                              .forms = {{"subject", "predicate", "object"}, {"triples"}},
                              .has_edges = true,
                              .separators = "|\t;,",
                              .pair = {"triples", "text"},
                              .setting = TableKind::Setting::kKeyOrFlag,
                              .flatten = flatten_published_row};

Triple checked(Triple triple) {
  if (triple.subject.empty() || triple.predicate.empty() || triple.object.empty())
    throw BadLine("a field of the triple is empty", "fill it in, or remove the triple");
  return triple;
}

Triple take_triple(Record& record) {
  return checked({record.take_text(kSubjectColumn), record.take_text(kPredicateColumn),
                  record.take_text(kObjectColumn)});
}

Triple from_json(const nlohmann::json& value, const Location& where) {
  if (value.is_string()) return parse_triple(text_in(value), where);
  if (value.is_object()) {
    Record record = JsonRecords({.kind = &kTriplesTable}).from_object(value);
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

  void add_record(Row& row) { return row.record->has(kTriplesColumn) ? add_graph(row) : add_triple(row); }

  std::vector<GraphEntry> finish(const std::filesystem::path& file) {
    if (entries_.empty())
      throw InputError({{file}, "there are no triples", "write one a line: subject | predicate | object"});
    log_count(file, empty_texts_, "empty texts left out");
    log_count(file, repeats_, "triples left out for repeating one with their id");
    return std::move(entries_);
  }

 private:
  // Consecutive rows with the same triples and a text each are one graph.
  void add_graph(Row& row) {
    Record& record = *row.record;
    GraphEntry entry{.origin = row.where};
    entry.triples = triples_in(record.take(kTriplesColumn), row.where);
    const std::vector<int> order = take_order(record, std::ssize(entry.triples));
    const nlohmann::json texts = record.take(kTextColumn);
    if (!texts.is_string() || entries_.empty() || entries_.back().triples != entry.triples)
      entries_.push_back(std::move(entry));
    for (Verbalisation& text : verbalisations(texts_in(texts), record)) {
      text.order = order;
      entries_.back().texts.push_back(std::move(text));
    }
  }

  // With one language for all, or one for each.
  std::vector<Verbalisation> verbalisations(const std::vector<std::string>& texts, Record& record) {
    std::vector<std::string> languages = texts_in(record.take(kLanguageColumn));
    if (languages.size() <= 1)
      languages.assign(texts.size(), languages.empty() ? "" : std::string(languages[0]));
    if (languages.size() != texts.size())
      throw BadLine(fmt::format("there are {} texts, but {} languages", texts.size(), languages.size()),
                    "give one for each");
    std::vector<Verbalisation> all;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      if (!texts[index].empty()) all.push_back({.text = texts[index], .language = languages[index]});
    }
    empty_texts_ += std::ssize(texts) - std::ssize(all);
    return all;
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
    for (Verbalisation& text : verbalisations(texts, *row.record)) {
      if (seen_texts_.emplace(index, text.text).second) entry.texts.push_back(std::move(text));
    }
  }

  std::vector<GraphEntry> entries_;
  std::map<std::string, std::size_t> by_id_;
  std::vector<std::string> last_texts_;
  std::set<std::pair<std::size_t, std::string>> seen_triples_;  // With the index of their entry.
  std::set<std::pair<std::size_t, std::string>> seen_texts_;
  std::int64_t repeats_ = 0;
  std::int64_t empty_texts_ = 0;
};

// Without a header, triples with bars or tabs are plain lines. They may change between the two, and keep the
// quotes that WebNLG puts around values. Only a spreadsheet quotes the subject too.
void prefer_plain_lines(const SampledFile& file, TableLayout& layout) {
  if (!layout.header.empty() || !layout.setting.in_order.empty() || layout.roles != kTriplesTable.forms[0])
    return;
  const std::string_view first = file.first_line();
  const bool is_quoted = first.starts_with('"') && first.ends_with('"') && unquoted(first) == first;
  if (layout.separator == ',' || layout.separator == ';' || is_quoted) return;
  const auto first_triple = std::ranges::find_if(file.sample(), [](const SampledFile::Line& line) {
    return unquoted(line.text) != trimmed(line.text) || fields_of(line.text, '|').size() > 1 ||
           fields_of(line.text, '\t').size() > 1;
  });
  layout.first_line = first_triple->number;
  layout.roles.clear();
}

// Doubled quotes and line breaks show that a spreadsheet wrote the quotes.
Triple from_plain_line(const Row& row, char separator) {
  if (row.line.find("\"\"") != std::string::npos || row.line.find('\n') != std::string::npos) {
    const std::vector<std::string> fields = fields_of(std::string(row.line), separator);
    if (fields.size() == 3 && !fields[2].empty()) return from_json(fields, row.where);
  }
  return parse_triple(unquoted(row.line), row.where);
}

}  // namespace

Triples triples_in(const nlohmann::json& value, const Location& where) {
  Triples triples;
  if (value.is_string()) {
    triples = from_field(value.get_ref<const std::string&>(), where);
  } else if (value.is_array()) {
    for (const nlohmann::json& triple : value) triples.push_back(from_json(triple, where));
  }
  if (triples.empty())
    throw BadLine("the line has no triples", R"(give `triples`, as "s | p | o" or [["s", "p", "o"]])");
  return triples;
}

std::vector<GraphEntry> read_graph_rows(SampledFile& file, const std::vector<std::string>& columns) {
  TableLayout layout = find_layout(file, kTriplesTable, columns);
  prefer_plain_lines(file, layout);
  GraphCollector collector;
  read_rows(file, layout, [&](Row& row) {
    return row.record ? collector.add_record(row)
                      : collector.add_line(row, from_plain_line(row, layout.separator));
  });
  std::vector<GraphEntry> entries = collector.finish(file.location().file);
  Triples first;
  for (const GraphEntry& entry : entries) {
    if (first.size() < kTriplesToJudge)
      std::ranges::copy(entry.triples | std::views::take(kTriplesToJudge), std::back_inserter(first));
  }
  warn_if_relations_look_like_nodes(file.location().file, first);
  return entries;
}

}  // namespace kgtrain
