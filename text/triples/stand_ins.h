#pragma once

#include <string_view>

#include "text/tokenizers/tokenizer.h"
#include "text/triples/whole_words.h"

namespace kgtrain {

// An ASCII form, such as "Asgrund" for "Åsgrund", for the words of `graph` that the tokenizer cannot write. A
// model copies it better than escapes. Each stands for one word, and for nothing else in `graph` or `text`.
WordReplacements choose_stand_ins(const Tokenizer& tokenizer, std::string_view graph, std::string_view text);

WordReplacements inverted(const WordReplacements& replacements);

}  // namespace kgtrain
