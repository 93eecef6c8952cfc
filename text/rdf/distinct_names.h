#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace kgtrain {

struct NameRules {
  // Names agree if this gives the same for them.
  std::function<std::string(const std::string& name)> form;
  // What may tell the name of that index from others, such as its id. If it is empty or does not, a number
  // does.
  std::function<std::string(std::size_t index)> mark;
};

// Of the names that agree, the first stays and the others get a mark: "Springfield (2)". Returns their
// indices.
std::vector<std::size_t> keep_distinct(std::vector<std::string>& names, const NameRules& rules);

// Logs the marked names, unless there are none.
void report_marked(const std::filesystem::path& file, const std::vector<std::string>& marked);

}  // namespace kgtrain
