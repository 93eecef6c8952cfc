#pragma once

#include <string>

namespace kgtrain {

// What a model wrote for a held-out input, beside what a person did.
struct Sample {
  std::string input;
  std::string output;
  std::string reference;
};

}  // namespace kgtrain
