#pragma once

#include <string_view>

#include "base/error.h"
#include "models/architecture.h"
#include "models/example.h"
#include "text/triples/spelling.h"

namespace kgtrain {

// Turns inputs and sentences into a model's tokens, the same way in training and in generation.
// Nothing is cut: a sequence that the model cannot hold is an InputError at `origin`.
class ExampleEncoder {
 public:
  ExampleEncoder(const Architecture& architecture, const Tokenizer& tokenizer,
                 SpellingScheme scheme = SpellingScheme::kExact)
      : architecture_(architecture), tokenizer_(tokenizer), scheme_(scheme) {}

  // For writing an example's parts, and reading what the model writes for it.
  Spelling spelling(const Triples& planned = {}, std::string_view text = {}) const {
    return {scheme_, tokenizer_, planned, text};
  }

  // Examples without a target. `chain` is the text of the edges among the concepts, if the model reads any.
  Example concepts(const GroundedSet& set, const Location& origin, std::string_view chain = {}) const;
  Example triples(const Spelling& planned, const Location& origin) const;

  // The text that concepts() encodes.
  std::string source_text(const GroundedSet& set, std::string_view chain) const;

  bool is_for_decoder_only() const { return architecture_.is_decoder_only(); }
  // What follows the source's own text: a model without an encoder needs to know where its text starts.
  std::string cue() const { return architecture_.is_decoder_only() ? "\nText:" : ""; }

  // Both take what the Spelling's `write` returns.
  void set_target(Example& example, std::string_view written, const Location& origin) const;
  TokenIds sentence(std::string_view written, const Location& origin) const;

 private:
  TokenIds opened() const;
  void close(TokenIds& tokens, const Location& origin) const;
  void require_room(std::int64_t tokens, const Location& origin) const;

  const Architecture& architecture_;
  const Tokenizer& tokenizer_;
  SpellingScheme scheme_;
};

}  // namespace kgtrain
