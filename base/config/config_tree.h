#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.h"

namespace kgtrain {

// One key of a configuration: what was written, where, and what its reader made of it.
struct ConfigNode {
  enum class Kind { kAbsent, kScalar, kList, kMapping };

  std::string key;
  std::string dotted_key;
  Location origin;  // The key's own, or its nearest written ancestor's.
  bool written = false;
  bool in_file = false;
  bool known = false;
  Kind kind = Kind::kAbsent;
  std::vector<std::string> values;  // One for a scalar.
  std::vector<std::shared_ptr<ConfigNode>> children;

  // Adds the child if it is missing.
  const std::shared_ptr<ConfigNode>& child(const std::string& name);
};

std::shared_ptr<ConfigNode> read_config_tree(const std::filesystem::path& file,
                                             const std::vector<std::string>& overrides);

// The known keys below `node`, as YAML.
std::string write_config_tree(const ConfigNode& node);

}  // namespace kgtrain
