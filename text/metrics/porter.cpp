#include "text/metrics/porter.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace kgtrain {
namespace {

// "c" for each consonant and "v" for each vowel.
std::string pattern_of(std::string_view word) {
  std::string pattern;
  for (const char letter : word) {
    const bool is_vowel = std::string_view("aeiou").find(letter) != std::string_view::npos ||
                          (letter == 'y' && pattern.ends_with('c'));
    pattern += is_vowel ? 'v' : 'c';
  }
  return pattern;
}

// Porter's m: how often a consonant follows a vowel.
int measure(std::string_view stem) {
  const std::string pattern = pattern_of(stem);
  int count = 0;
  for (std::size_t at = 0; (at = pattern.find("vc", at)) != std::string::npos; ++at) ++count;
  return count;
}

bool has_vowel(std::string_view stem) { return pattern_of(stem).find('v') != std::string::npos; }

bool ends_in_one_of(std::string_view stem, std::string_view letters) {
  return !stem.empty() && letters.find(stem.back()) != std::string_view::npos;
}

// As "hop" is, from "hoping".
bool is_short(std::string_view stem) {
  return measure(stem) == 1 && pattern_of(stem).ends_with("cvc") && !ends_in_one_of(stem, "wxy");
}

std::string_view before(std::string_view word, std::string_view ending) {
  return word.substr(0, word.size() - ending.size());
}

struct Rule {
  std::string_view ending;
  std::string_view replacement;
};

// Only the first rule that fits is tried.
void replace_ending(const std::vector<Rule>& rules, int least_measure, std::string& word) {
  const auto rule = std::ranges::find_if(rules, [&](const Rule& one) { return word.ends_with(one.ending); });
  if (rule != rules.end() && measure(before(word, rule->ending)) >= least_measure)
    word.replace(word.size() - rule->ending.size(), rule->ending.size(), rule->replacement);
}

void remove_ed_or_ing(std::string& word) {
  if (word.ends_with("eed")) return replace_ending({{"eed", "ee"}}, 1, word);
  const std::string_view ending = word.ends_with("ed") ? "ed" : "ing";
  if (!word.ends_with(ending) || !has_vowel(before(word, ending))) return;
  word.erase(word.size() - ending.size());
  if (pattern_of(word).ends_with('c') && word.ends_with(std::string(2, word.back()))) {
    if (!ends_in_one_of(word, "lsz")) word.pop_back();
  } else if (word.ends_with("at") || word.ends_with("bl") || word.ends_with("iz") || is_short(word)) {
    word += 'e';
  }
}

}  // namespace

std::string porter_stem(std::string word) {
  static const std::vector<Rule> plurals{{"sses", "ss"}, {"ies", "i"}, {"ss", "ss"}, {"s"}};
  static const std::vector<Rule> double_suffixes{
      {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"izer", "ize"},
      {"bli", "ble"},     {"alli", "al"},     {"entli", "ent"}, {"eli", "e"},     {"ousli", "ous"},
      {"ization", "ize"}, {"ation", "ate"},   {"ator", "ate"},  {"alism", "al"},  {"iveness", "ive"},
      {"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"},  {"iviti", "ive"}, {"biliti", "ble"},
      {"logi", "log"}};
  static const std::vector<Rule> inner_suffixes{{"icate", "ic"}, {"ative"}, {"alize", "al"}, {"iciti", "ic"},
                                                {"ical", "ic"},  {"ful"},   {"ness"}};
  static const std::vector<Rule> last_suffixes{{"al"},   {"ance"}, {"ence"},  {"er"},   {"ic"},  {"able"},
                                               {"ible"}, {"ant"},  {"ement"}, {"ment"}, {"ent"}, {"ou"},
                                               {"ism"},  {"ate"},  {"iti"},   {"ous"},  {"ive"}, {"ize"}};
  replace_ending(plurals, 0, word);
  remove_ed_or_ing(word);
  if (word.ends_with('y') && has_vowel(before(word, "y"))) word.back() = 'i';
  replace_ending(double_suffixes, 1, word);
  replace_ending(inner_suffixes, 1, word);
  if (word.ends_with("sion") || word.ends_with("tion")) {
    replace_ending({{"ion"}}, 2, word);
  } else {
    replace_ending(last_suffixes, 2, word);
  }
  if (word.ends_with('e') && !is_short(before(word, "e"))) replace_ending({{"e"}}, 1, word);
  if (word.ends_with("ll") && measure(word) > 1) word.pop_back();
  return word;
}

}  // namespace kgtrain
