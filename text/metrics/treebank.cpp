#include <algorithm>
#include <array>
#include <set>

#include "text/metrics/words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::u32string_view kStandAlone = U";@#$%&?!*()[]{}<>«»“”‘’„";
constexpr std::string_view kClosers = ")]}>\"'";
constexpr std::array<std::string_view, 8> kClitics{"'s", "'m", "'d", "'", "'ll", "'re", "'ve", "n't"};

bool is_abbreviation(const std::string& word) {
  static const std::set<std::string> known{
      "a.m", "aug",   "ave", "calif", "co",  "col", "corp", "d.c", "dec", "dr",    "feb", "ft",   "gen",
      "inc", "jan",   "jr",  "lt",    "ltd", "mr",  "mrs",  "ms",  "nov", "oct",   "p.m", "ph.d", "prof",
      "s.a", "s.p.a", "sep", "sept",  "sr",  "st",  "u.k",  "u.n", "u.s", "u.s.a", "vs"};
  return known.contains(lower_case(word));
}

bool often_starts_a_sentence(std::string_view word) {
  static const std::set<std::string_view> known{"Both", "But",   "He",    "However,", "In",  "It",
                                                "The",  "There", "These", "They",     "This"};
  return known.contains(word);
}

// `before` is what stands before a full stop, and `next` the run of characters after the following space.
bool ends_sentence(std::string_view before, std::string_view next) {
  if (next.empty()) return true;
  const std::string word(before.substr(before.find_last_of("([{\"") + 1));
  if (word.empty()) return true;
  const std::vector<Character> letters = characters(word);
  if (letters.size() == 1 && letters.front().is_letter()) return often_starts_a_sentence(next);
  if (is_abbreviation(word)) return often_starts_a_sentence(next);
  const bool is_number =
      letters.front().is_number() && word.find_first_not_of("0123456789.,-") == std::string::npos;
  return !(is_number && characters(next).front().is_lower());
}

// Puts spaces around the marks of a run without any.
std::string space_marks(std::string_view run, bool opens) {
  const std::vector<Character> all = characters(run);
  std::string spaced;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const char32_t code = all[at].code;
    const char32_t next = at + 1 < all.size() ? all[at + 1].code : U' ';
    if (code == U'"' || (code == U'\'' && next == code)) {
      const bool opening =
          at == 0 ? opens : std::u32string_view(U"([{<").find(all[at - 1].code) != std::u32string_view::npos;
      spaced += opening ? " `` " : " '' ";
      at += code == U'"' ? 0 : 1;
    } else if (code == U'-' && next == code) {
      spaced += " -- ";
      ++at;
    } else if (code == U'`' || (code == U'.' && next == code)) {
      spaced += ' ';
      for (; at + 1 < all.size() && all[at + 1].code == code; ++at) spaced += all[at].bytes;
      (spaced += all[at].bytes) += ' ';
    } else if (kStandAlone.find(code) != std::u32string_view::npos ||
               ((code == U',' || code == U':') && (next < U'0' || next > U'9'))) {
      ((spaced += ' ') += all[at].bytes) += ' ';
    } else {
      spaced += all[at].bytes;
    }
  }
  return spaced;
}

void add_treebank_tokens(Words& words, std::string_view run, bool opens) {
  const std::string spaced = space_marks(run, opens);
  for (const std::string_view word : split_words(spaced)) {
    const std::string lower = lower_case(word);
    const auto* clitic = std::ranges::find_if(kClitics, [&](std::string_view ending) {
      return word.size() > ending.size() && lower.ends_with(ending) &&
             word[word.size() - ending.size() - 1] != '\'';
    });
    const std::size_t cut = clitic != kClitics.end() ? word.size() - clitic->size()
                            : lower == "cannot"      ? 3
                                                     : 0;
    if (cut > 0) words.emplace_back(word.substr(0, cut));
    words.emplace_back(word.substr(cut));
  }
}

}  // namespace

Words treebank_words(std::string_view text) {
  const std::vector<std::string_view> runs = split_words(text);
  Words words;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string_view run = runs[i];
    const std::size_t last = run.find_last_not_of(kClosers);
    const bool has_stop =
        last != std::string_view::npos && run[last] == '.' && (last == 0 || run[last - 1] != '.');
    if (has_stop && ends_sentence(run.substr(0, last), i + 1 < runs.size() ? runs[i + 1] : "")) {
      add_treebank_tokens(words, run.substr(0, last), true);
      words.emplace_back(".");
      add_treebank_tokens(words, run.substr(last + 1), false);
    } else {
      add_treebank_tokens(words, run, true);
    }
  }
  return words;
}

}  // namespace kgtrain
