#pragma once

#include <string>
#include <vector>

#include "text/triples/triple.h"

namespace kgtrain {

struct TiedSentence {
  std::string text;
  Triples facts;
  std::vector<std::string> missing;   // Of its facts' subjects and objects, those that no sentence names.
  std::vector<std::string> invented;  // Its names and numbers that no fact has.
};

// Splits a text into sentences, at least one, and gives each of its facts to one of them.
std::vector<TiedSentence> tie_sentences(const std::string& text, const Triples& facts);

}  // namespace kgtrain
