#pragma once

#include <string>
#include <string_view>

#include "text/tokenizers/tokenizer.h"
#include "text/triples/triple.h"
#include "text/triples/whole_words.h"

namespace kgtrain {

// A model keeps the scheme that it was trained with.
enum class SpellingScheme {
  kExact,  // Stand-ins and escapes for what the tokenizer lacks.
  kLossy,  // Version 0.1's: a graph and its text are folded to ASCII, and unknown characters are lost.
};

// How one example is spelled for a model, and how what the model writes is read.
class Spelling {
 public:
  // An example that starts from concepts has no triples. `text` is its target, in training.
  Spelling(SpellingScheme scheme, const Tokenizer& tokenizer, const Triples& triples = {},
           std::string_view text = {});

  // If so, no text changes how the graph is spelled.
  bool graph_is_plain() const { return graph_is_plain_; }

  // For the target, a concept, or the words of a subject, predicate or object.
  std::string write(std::string_view text) const;
  std::string read(std::string_view written) const;

  // The realizer's input, for the triples in their order.
  std::string source() const;
  // The same and then `suffix`, as tokens. Its markers may be special tokens, which no text could give.
  TokenIds source_tokens(const std::string& suffix = "") const;

 private:
  SpellingScheme scheme_;
  const Tokenizer& tokenizer_;
  Triples triples_;
  WordReplacements stand_ins_;
  bool graph_is_plain_ = true;  // The tokenizer can write all of it.
};

}  // namespace kgtrain
