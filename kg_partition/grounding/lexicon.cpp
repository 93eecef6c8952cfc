#include "kg_partition/grounding/lexicon.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/io/plain_or_gzipped.h"
#include "base/log.h"
#include "shards/checkpoint/string_tensors.h"
#include "text/tables/fields.h"
#include "text/tables/rows.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

struct Ending {
  std::string_view inflected;
  std::string_view plain;
  Tags tags;
};

// WordNet's rules of detachment. Of two readings ("hoping": hope, hop) the one with the `e` is right.
constexpr std::array<Ending, 8> kEndings{{{"s", "", kNoun | kVerb},
                                          {"es", "", kNoun | kVerb},
                                          {"ies", "y", kNoun | kVerb},
                                          {"men", "man", kNoun},
                                          {"ed", "e", kVerb},
                                          {"ed", "", kVerb},
                                          {"ing", "e", kVerb},
                                          {"ing", "", kVerb}}};

bool is_one_word(std::string_view term) { return term.find('_') == std::string_view::npos; }

const Column kLexiconWordColumn{"word", {"word", "term", "form"}};
const Column kTagColumn{"pos", {"pos", "partofspeech", "tag"}};
const Column kLemmaColumn{"lemma", {"lemma"}};
const TableKind kLexiconTable{.columns = {kLexiconWordColumn, kTagColumn, kLemmaColumn},
                              .forms = {{"word", "pos"}},
                              .separators = "\t;,| "};

Tags tag_named(const std::string& written) {
  static const std::map<std::string, Tags> kTags{
      {"n", kNoun},        {"noun", kNoun},           {"v", kVerb},   {"verb", kVerb},  {"a", kAdjective},
      {"adj", kAdjective}, {"adjective", kAdjective}, {"r", kAdverb}, {"adv", kAdverb}, {"adverb", kAdverb}};
  const auto found = kTags.find(lower_case(written));
  if (found != kTags.end()) return found->second;
  throw BadLine(fmt::format("'{}' is not a part of speech", written), "use noun, verb, adjective or adverb");
}

// The tag may be 0, and the lemma empty.
using AddWord = std::function<void(const std::string& word, Tags tag, const std::string& lemma)>;

void read_dict_folder(const std::filesystem::path& folder, const AddWord& add) {
  for (const auto& [name, tag] : {std::pair{"index.noun", kNoun}, std::pair{"index.verb", kVerb},
                                  std::pair{"index.adj", kAdjective}, std::pair{"index.adv", kAdverb}}) {
    const std::filesystem::path index = plain_or_gzipped(folder / name);
    if (index.empty()) {
      throw InputError({.where = {folder},
                        .cause = std::string("there is no ") + name + " here",
                        .remedy = "set `lexicon` to WordNet's dict folder, or to a table of words"});
    }
    LineReader lines(index);
    for (std::string line; lines.next(line);) {
      const std::vector<std::string_view> fields = pieces_between(line, " \t");
      // The licence's lines are indented and numbered.
      if (fields.empty() || (line[0] == ' ' && parse_number(fields[0]))) continue;
      if (const std::string word = term_of(fields[0]); !word.empty()) add(word, tag, "");
    }
  }
  for (const char* name : {"noun.exc", "verb.exc"}) {
    const std::filesystem::path exceptions = plain_or_gzipped(folder / name);
    if (exceptions.empty()) continue;
    LineReader lines(exceptions);
    for (std::string line; lines.next(line);) {
      const std::vector<std::string_view> words = split_words(line);
      for (std::size_t index = 1; index < words.size(); ++index)
        add(term_of(words[0]), 0, term_of(words[index]));
    }
  }
}

void read_table(const std::filesystem::path& path, const AddWord& add) {
  SampledFile file{LineReader(path)};
  bool is_empty = true;
  read_rows(file, find_layout(file, kLexiconTable), [&](Row& row) {
    const std::string word = term_of(row.record->take_text(kLexiconWordColumn));
    if (word.empty()) throw BadLine("the word is missing", "give `word` and `pos`");
    add(word, tag_named(row.record->take_text(kTagColumn)), term_of(row.record->take_text(kLemmaColumn)));
    is_empty = false;
  });
  if (is_empty)
    throw InputError({{path}, "it holds no words", "write a word and its part of speech on each line"});
}

}  // namespace

Lexicon Lexicon::read(const std::filesystem::path& path) {
  Lexicon lexicon;
  std::int64_t phrases = 0;
  const auto add = [&](const std::string& word, Tags tag, const std::string& lemma) {
    if (!lemma.empty()) lexicon.irregular_.emplace(word, lemma);
    if (tag == 0) return;
    if (is_one_word(word)) {
      lexicon.tags_[word] |= tag;
    } else {
      ++phrases;
    }
  };
  std::filesystem::is_directory(path) ? read_dict_folder(path, add) : read_table(path, add);
  log_count(path, phrases, "phrases left out, to take their words' parts of speech");
  return lexicon;
}

Lexicon Lexicon::of_graph(const GraphShard& graph) {
  std::string own;  // Lines of a name and one character for its tags.
  for (const NodeId node : graph.own_nodes()) {
    if (graph.tags(node) == 0 || !is_one_word(graph.name(node))) continue;
    own += graph.name(node) + static_cast<char>('A' + graph.tags(node)) + '\n';
  }
  Lexicon lexicon;
  for (const std::string& lines : graph.group().all_gather(own)) {
    for (const std::string_view line : pieces_between(lines, "\n")) {
      lexicon.tags_.emplace(line.substr(0, line.size() - 1), line.back() - 'A');
    }
  }
  return lexicon;
}

Lexicon Lexicon::load(const TensorFileReader& file) {
  Lexicon lexicon;
  const std::vector<std::string> words = tensor_to_lines(file.read("lexicon/words"));
  const auto tags = to_vector<Tags>(file.read("lexicon/tags"));
  for (std::size_t index = 0; index < words.size(); ++index)
    lexicon.tags_.emplace(words[index], tags.at(index));
  const std::vector<std::string> pairs = tensor_to_lines(file.read("lexicon/irregular"));
  for (std::size_t index = 0; index + 1 < pairs.size(); index += 2) {
    lexicon.irregular_.emplace(pairs[index], pairs[index + 1]);
  }
  return lexicon;
}

std::map<std::string, Tensor> Lexicon::tensors() const {
  std::vector<std::string> words;
  std::vector<Tags> tags;
  for (const auto& [word, bits] : std::map(tags_.begin(), tags_.end())) {
    words.push_back(word);
    tags.push_back(bits);
  }
  std::vector<std::string> pairs;
  for (const auto& [form, lemma] : irregular_) pairs.insert(pairs.end(), {form, lemma});
  return {{"lexicon/words", lines_to_tensor(words)},
          {"lexicon/tags", to_tensor(tags)},
          {"lexicon/irregular", lines_to_tensor(pairs)}};
}

Tags Lexicon::tags(std::string_view term) const {
  Tags all = 0;
  for (const std::string_view word : pieces_between(term, "_")) {
    if (const auto found = tags_.find(std::string(word)); found != tags_.end()) all |= found->second;
  }
  return all;
}

std::vector<std::string> Lexicon::lemmas(const std::string& word) const {
  std::vector<std::string> found;
  for (auto [next, end] = irregular_.equal_range(word); next != end; ++next) found.push_back(next->second);
  for (const Ending& ending : kEndings) {
    if (!word.ends_with(ending.inflected)) continue;
    const std::string lemma = word.substr(0, word.size() - ending.inflected.size()).append(ending.plain);
    if ((tags(lemma) & ending.tags) != 0) found.push_back(lemma);
  }
  return found;
}

}  // namespace kgtrain
