#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kgtrain {

// The lemma, then its plural, third person, past, participle and -ing form in English: distinct, in lower
// case, with a space for `_`. The part of speech is unknown, so most words get a noun's and a verb's forms.
// Of a phrase, the first word or the last is inflected.
std::vector<std::string> inflected_forms(std::string_view lemma);

// The concepts of which no such form stands in the text as whole words, ignoring case.
std::vector<std::string> missing_concepts(std::string_view text, const std::vector<std::string>& concepts);

}  // namespace kgtrain
