#include "models/example_encoder.h"

#include <fmt/format.h>

namespace kgtrain {
namespace {

// Attention takes the square of a sequence's length, so even a model without a limit needs one.
constexpr std::int64_t kMostTokens = 8192;

void append(TokenIds& tokens, const TokenIds& more) { tokens.insert(tokens.end(), more.begin(), more.end()); }

}  // namespace

TokenIds ExampleEncoder::opened() const {
  return architecture_.start_token ? TokenIds{*architecture_.start_token} : TokenIds{};
}

void ExampleEncoder::close(TokenIds& tokens, const Location& origin) const {
  tokens.push_back(architecture_.end_token);
  const std::int64_t limit = architecture_.positions.value_or(kMostTokens);
  if (std::ssize(tokens) <= limit) return;
  throw InputError(
      {origin, fmt::format("this comes to {} tokens, and the model takes at most {}", tokens.size(), limit),
       "shorten or split it"});
}

Example ExampleEncoder::concepts(const GroundedSet& set, const Location& origin) const {
  Example example{.source = opened()};
  for (const GroundedConcept& word : set) {
    // With its space, a word has the tokens that it has within a sentence.
    const TokenIds tokens = tokenizer_.encode(" " + spelling().write(word.text));
    example.concepts.push_back(
        {{std::ssize(example.source), std::ssize(tokens)}, word.entity, word.neighbours});
    append(example.source, tokens);
  }
  close(example.source, origin);
  return example;
}

Example ExampleEncoder::triples(const Spelling& planned, const Location& origin) const {
  Example example{.source = opened()};
  append(example.source, planned.source_tokens());
  close(example.source, origin);
  return example;
}

TokenIds ExampleEncoder::sentence(std::string_view written, const Location& origin) const {
  TokenIds tokens = opened();
  append(tokens, tokenizer_.encode(written));
  close(tokens, origin);
  return tokens;
}

}  // namespace kgtrain
