#include "text/english/inflection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>

#include "text/english/irregular_words.h"
#include "text/triples/triple.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Forms = std::vector<std::string>;
// Each entry's first word, with the rest.
using Table = std::map<std::string, Forms, std::less<>>;

Table table_of(std::string_view entries) {
  Table table;
  for (const std::string_view entry : split_fields(entries, ",")) {
    const std::vector<std::string_view> words = split_words(entry);
    table.emplace(words.front(), Forms(words.begin() + 1, words.end()));
  }
  return table;
}

// The word as "c" for each consonant and "v" for each vowel.
std::string shape_of(std::string_view word) {
  std::string shape;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool is_vowel = word[i] == 'y'   ? shape.ends_with('c')
                          : word[i] == 'u' ? i == 0 || word[i - 1] != 'q'
                                           : std::string_view("aeio").find(word[i]) != std::string_view::npos;
    shape += is_vowel ? 'v' : 'c';
  }
  return shape;
}

bool has_one_syllable(std::string_view word) {
  const std::string shape = shape_of(word);
  return shape.find("cv", shape.find('v')) == std::string::npos;
}

bool ends_with_any(std::string_view word, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
}

bool ends_in_consonant_and_y(const std::string& word) {
  return word.ends_with('y') && shape_of(word).ends_with("cv");
}

std::string without_last(const std::string& word, std::size_t letters) {
  return word.substr(0, word.size() - letters);
}

struct IrregularVerb {
  std::string root;  // Without any prefix.
  Forms pasts;
};

std::optional<IrregularVerb> find_irregular_verb(const std::string& word) {
  static const Table verbs = table_of(irregular::kVerbs), prefixes = table_of(irregular::kVerbPrefixes);
  if (const auto verb = verbs.find(word); verb != verbs.end()) return IrregularVerb{word, verb->second};
  for (const auto& [prefix, none] : prefixes) {
    const auto verb = word.starts_with(prefix) ? verbs.find(word.substr(prefix.size())) : verbs.end();
    if (verb == verbs.end()) continue;
    IrregularVerb found{verb->first};
    for (const std::string& past : verb->second) found.pasts.push_back(prefix + past);
    return found;
  }
  return std::nullopt;
}

// The spellings to which -ed and -ing are added. `root` is the part that may bear the stress.
Forms stems_of(const std::string& word, const std::string& root) {
  static const Table doubling = table_of(irregular::kDoubling);
  const bool may_double = shape_of(word).ends_with("cvc") && !ends_with_any(word, {"h", "w", "x", "y"});
  if (word.ends_with("ic")) return {word + 'k'};
  if (doubling.contains(word) || (may_double && is_ascii(word) && has_one_syllable(root)))
    return {word + word.back()};
  if (may_double && word.ends_with('l')) return {word, word + 'l'};  // American and British.
  return {word};
}

std::string past_of(const std::string& stem) {
  if (ends_in_consonant_and_y(stem)) return without_last(stem, 1) + "ied";
  return stem + (stem.ends_with('e') ? "d" : "ed");
}

std::string present_participle_of(const std::string& stem) {
  if (stem.ends_with("ie")) return without_last(stem, 2) + "ying";
  const bool is_silent = stem.ends_with('e') && stem.size() > 2 && !ends_with_any(stem, {"ee", "oe"});
  return without_last(stem, is_silent ? 1 : 0) + "ing";
}

// The forms other than the word itself.
Forms inflect(const std::string& word) {
  static const Table whole_words = table_of(irregular::kWholeWords);
  if (const auto found = whole_words.find(word); found != whole_words.end()) return found->second;
  if (std::ranges::none_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; })) return {};
  if (word.ends_with("man")) return {without_last(word, 2) + "en"};
  const bool is_plural = word.ends_with('s') && !ends_with_any(word, {"ss", "as", "is", "os", "us"});
  if (is_plural) return {};

  const std::optional<IrregularVerb> verb = find_irregular_verb(word);
  const bool takes_es = ends_with_any(word, {"s", "x", "z", "ch", "sh"}) || (verb && word.ends_with('o'));
  Forms forms{ends_in_consonant_and_y(word) ? without_last(word, 1) + "ies" : word + (takes_es ? "es" : "s")};
  const bool is_no_verb =
      word.size() < 3 || (ends_with_any(word, {"ing", "ness"}) && !has_one_syllable(word));
  if (is_no_verb && !verb) return forms;
  const Forms stems = stems_of(word, verb ? verb->root : word);
  if (verb) {
    forms.insert(forms.end(), verb->pasts.begin(), verb->pasts.end());
  } else {
    std::ranges::transform(stems, std::back_inserter(forms), past_of);
  }
  std::ranges::transform(stems, std::back_inserter(forms), present_participle_of);
  return forms;
}

// In lower case, with one space between words.
std::string folded(std::string_view text) { return entity_words(lower_case(text)); }

// For each byte, whether it belongs to a word. The apostrophe of "won't" does, so that "win" is not found.
std::vector<bool> word_bytes(std::string_view text) {
  std::vector<bool> in_word;
  const std::vector<Character> all = characters(text);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool negates = (all[i].code == U'\'' || all[i].code == U'’') && i > 0 && all[i - 1].code == U'n' &&
                         i + 1 < all.size() && all[i + 1].code == U't';
    in_word.insert(in_word.end(), all[i].bytes.size(), all[i].is_in_word() || negates);
  }
  return in_word;
}

}  // namespace

std::vector<std::string> inflected_forms(std::string_view lemma) {
  static const Table particles = table_of(irregular::kParticles);
  const std::string phrase = folded(lemma);
  Forms forms{phrase};
  const auto inflect_word = [&](std::size_t start, std::size_t end) {
    for (const std::string& word : inflect(phrase.substr(start, end - start))) {
      std::string form = std::string(phrase).replace(start, end - start, word);
      if (std::ranges::count(forms, form) == 0) forms.push_back(std::move(form));
    }
  };
  const std::size_t first_end = phrase.find(' ');
  const std::size_t last_start = phrase.find_last_of(" -") + 1;
  if (first_end == std::string::npos || !particles.contains(phrase.substr(last_start)))
    inflect_word(last_start, phrase.size());
  if (first_end != std::string::npos) inflect_word(0, first_end);
  return forms;
}

std::vector<std::string> missing_concepts(std::string_view text, const std::vector<std::string>& concepts) {
  const std::string plain = folded(text);
  const std::vector<bool> in_word = word_bytes(plain);
  const auto stands_in_text = [&](const std::string& form) {
    for (std::size_t at = plain.find(form); at != std::string::npos; at = plain.find(form, at + 1)) {
      const std::size_t end = at + form.size();
      if ((at == 0 || !in_word[at - 1]) && (end == plain.size() || !in_word[end])) return true;
    }
    return false;
  };
  std::vector<std::string> missing;
  std::ranges::copy_if(concepts, std::back_inserter(missing), [&](const std::string& name) {
    return std::ranges::none_of(inflected_forms(name), stands_in_text);
  });
  return missing;
}

}  // namespace kgtrain
