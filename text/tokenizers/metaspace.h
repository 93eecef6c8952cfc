#pragma once

#include <string>

#include "text/tokenizers/tokenizer_part.h"

namespace kgtrain {

// SentencePiece's visible space, as a pre-tokenizer and a decoder both describe it.
struct Metaspace {
  enum class Prepend { kAlways, kFirst, kNever };  // To which pieces of a text.

  explicit Metaspace(const TokenizerPart& part) : mark(part["replacement"].text()) {
    if (mark.empty()) part["replacement"].reject("is empty");
    const std::string scheme = part["prepend_scheme"].text("always");
    if (scheme != "always" && scheme != "first" && scheme != "never")
      part.unsupported("the prepend_scheme '" + scheme + "'");
    if (scheme == "first") prepend = Prepend::kFirst;
    if (scheme == "never" || !part["add_prefix_space"].flag(true)) prepend = Prepend::kNever;
  }

  std::string mark;
  Prepend prepend = Prepend::kAlways;
};

}  // namespace kgtrain
