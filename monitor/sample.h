#pragma once

#include <string>

namespace kgtrain {

// The text that a model generated for a held-out input, with the reference text.
struct Sample {
  std::string input;
  std::string output;
  std::string reference;
};

}  // namespace kgtrain
