#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kgtrain {

struct ReleaseFile {
  std::filesystem::path name;  // For an archive's member, ARCHIVE/MEMBER.
  std::string text;
};

// The English XML files of one split of a release's archive or folder, in order of name. Of the test files,
// only those for RDF-to-text, with references if the release has them.
std::vector<ReleaseFile> read_release_files(const std::filesystem::path& release, const std::string& split);

}  // namespace kgtrain
