#pragma once

#include <string>

namespace kgtrain {

// Articles, pronouns, prepositions, conjunctions, auxiliaries and small numbers, in lower case.
bool is_function_word(const std::string& word);

}  // namespace kgtrain
