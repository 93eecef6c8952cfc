#pragma once

#include "text/tokenizers/tokenizer_steps.h"

// GPT-2's way to give a subword model bytes instead of characters.
namespace kgtrain {

// As the vocabulary spells them.
std::string visible_bytes(std::string_view bytes);

// A pre-tokenizer.
struct ByteLevelWords {
  bool add_prefix_space = false;
  bool split = true;  // By GPT-2's pattern.

  void operator()(const TextPiece& piece, std::vector<TextPiece>& words) const;
};

std::vector<std::string> decode_byte_level(const std::vector<std::string>& tokens);

}  // namespace kgtrain
