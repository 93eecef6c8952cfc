#include "base/staged_folder.h"

#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {

namespace fs = std::filesystem;

StagedFolder::StagedFolder(const fs::path& target)
    : target_(target.has_filename() ? target : target.parent_path()),
      target_exists_(fs::exists(target_)),
      path_(temporary_beside(target_exists_ ? target_ / "staged" : target_)) {
  if (target_exists_ && !fs::is_directory(target_))
    throw InputError({{target_}, "this is a file", "name a folder as --output"});
  remove_path(path_);
  create_folder(path_);
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void StagedFolder::commit(const fs::path& last) {
  if (!target_exists_) return rename_durably(path_, target_);
  remove_path(target_ / last);
  const std::vector<fs::directory_entry> entries(fs::directory_iterator(path_), {});
  for (const fs::directory_entry& entry : entries) {
    const fs::path name = entry.path().filename();
    if (name == last) continue;
    if (entry.is_directory()) remove_path(target_ / name);  // Renaming replaces only an empty one.
    rename_durably(entry, target_ / name);
  }
  rename_durably(path_ / last, target_ / last);
}

}  // namespace kgtrain
