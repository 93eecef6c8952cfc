#pragma once

#include <string>
#include <string_view>

#include "text/tokenizers/tokenizer.h"

// XML's character references, such as &#8804; for ≤, for what a tokenizer would lose or change. They need no
// new embeddings, so they work with frozen weights and for characters that training never saw.
namespace kgtrain {

// Whether `text` comes back from its tokens and `unescaped` as it is.
bool can_write(const Tokenizer& tokenizer, std::string_view text);
// Whether the tokenizer has the characters of an escape.
bool can_escape(const Tokenizer& tokenizer);

// `text` itself if the tokenizer can write it, or cannot escape. Otherwise perhaps with one space for each
// run of spaces, tabs and line ends, as in any generated text.
std::string escaped(const Tokenizer& tokenizer, std::string_view text);
std::string unescaped(std::string_view text);

}  // namespace kgtrain
