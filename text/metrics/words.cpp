#include "text/metrics/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "text/unicode.h"

namespace kgtrain {
namespace {

bool is_digit(char character) { return character >= '0' && character <= '9'; }

std::string without_entities(std::string_view text) {
  std::string plain(text);
  for (const auto& [entity, mark] :
       {std::pair<std::string_view, char>{"&quot;", '"'}, {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}}) {
    for (std::size_t at = 0; (at = plain.find(entity, at)) != std::string::npos; ++at)
      plain.replace(at, entity.size(), 1, mark);
  }
  return plain;
}

// One of mteval's substitutions, whose matches of two characters do not overlap.
template <class Matches>
std::string space_pairs(const std::string& text, const Matches& matches, bool space_before) {
  std::string spaced;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at + 1 == text.size() || !matches(text[at], text[at + 1])) {
      spaced += text[at];
      continue;
    }
    const std::string pair{text[at], ' ', text[at + 1]};
    spaced += space_before ? " " + pair : pair + " ";
    ++at;
  }
  return spaced;
}

}  // namespace

bool is_ascii_punctuation(char character) { return character > 0 && std::ispunct(character) != 0; }

Words mteval_words(std::string_view text) {
  std::string spaced = " ";
  for (const char character : without_entities(text) + " ") {
    const bool alone =
        is_ascii_punctuation(character) && std::string_view("'-.,").find(character) == std::string_view::npos;
    spaced += alone ? std::string{' ', character, ' '} : std::string{character};
  }
  const auto is_stop = [](char character) { return character == '.' || character == ','; };
  spaced =
      space_pairs(spaced, [&](char left, char right) { return !is_digit(left) && is_stop(right); }, false);
  spaced =
      space_pairs(spaced, [&](char left, char right) { return is_stop(left) && !is_digit(right); }, true);
  spaced = space_pairs(spaced, [](char left, char right) { return is_digit(left) && right == '-'; }, false);
  const std::vector<std::string_view> words = split_words(spaced);
  return {words.begin(), words.end()};
}

Words chrf_words(std::string_view text) {
  Words words;
  for (const std::string_view word : split_words(text)) {
    const std::size_t cut = is_ascii_punctuation(word.back())    ? word.size() - 1
                            : is_ascii_punctuation(word.front()) ? 1
                                                                 : 0;
    if (cut > 0) words.emplace_back(word.substr(0, cut));
    words.emplace_back(word.substr(cut));
  }
  return words;
}

Ngrams count_ngrams(const Words& words, std::size_t order) {
  Ngrams ngrams;
  for (std::size_t first = 0; first + order <= words.size(); ++first) {
    std::string key;
    for (std::size_t i = first; i < first + order; ++i) key += words[i] + ' ';
    ++ngrams[key];
  }
  return ngrams;
}

int total(const Ngrams& ngrams) { return clipped_matches(ngrams, ngrams); }

int clipped_matches(const Ngrams& ngrams, const Ngrams& limits) {
  int matches = 0;
  for (const auto& [ngram, count] : ngrams) {
    if (const auto limit = limits.find(ngram); limit != limits.end())
      matches += std::min(count, limit->second);
  }
  return matches;
}

}  // namespace kgtrain
