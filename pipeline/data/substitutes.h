#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/config/config.h"

namespace kgtrain {

// The official files in `data` that take the place of inputs which are not there. So one configuration
// serves both what `kgtrain fetch` downloads and the smaller or gzipped copies that it names.
class Substitutes {
 public:
  Substitutes(std::filesystem::path data, const std::vector<std::filesystem::path>& inputs);

  // A sentence for each substitution.
  const std::vector<std::string>& notes() const { return notes_; }
  // The KEY=VALUE arguments that make them in a configuration which has been read.
  std::vector<std::string> overrides(const ConfigSection& root) const;

 private:
  const std::string* replacement(const std::string& value) const;

  std::filesystem::path data_;
  std::map<std::filesystem::path, std::string> replacements_;  // Relative to `data`; empty for "not needed".
  std::vector<std::string> notes_;
};

}  // namespace kgtrain
