#include "kg_partition/lexicon.h"

#include <algorithm>
#include <array>

#include "base/text_input.h"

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

// Empty if it exists in neither form.
std::filesystem::path plain_or_gzipped(const std::filesystem::path& file) {
  for (const std::filesystem::path& form : {file, std::filesystem::path(file) += ".gz"}) {
    if (std::filesystem::exists(form)) return form;
  }
  return {};
}

bool is_one_word(std::string_view term) { return term.find('_') == std::string_view::npos; }

}  // namespace

Lexicon Lexicon::read_wordnet(const std::filesystem::path& folder) {
  Lexicon lexicon;
  for (const auto& [name, tag] : {std::pair{"index.noun", kNoun}, std::pair{"index.verb", kVerb},
                                  std::pair{"index.adj", kAdjective}, std::pair{"index.adv", kAdverb}}) {
    const std::filesystem::path index = plain_or_gzipped(folder / name);
    if (index.empty()) {
      throw InputError({.where = {folder},
                        .cause = std::string("there is no ") + name + " here",
                        .remedy = "set `lexicon` to WordNet's dict folder"});
    }
    LineReader lines(index);
    for (std::string line; lines.next(line);) {
      const std::string word =
          term_of(line.substr(0, line.find_first_of(" \t")));  // The licence is indented.
      if (!word.empty() && is_one_word(word)) lexicon.tags_[word] |= tag;
    }
  }
  for (const char* name : {"noun.exc", "verb.exc"}) {
    const std::filesystem::path exceptions = plain_or_gzipped(folder / name);
    if (exceptions.empty()) continue;
    LineReader lines(exceptions);
    for (std::string line; lines.next(line);) {
      const std::vector<std::string_view> words = pieces_between(line, " \t");
      for (std::size_t index = 1; index < words.size(); ++index)
        lexicon.irregular_.emplace(words[0], words[index]);
    }
  }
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
