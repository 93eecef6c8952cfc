#include "text/commongen.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/json_input.h"
#include "base/log.h"
#include "base/text_input.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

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

std::vector<std::string> split_concepts(std::string_view line) {
  const std::size_t separator = line.find_first_of("#,;\t");
  const auto fields =
      separator == std::string_view::npos ? split_words(line) : split_fields(line, line.substr(separator, 1));
  return {fields.begin(), fields.end()};
}

// The string or strings under `key`.
std::vector<std::string> strings_at(const nlohmann::json& record, const char* key, const Location& where) {
  const auto value = record.find(key);
  if (value == record.end() || value->is_null()) return {};
  if (value->is_string()) return {value->get<std::string>()};
  if (value->is_array() && std::ranges::all_of(*value, &nlohmann::json::is_string)) {
    return value->get<std::vector<std::string>>();
  }
  throw InputError({where, fmt::format("\"{}\" is not text", key), "give a string or a list of strings"});
}

// Gathers the sets of one file, and counts what it changes or leaves out.
class SetCollector {
 public:
  void add_line(std::string_view line, const Location& where) { start_set(split_concepts(line), where); }

  void add_record(std::string_view line, const Location& where) {
    const nlohmann::json record = parse_json_object(line, where);
    const char* key = record.contains("concept_set") ? "concept_set" : "concepts";
    std::vector<std::string> concepts = strings_at(record, key, where);
    if (concepts.empty()) {
      throw InputError({where, "the record has no concepts", R"(add "concept_set": "dog#frisbee#catch")"});
    }
    if (record[key].is_string()) concepts = split_concepts(concepts[0]);
    const std::vector<std::string> targets = strings_at(record, "target", where);
    const bool has_target = !targets.empty() && !targets[0].empty();
    if (!has_target || concepts != last_written_) start_set(concepts, where);
    for (const std::string& sentence : has_target ? targets : strings_at(record, "scene", where)) {
      add_sentence(sentence);
    }
  }

  void add_pair(std::string_view line, std::string_view sentence, const Location& where) {
    const std::vector<std::string> concepts = split_concepts(line);
    if (concepts.empty() || concepts != last_written_) start_set(concepts, where);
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
  void start_set(const std::vector<std::string>& written, const Location& where) {
    if (std::ssize(written) > kMaxConceptsInSet) {
      throw InputError(
          {where, fmt::format("the set has {} concepts; the limit is {}", written.size(), kMaxConceptsInSet),
           "put one set on each line"});
    }
    ConceptSet set{.origin = where};
    for (const std::string& field : written) {
      const std::string_view word = trimmed(field);
      const bool tagged = word.size() > 2 && (word.ends_with("_N") || word.ends_with("_V"));
      const std::string name = lower_case(word.substr(0, word.size() - (tagged ? 2 : 0)));
      if (std::ranges::count(set.concepts, name) > 0) {
        ++repeated_concepts_;
      } else if (!name.empty()) {
        set.concepts.push_back(name);
        set.tags.emplace_back(tagged ? 1 : 0, word.back());
      }
    }
    if (set.concepts.empty())
      throw InputError({where, "the set has no concepts", "add some, or remove the line"});
    sets_.push_back(std::move(set));
    last_written_ = written;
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
  std::vector<std::string> last_written_;
  std::int64_t repeated_concepts_ = 0;
  std::int64_t empty_sentences_ = 0;
  std::int64_t repaired_lemmas_ = 0;
};

void collect_lines(LineReader& lines, SetCollector& collector) {
  std::optional<bool> is_json_file;
  for (std::string line; lines.next(line);) {
    const std::string_view content = trimmed(line);
    if (content.empty()) continue;
    const bool is_json = content.starts_with('{') || content.starts_with('[');
    if (is_json != is_json_file.value_or(is_json)) {
      throw InputError(
          {lines.location(), "the file mixes JSON with plain lines", "remove any title or comment"});
    }
    is_json_file = is_json;
    if (is_json) {
      collector.add_record(content, lines.location());
    } else {
      collector.add_line(content, lines.location());
    }
  }
}

void collect_pairs(LineReader& lines, LineReader sentences, SetCollector& collector) {
  std::string line;
  std::string sentence;
  while (true) {
    const bool has_line = lines.next(line);
    const bool has_sentence = sentences.next(sentence);
    if (!has_line && !has_sentence) return;
    if (trimmed(line).empty() && trimmed(sentence).empty()) continue;
    if (has_line != has_sentence) {
      const Location shorter = (has_line ? sentences : lines).location();
      throw InputError({(has_line ? lines : sentences).location(),
                        fmt::format("this line has no partner: {} ends after line {}", shorter.file.string(),
                                    shorter.line),
                        "give one sentence for each line of concepts"});
    }
    collector.add_pair(trimmed(line), sentence, lines.location());
  }
}

}  // namespace

std::vector<ConceptSet> read_concept_sets(const std::filesystem::path& file,
                                          const std::filesystem::path& sentences) {
  LineReader lines(file);
  SetCollector collector;
  if (!sentences.empty()) {
    collect_pairs(lines, LineReader(sentences), collector);
  } else {
    collect_lines(lines, collector);
  }
  return collector.finish(lines.location().file);
}

ConceptSet parse_concept_set(std::string_view line, const Location& where) {
  SetCollector collector;
  collector.add_line(line, where);
  return collector.finish(where.file).front();
}

}  // namespace kgtrain
