#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// A system's output, as `score` reads it.
namespace kgtrain {

// What the references tell of the texts to expect.
struct ExpectedTexts {
  std::set<std::string, std::less<>> inputs;  // As `generate --show-input` prints them.
  std::vector<std::string> references;        // All entries'.
};

struct SystemTexts {
  std::filesystem::path file;
  std::vector<std::string> texts;  // Empty ones too.

  // Whether there are so many texts, once blank lines at the end are left out.
  bool can_be(std::size_t count) const;
  // Leaves those out. The log counts them, and the empty texts that remain.
  void keep_first(std::size_t count);
};

// Reads a text a line, or the best candidate of each line of `generate --json`. Lines of several columns are
// an InputError. It warns of texts that are written otherwise than the references, such as in lower case.
SystemTexts read_hypotheses(const std::filesystem::path& file, const ExpectedTexts& expected);

}  // namespace kgtrain
