#include "pipeline/shipped.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/error.h"

namespace kgtrain {

namespace fs = std::filesystem;

fs::path shipped_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share" / "kgtrain";
}

fs::path find_config(const fs::path& name) {
  std::error_code ignored;
  if (name == "-" || (fs::exists(name, ignored) && !fs::is_directory(name))) return name;
  const fs::path configs = shipped_folder() / "configs";
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(configs, ignored)) {
    const fs::path& file = entry.path();
    if (file.extension() != ".yaml") continue;
    if (name == file.stem() || name == file.filename()) return file;
    names.insert(file.stem());
  }
  throw InputError({{name},
                    "there is no such file, nor a shipped configuration of this name",
                    names.empty() ? fmt::format("give a YAML file; {} holds none", configs.string())
                                  : fmt::format("give a YAML file, or one of {}", fmt::join(names, ", "))});
}

}  // namespace kgtrain
