#include "text/datasets/commongen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/log.h"
#include "text/tables/rows.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

const Column kConceptsColumn{{"concepts", "conceptset", "concept", "keywords"}};
// Without a column of sentences beside it, "concept" is more likely a concept than a header.
const Column kLoneConceptsColumn{{"concepts", "conceptset"}};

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
std::vector<std::string> split_concepts(std::string_view text) {
  const std::string line = unquoted(text.substr(0, text.find_last_not_of(",; \t") + 1));
  const char separator = std::ranges::max(std::string_view("\t;,|\n#"), {},
                                          [&](char one) { return std::ranges::count(line, one); });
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
  void add_line(std::string_view line, const Location& where) { add_set(split_concepts(line), where, false); }

  void add_record(Record& record, const Location& where) {
    const nlohmann::json concepts = record.take(kConceptsColumn);
    if (concepts.is_null()) throw BadLine("the record has no concepts", "give `concepts`, such as dog#catch");
    const nlohmann::json sentences = record.take(kTextColumn);
    add_set(
        concepts.is_string() ? split_concepts(concepts.get_ref<const std::string&>()) : texts_in(concepts),
        where, sentences.is_string());
    for (const std::string& sentence : texts_in(sentences)) add_sentence(sentence);
  }

  void add_pair(std::string_view line, std::string_view sentence, const Location& where) {
    add_set(split_concepts(line), where, true);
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

TableLayout find_concept_layout(const SampledFile& file) {
  if (auto layout = file.find_header({kConceptsColumn, kTextColumn})) return *layout;
  if (auto layout = file.find_header({kLoneConceptsColumn})) return *layout;
  return file.find_pairs(kConceptsColumn).value_or(TableLayout{});
}

void collect_rows(SampledFile& file, SetCollector& collector) {
  read_rows(file, find_concept_layout(file), [&](Row& row) {
    return row.record ? collector.add_record(*row.record, row.where)
                      : collector.add_line(row.line, row.where);
  });
}

void collect_pairs(SampledFile& lines, LineReader sentences, SetCollector& collector) {
  if (lines.is_json()) {
    throw InputError({{lines.location().file},
                      "JSON Lines cannot be paired with a file of sentences",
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
    if (is_comment(line) || kLoneConceptsColumn.is_named(line)) {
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

std::vector<ConceptSet> read_concept_sets(const std::filesystem::path& file,
                                          const std::filesystem::path& sentences,
                                          const ReadOptions& /*options*/) {
  SampledFile lines{LineReader(file)};
  SetCollector collector;
  if (!sentences.empty()) {
    collect_pairs(lines, LineReader(sentences), collector);
  } else {
    collect_rows(lines, collector);
  }
  return collector.finish(lines.location().file);
}

ConceptSet parse_concept_set(std::string_view line, const Location& where) {
  SetCollector collector;
  collector.add_line(line, where);
  return collector.finish(where.file).front();
}

}  // namespace kgtrain
