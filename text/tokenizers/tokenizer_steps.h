#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizers/token_table.h"

// A tokenizer as Hugging Face's `tokenizers` defines one: a normaliser, a pre-tokenizer that cuts the text
// into words, a subword model for each word, and a decoder.
namespace kgtrain {

struct TextPiece {
  std::string text;
  bool opens_text = false;
};

using Normaliser = std::function<std::string(std::string_view text)>;
using PreTokenizer = std::function<void(const TextPiece& piece, std::vector<TextPiece>& words)>;
using SubwordModel = std::function<void(std::string_view word, TokenIds& ids)>;
// From tokens to strings that are joined in the end.
using Decoder = std::function<std::vector<std::string>(std::vector<std::string> tokens)>;

// A token that is matched whole, before the text is cut into words.
struct AddedToken {
  std::string content;
  int id = 0;
  bool normalised = true;  // It is matched in the normalised text.
  bool single_word = false;
  bool takes_space_before = false;
  bool takes_space_after = false;
};

// An empty normaliser or pre-tokenizer changes nothing.
struct TokenizerSteps {
  std::shared_ptr<TokenTable> tokens = std::make_shared<TokenTable>();
  std::vector<AddedToken> added;  // None is special.
  Normaliser normaliser;
  PreTokenizer pre_tokenizer;
  SubwordModel model;
  Decoder decoder;
  TokenIds opening_tokens;
};

std::unique_ptr<Tokenizer> make_tokenizer(TokenizerSteps steps);

}  // namespace kgtrain
