#include "models/example_encoder.h"

#include <fmt/format.h>

namespace kgtrain {
namespace {

void append(TokenIds& tokens, const TokenIds& more) { tokens.insert(tokens.end(), more.begin(), more.end()); }

}  // namespace

TokenIds ExampleEncoder::opened() const {
  if (architecture_.is_decoder_only()) return tokenizer_.opening_tokens();
  return architecture_.start_token ? TokenIds{*architecture_.start_token} : TokenIds{};
}

void ExampleEncoder::close(TokenIds& tokens, const Location& origin) const {
  if (!architecture_.is_decoder_only()) tokens.push_back(architecture_.end_token);
  require_room(std::ssize(tokens), origin);
}

void ExampleEncoder::require_room(std::int64_t tokens, const Location& origin) const {
  const std::int64_t limit = architecture_.positions.value_or(kMostTokens);
  if (tokens <= limit) return;
  throw InputError({origin,
                    fmt::format("this comes to {} tokens, and the model takes at most {}", tokens, limit),
                    "shorten or split it"});
}

std::string ExampleEncoder::source_text(const GroundedSet& set, std::string_view chain) const {
  std::string text;
  for (const GroundedConcept& word : set) text += " " + spelling().write(word.text);
  if (!chain.empty()) text += " : " + spelling().write(chain);
  return text + cue();
}

Example ExampleEncoder::concepts(const GroundedSet& set, const Location& origin,
                                 std::string_view chain) const {
  Example example{.source = opened()};
  if (architecture_.is_decoder_only()) {
    // In one piece, as any other program would encode this prompt.
    append(example.source, tokenizer_.encode(source_text(set, chain)));
    close(example.source, origin);
    return example;
  }
  for (const GroundedConcept& word : set) {
    // With its space, a word has the tokens that it has within a sentence.
    const TokenIds tokens = tokenizer_.encode(" " + spelling().write(word.text));
    example.concepts.push_back(
        {{std::ssize(example.source), std::ssize(tokens)}, word.entity, word.neighbours});
    append(example.source, tokens);
  }
  if (!chain.empty()) append(example.source, tokenizer_.encode(source_text({}, chain)));
  close(example.source, origin);
  return example;
}

Example ExampleEncoder::triples(const Spelling& planned, const Location& origin) const {
  Example example{.source = opened()};
  append(example.source, planned.source_tokens(cue()));
  close(example.source, origin);
  return example;
}

void ExampleEncoder::set_target(Example& example, std::string_view written, const Location& origin) const {
  if (!architecture_.is_decoder_only()) {
    example.target = sentence(written, origin);
    return;
  }
  // After a space, a name that opens the text has the tokens that it has in the prompt.
  example.target = tokenizer_.encode(fmt::format(" {}", written));
  example.target.push_back(architecture_.end_token);
  require_room(std::ssize(example.source) + std::ssize(example.target), origin);
}

TokenIds ExampleEncoder::sentence(std::string_view written, const Location& origin) const {
  TokenIds tokens = opened();
  append(tokens, tokenizer_.encode(written));
  close(tokens, origin);
  return tokens;
}

}  // namespace kgtrain
