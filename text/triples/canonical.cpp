#include "text/triples/canonical.h"

#include <unicode/translit.h>

#include <map>
#include <memory>
#include <utility>

#include "base/error.h"
#include "text/triples/whole_words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// P²'s own replacements, and signs that ICU leaves alone, spelled as the Unidecode package does.
const std::map<char32_t, std::string_view> kReplacements{
    {U'–', "-"},  {U'~', "-"},  {U'`', "'"},  {U'’', "'"},  {U'^', ""},  {U'°', "deg"}, {U'€', "EUR"},
    {U'£', "PS"}, {U'¥', "Y="}, {U'¢', "C/"}, {U'§', "SS"}, {U'·', "*"}, {U'•', "*"},   {U'´', "'"},
    {U'—', "--"}, {U'µ', "u"},  {U'ə', "@"},  {U'ʻ', "'"},  {U'ʿ', "'"}, {U'ʾ', "'"}};

std::unique_ptr<icu::Transliterator> make_transliterator() {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::Transliterator> transliterator(icu::Transliterator::createInstance(
      "Any-Latin; Latin-ASCII; NFKD; Latin-ASCII", UTRANS_FORWARD, status));
  if (U_FAILURE(status)) {
    throw Error({.cause = std::string("ICU cannot transliterate: ") + u_errorName(status),
                 .remedy = "install ICU with its full data"});
  }
  return transliterator;
}

std::string with_replacements(std::string_view text) {
  std::string result;
  for (const Character& character : characters(text)) {
    const auto replacement = kReplacements.find(character.code);
    result += replacement != kReplacements.end() ? replacement->second : character.bytes;
  }
  return result;
}

// `text` from its first letter or digit to its last.
std::string_view without_outer_punctuation(std::string_view text) {
  std::vector<Character> inner = characters(text);
  std::erase_if(inner, [](const Character& character) { return !character.is_in_word(); });
  return inner.empty() ? std::string_view()
                       : std::string_view(inner.front().bytes.begin(), inner.back().bytes.end());
}

// What each folded string stands for in one graph.
class Spellings {
 public:
  explicit Spellings(const Triples& triples) {
    std::vector<std::string> names;
    for (const Triple& triple : triples) {
      names.push_back(entity_words(triple.subject));
      names.push_back(entity_words(triple.object));
      for (const std::string& word : letter_runs(predicate_words(triple.predicate))) add_part(word);
    }
    for (const std::string& name : names) {
      add_part(without_outer_punctuation(name));
      for (const std::string_view word : split_words(name)) add_part(without_outer_punctuation(word));
      for (const std::string& run : letter_runs(name)) add_part(run);
    }
    // A whole name outranks a part of another.
    std::map<std::string, std::string> parts = std::exchange(originals_, {});
    for (const std::string& name : names) add(name);
    originals_.merge(parts);
  }

  const WordReplacements& originals() const { return originals_; }

 private:
  void add_part(std::string_view part) {
    if (!is_short_english_word(fold_to_ascii(part))) add(part);
  }

  // A spelling that the graph has in plain ASCII stands for itself.
  void add(std::string_view original) {
    const std::string folded = entity_words(fold_to_ascii(original));
    if (without_outer_punctuation(folded).empty()) return;
    const auto entry = originals_.try_emplace(folded, original).first;
    if (folded == original) entry->second = original;
  }

  std::map<std::string, std::string> originals_;
};

}  // namespace

std::string transliterated(const std::string& text) {
  thread_local const std::unique_ptr<icu::Transliterator> transliterator = make_transliterator();
  icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  transliterator->transliterate(wide);
  std::string result;
  wide.toUTF8String(result);
  return result;
}

std::string fold_to_ascii(std::string_view text) {
  std::string folded = with_replacements(composed(text));
  if (is_ascii(folded)) return folded;
  folded = with_replacements(transliterated(folded));
  std::erase_if(folded, [](unsigned char byte) { return byte >= 0x80; });
  return folded;
}

std::string restore_spelling(std::string_view text, const Triples& triples) {
  return replace_words(text, Spellings(triples).originals());
}

}  // namespace kgtrain
