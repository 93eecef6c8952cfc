#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace kgtrain {

// Finds the distinct names that come to share one form, to tell the user of them.
class NameMerges {
 public:
  void add(std::string_view form, std::string_view name);

  // How many fewer forms there are than names.
  std::int64_t count() const;
  // A few of them: "'CO' = 'Co', 'SHH' = 'Shh'".
  std::string examples() const;
  // Logs "FILE: names merged by CAUSE: COUNT (EXAMPLES); REMEDY", unless there are none.
  void warn(const std::filesystem::path& file, std::string_view cause, std::string_view remedy) const;

 private:
  std::map<std::string, std::set<std::string>> names_;  // By form.
};

}  // namespace kgtrain
