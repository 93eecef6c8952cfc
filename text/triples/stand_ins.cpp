#include "text/triples/stand_ins.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "text/tokenizers/escapes.h"
#include "text/triples/canonical.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

bool has_word(std::string_view text, const std::string& word) {
  return text.find(word) != std::string_view::npos && replace_words(text, {{word, ""}}) != text;
}

// Runs of letters, which a text may use apart, and whole words with their signs, such as "−12".
std::vector<std::string> foldable_parts(std::string_view graph) {
  constexpr std::string_view kPunctuation = "\"'(),.:;!?[]";
  std::vector<std::string> parts = letter_runs(graph);
  for (std::string_view word : split_words(graph)) {
    word.remove_prefix(std::min(word.find_first_not_of(kPunctuation), word.size()));
    parts.emplace_back(word.substr(0, word.find_last_not_of(kPunctuation) + 1));
  }
  return parts;
}

}  // namespace

WordReplacements choose_stand_ins(const Tokenizer& tokenizer, std::string_view graph, std::string_view text) {
  WordReplacements stand_ins;
  std::set<std::string> seen;
  std::set<std::string> taken;
  for (const std::string& part : foldable_parts(graph)) {
    if (is_ascii(part) || !seen.insert(part).second) continue;
    if (can_write(tokenizer, replace_words(part, stand_ins))) continue;
    const std::string folded = on_one_line(transliterated(part));
    if (!is_ascii(folded) || letter_runs(folded).empty() || is_short_english_word(folded)) continue;
    // Namesakes are numbered, unless that would make another number.
    const auto is_free = [&](const std::string& form) {
      return !taken.contains(form) && !has_word(graph, form);
    };
    if (!is_free(folded) && std::isalpha(folded.back()) == 0) continue;
    std::string form = folded;
    for (int number = 2; !is_free(form); ++number) form = folded + std::to_string(number);
    if (has_word(text, form) || !can_write(tokenizer, form)) continue;
    stand_ins[part] = *taken.insert(form).first;
  }
  // Stand-ins that are each reversible may still run together into another.
  const WordReplacements originals = inverted(stand_ins);
  for (const std::string_view whole : {graph, text}) {
    if (replace_words(replace_words(whole, stand_ins), originals) != whole) return {};
  }
  return stand_ins;
}

WordReplacements inverted(const WordReplacements& replacements) {
  WordReplacements inverse;
  for (const auto& [word, replacement] : replacements) inverse[replacement] = word;
  return inverse;
}

}  // namespace kgtrain
