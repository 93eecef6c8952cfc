#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kgtrain {

struct ReleaseFile {
  std::filesystem::path name;  // For an archive's member, ARCHIVE/MEMBER.
  std::string text;
};

// The test split has separate files for each task.
enum class WebnlgTask { kGeneration, kParsing };

// A folder, or a file that is named like an archive.
bool is_release(const std::filesystem::path& path);

// The XML files of one split of a release's archive or folder, in order of name. Of several languages, the
// given one or English; of the test files, only the task's, with references if the release has them.
std::vector<ReleaseFile> read_release_files(const std::filesystem::path& release, const std::string& split,
                                            WebnlgTask task, const std::string& language);

// The JSON file beside those, which gives each entry's type.
std::optional<ReleaseFile> read_instance_types(const std::filesystem::path& release, const std::string& split,
                                               WebnlgTask task, const std::string& language);

}  // namespace kgtrain
