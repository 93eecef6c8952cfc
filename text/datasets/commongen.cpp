#include "text/datasets/commongen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/log.h"
#include "text/datasets/published_rows.h"
#include "text/tables/column_advice.h"
#include "text/tables/header_signs.h"
#include "text/tables/rows.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

const Column kConceptsColumn{.role = "concepts",
                             .labels = {"concepts", "conceptset", "concept", "keywords", "keyword"},
                             .is_list = true};
const TableKind kConceptsTable{.columns = {kConceptsColumn, kTextColumn},
                               .forms = {{"concepts"}},
                               .pair = {"concepts", "text"},
                               .setting = TableKind::Setting::kKeyOrFlag,
                               .flatten = flatten_published_row};

// What CommonGen's lemmatiser made of these words, and the KG-BART authors' corrections.
const std::map<std::string, std::string> kBrokenLemmas{{"bobsle", "bobsled"},
                                                       {"boee", "boeing"},
                                                       {"bricke", "brick"},
                                                       {"christma", "christmas"},
                                                       {"coffere", "coffer"},
                                                       {"concer", "concert"},
                                                       {"freestande", "freestanding"},
                                                       {"passanger", "passenger"},
                                                       {"preppe", "prep"},
                                                       {"purebre", "purebred"},
                                                       {"redheade", "redhead"},
                                                       {"rhinocero", "rhinoceros"},
                                                       {"sterle", "sterling"},
                                                       {"trelli", "trellis"},
                                                       {"tufte", "tuft"},
                                                       {"woode", "wood"}};

// Only the set's own sentences can tell a broken lemma from a user's word: they must have the correction
// ("wooded"), and never the lemma as a word ("Tufte").
bool sentences_confirm(const ConceptSet& set, const std::string& lemma, const std::string& correction) {
  bool has_correction = false;
  for (const std::string& sentence : set.sentences) {
    for (const std::string& word : letter_runs(lower_case(sentence))) {
      if (word == lemma) return false;
      has_correction = has_correction || word.starts_with(correction);
    }
  }
  return has_correction;
}

// At the commonest separator, or else at spaces.
std::vector<std::string> split_concepts(std::string_view text, const Location& where) {
  const std::string line = unquoted(text.substr(0, text.find_last_not_of(",; \t") + 1));
  const char separator = std::ranges::max(std::string_view("\t;,|\n#"), {},
                                          [&](char one) { return std::ranges::count(line, one); });
  if (ends_inside_quotes(line, separator)) throw InputError({where, "a quote is not closed", kQuoteRemedy});
  if (line.find(separator) != std::string::npos) return fields_of(line, separator);
  const std::vector<std::string_view> words = split_words(line);
  return {words.begin(), words.end()};
}

bool ends_in_tag(std::string_view word, std::string_view letters) {
  return word.size() > 2 && word[word.size() - 2] == '_' && letters.find(word.back()) != std::string::npos;
}

// Gathers the sets of one file, and counts what it changes or leaves out.
class SetCollector {
 public:
  void add_line(std::string_view line, const Location& where) {
    add_set(split_concepts(line, where), where, false);
  }

  void add_value(const nlohmann::json& concepts, const Location& where, bool may_continue) {
    add_set(concepts.is_string() ? split_concepts(concepts.get_ref<const std::string&>(), where)
                                 : texts_in(concepts),
            where, may_continue);
  }

  void add_record(Record& record, const Location& where) {
    const nlohmann::json concepts = record.take(kConceptsColumn);
    if (concepts.is_null()) throw BadLine("the record has no concepts", "give `concepts`, such as dog#catch");
    const nlohmann::json sentences = record.take(kTextColumn);
    add_value(concepts, where, sentences.is_string());
    for (const std::string& sentence : texts_in(sentences)) add_sentence(sentence);
  }

  void add_pair(std::string_view line, std::string_view sentence, const Location& where) {
    add_set(split_concepts(line, where), where, true);
    add_sentence(sentence);
  }

  std::vector<ConceptSet> finish(const std::filesystem::path& file) {
    if (sets_.empty())
      throw InputError({{file}, "there are no concept sets", "write one a line: dog frisbee catch"});
    for (ConceptSet& set : sets_) repair_lemmas(set);
    log_count(file, repeated_concepts_, "concepts left out for repeating one in their set");
    log_count(file, empty_sentences_, "empty sentences left out");
    log_count(file, repaired_lemmas_, "broken CommonGen lemmas repaired");
    return std::move(sets_);
  }

 private:
  // With `may_continue`, a set that equals the last is not added again.
  void add_set(const std::vector<std::string>& written, const Location& where, bool may_continue) {
    if (std::ssize(written) > kMaxConceptsInSet) {
      throw InputError(
          {where, fmt::format("the set has {} concepts; the limit is {}", written.size(), kMaxConceptsInSet),
           "put one set on each line"});
    }
    // Alone, "henry_v" is a name.
    const bool all_tagged = written.size() > 1 && std::ranges::all_of(written, [](const std::string& word) {
                              return ends_in_tag(word, "NVnv");
                            });
    ConceptSet set{.origin = where};
    std::int64_t repeats = 0;
    for (const std::string_view word : written) {
      if (looks_like_sentence(word)) {
        throw InputError({where, fmt::format("the concept '{}' looks like a sentence", word),
                          "name the columns in a header: concepts, sentence"});
      }
      const bool tagged = all_tagged || ends_in_tag(word, "NV");
      const std::string name = lower_case(on_one_line(word.substr(0, word.size() - (tagged ? 2 : 0))));
      if (std::ranges::count(set.concepts, name) > 0) {
        ++repeats;
      } else if (!name.empty()) {
        set.concepts.push_back(name);
        set.tags.emplace_back(tagged ? 1 : 0, word.back() == 'N' || word.back() == 'n' ? 'N' : 'V');
      }
    }
    if (set.concepts.empty())
      throw InputError({where, "the set has no concepts", "add some, or remove the line"});
    if (may_continue && !sets_.empty() && sets_.back().concepts == set.concepts &&
        sets_.back().tags == set.tags)
      return;
    repeated_concepts_ += repeats;
    sets_.push_back(std::move(set));
  }

  void add_sentence(std::string_view sentence) {
    if (trimmed(sentence).empty()) {
      ++empty_sentences_;
    } else {
      sets_.back().sentences.push_back(composed(trimmed(sentence)));
    }
  }

  void repair_lemmas(ConceptSet& set) {
    for (std::string& name : set.concepts) {
      const auto repair = kBrokenLemmas.find(name);
      if (repair == kBrokenLemmas.end() || std::ranges::count(set.concepts, repair->second) > 0 ||
          !sentences_confirm(set, name, repair->second)) {
        continue;
      }
      name = repair->second;
      ++repaired_lemmas_;
    }
  }

  std::vector<ConceptSet> sets_;
  std::int64_t repeated_concepts_ = 0;
  std::int64_t empty_sentences_ = 0;
  std::int64_t repaired_lemmas_ = 0;
};

// Rows that start with 1, 2, 3 and so on.
void refuse_row_numbers(const SampledFile& file, const TableLayout& layout) {
  const bool reads_first_column =
      layout.roles.empty() || (layout.roles[0] == "concepts" && layout.roles.size() > 1);
  if (!reads_first_column || !layout.setting.in_order.empty() || !layout.setting.by_name.empty()) return;
  std::int64_t rows = 0, first = 0;
  for (const SampledFile::Line& line : file.sample()) {
    const std::size_t digits = line.text.find_first_not_of("0123456789\" ");
    if (line.number < layout.first_line) continue;
    if (digits == 0 || digits == std::string::npos ||
        kSeparators.find(line.text[digits]) == std::string::npos)
      return;
    if (rows++ == 0) first = line.number;
  }
  if (rows < 2) return;
  throw InputError({{file.location().file, first},
                    "each row starts with a number, which could be an id or a concept",
                    "add a header, or " + setting_text(kConceptsTable, {"skip", "concepts"})});
}

void collect_rows(SampledFile& file, const std::vector<std::string>& columns, SetCollector& collector) {
  const TableLayout layout = find_layout(file, kConceptsTable, columns);
  refuse_row_numbers(file, layout);
  read_rows(file, layout, [&](Row& row) {
    return row.record ? collector.add_record(*row.record, row.where)
                      : collector.add_line(row.line, row.where);
  });
}

void collect_pairs(SampledFile& lines, LineReader sentences, SetCollector& collector) {
  const TableLayout layout = find_layout(lines, kConceptsTable);
  refuse_row_numbers(lines, layout);
  if (lines.is_json() || layout.roles.size() > 1) {
    throw InputError({{lines.location().file},
                      fmt::format("{} cannot be paired with a file of sentences",
                                  lines.is_json() ? "JSON Lines" : "a table of several columns"),
                      "put each set's sentences in its record"});
  }
  std::int64_t passed_over = 0;
  std::string line;
  std::string sentence;
  while (true) {
    const bool has_line = lines.next(line);
    const bool has_sentence = sentences.next(sentence);
    if (!has_line && !has_sentence) break;
    if (trimmed(line).empty() && trimmed(sentence).empty()) continue;
    if (has_line != has_sentence) {
      const Location shorter = has_line ? sentences.location() : lines.location();
      throw InputError({has_line ? lines.location() : sentences.location(),
                        fmt::format("this line has no partner: {} ends after line {}", shorter.file.string(),
                                    shorter.line),
                        "give one sentence for each line of concepts"});
    }
    if (is_comment(line) || (!line.empty() && line == layout.header)) {
      if (!is_comment(sentence) && split_words(sentence).size() > 1) {
        throw InputError({lines.location(), "this is a header or a comment, but its partner is a sentence",
                          "give both files the line, or neither"});
      }
      ++passed_over;
    } else {
      collector.add_pair(trimmed(line), sentence, lines.location());
    }
  }
  log_count(lines.location().file, passed_over, "headers and comments passed over in both files");
}

}  // namespace

std::vector<ConceptSet> read_concept_sets(LineReader text, const std::filesystem::path& sentences,
                                          const ReadOptions& options) {
  if (!options.labels.empty())
    throw InputError({{options.labels}, "labels are for triples, not for concept sets", "leave them out"});
  SampledFile lines{std::move(text)};
  SetCollector collector;
  if (!sentences.empty()) {
    collect_pairs(lines, LineReader(sentences), collector);
  } else {
    collect_rows(lines, options.columns, collector);
  }
  std::vector<ConceptSet> sets = collector.finish(lines.location().file);
  const ConceptSet& first = sets.front();
  log_first_record(first.origin,
                   fmt::format("{}{}", fmt::join(first.concepts, ", "),
                               first.sentences.empty() ? "" : ", with the sentence: " + first.sentences[0]));
  return sets;
}

ConceptSet parse_concept_set(const nlohmann::json& value, const Location& where) {
  SetCollector collector;
  collector.add_value(value, where, false);
  return collector.finish(where.file).front();
}

}  // namespace kgtrain
