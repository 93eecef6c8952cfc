#pragma once

#include <string_view>

#include "base/error.h"
#include "models/architecture.h"
#include "models/example.h"
#include "text/triples/triple.h"

namespace kgtrain {

// Turns inputs and sentences into a model's tokens, the same way in training and in generation.
// Nothing is cut: a sequence that the model cannot hold is an InputError at `origin`.
class ExampleEncoder {
 public:
  ExampleEncoder(const Architecture& architecture, const Tokenizer& tokenizer)
      : architecture_(architecture), tokenizer_(tokenizer) {}

  // Examples without a target.
  Example concepts(const GroundedSet& set, const Location& origin) const;
  Example triples(const Triples& planned, const Location& origin) const;

  TokenIds sentence(std::string_view text, const Location& origin) const;

 private:
  TokenIds opened() const;
  void close(TokenIds& tokens, const Location& origin) const;

  const Architecture& architecture_;
  const Tokenizer& tokenizer_;
};

}  // namespace kgtrain
