#include "text/triples/invented.h"

#include <algorithm>
#include <set>

#include "text/corpus/segments.h"
#include "text/english/function_words.h"
#include "text/triples/linearise.h"
#include "text/triples/mentions.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

std::string_view without_outer_marks(std::string_view word) {
  std::vector<Character> kept = characters(word);
  std::erase_if(kept, [](const Character& character) { return !character.is_in_word(); });
  if (kept.empty()) return {};
  return {kept.front().bytes.begin(), kept.back().bytes.end()};
}

bool starts_with_capital(std::string_view word) {
  const std::string_view bare = without_outer_marks(word);
  return !bare.empty() && characters(bare).front().is_upper();
}

// Any word that opens a sentence has a capital, so only what follows can show that it is a name.
bool follows_a_name(std::string_view word) {
  static const std::set<std::string_view> kVerbs{"is", "was", "has", "had", "are", "were"};
  return kVerbs.contains(word) || starts_with_capital(word);
}

}  // namespace

std::vector<std::string> invented_values(std::string_view text, const Triples& triples) {
  std::set<std::string> known{"s"};  // Of a possessive.
  for (const Triple& triple : triples) {
    for (const std::string& field : words_of(triple))
      std::ranges::move(words_and_months(field), std::inserter(known, known.end()));
  }
  const std::vector<std::string_view> words = split_words(text);
  std::vector<std::string> invented;
  bool name_goes_on = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool opens_sentence = at == 0 || ends_sentence(words[at - 1]);
    const bool is_name = starts_with_capital(words[at]) &&
                         (!opens_sentence || (at + 1 < words.size() && follows_a_name(words[at + 1])));
    const bool is_new = std::ranges::any_of(words_and_months(words[at]), [&](const std::string& part) {
      const bool is_number = part.front() >= '0' && part.front() <= '9';
      return !known.contains(part) && (is_number || (is_name && !is_function_word(part)));
    });
    const std::string_view bare = without_outer_marks(words[at]);
    if (is_new && is_name && name_goes_on) {
      invented.back().append(" ").append(bare);
    } else if (is_new) {
      invented.emplace_back(bare);
    }
    name_goes_on = is_new && is_name && words[at].ends_with(bare);
  }
  std::set<std::string> seen;
  std::erase_if(invented, [&](const std::string& value) { return !seen.insert(value).second; });
  return invented;
}

}  // namespace kgtrain
