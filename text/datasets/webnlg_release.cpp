#include "text/datasets/webnlg_release.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>

#include "base/io/archive.h"
#include "base/io/text_input.h"
#include "text/datasets/read_options.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxMemberBytes = std::size_t{1} << 30;

bool has_part(const fs::path& path, std::string_view part) {
  return std::ranges::count(path, fs::path(part)) > 0;
}

// If `member` is an XML file of the split (ROOT/SPLIT/**/*.xml or ROOT/SPLIT.xml), that ROOT.
std::optional<fs::path> root_of(const fs::path& member, const std::string& split) {
  fs::path name = lower_case(member.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  if (name.extension() != ".xml" || name.string().starts_with('.')) return std::nullopt;
  fs::path root;
  for (const fs::path& part : member.parent_path()) {
    if (part == split) return root;
    root /= part;
  }
  return name.stem() == split ? std::optional(root) : std::nullopt;
}

std::vector<fs::path> list_members(const fs::path& release) {
  std::vector<fs::path> members;
  if (fs::is_directory(release)) {
    for (const auto& entry :
         fs::recursive_directory_iterator(release, fs::directory_options::follow_directory_symlink)) {
      if (!entry.is_directory()) members.push_back(entry.path().lexically_relative(release));
    }
  } else {
    for (ArchiveReader archive(release); archive.next();) members.emplace_back(archive.name());
  }
  return members;
}

// Keeps only the preferred members, if there are any.
template <class Predicate>
void prefer(std::vector<fs::path>& members, const Predicate& preferred) {
  if (std::ranges::any_of(members, preferred)) std::erase_if(members, std::not_fn(preferred));
}

std::set<fs::path> choose_members(const fs::path& release, const std::string& split, WebnlgTask task,
                                  const std::string& language) {
  std::vector<fs::path> members = list_members(release);
  std::erase_if(members, [&](const fs::path& member) { return !root_of(member, split); });
  if (members.empty()) {
    throw InputError({{release},
                      fmt::format("there are no XML files in a folder named '{}'", split),
                      "give the folder or archive that holds train/ and dev/"});
  }
  // The official repositories hold several versions and languages side by side.
  const auto is_in_language = [&](const fs::path& member) { return has_part(member, language); };
  const auto is_english = [](const fs::path& member) { return has_part(member, "en"); };
  if (!language.empty() && language != kAllLanguages && language != "en") {
    prefer(members, is_in_language);
    // English texts have no tag that would show the mistake later.
    if (std::ranges::all_of(members, is_english) && std::ranges::none_of(members, is_in_language))
      throw InputError({{release},
                        fmt::format("this release is English, not '{}'", language),
                        "give that language's release"});
  }
  prefer(members,
         [](const fs::path& member) { return has_part(member, "release_v3.0") || has_part(member, "v1.5"); });
  prefer(members, is_english);
  for (const char* unwanted :
       {task == WebnlgTask::kGeneration ? "semantic-parsing" : "rdf-to-text", "without-refs"}) {
    prefer(members, [&](const fs::path& member) {
      return member.filename().string().find(unwanted) == std::string::npos;
    });
  }
  std::set<std::string> roots;
  for (const fs::path& member : members) roots.insert((*root_of(member, split) / split).string());
  if (roots.size() > 1) {
    throw InputError({{release},
                      fmt::format("there are several releases here: {}", fmt::join(roots, ", ")),
                      "give the folder of one"});
  }
  return {members.begin(), members.end()};
}

std::vector<ReleaseFile> read_members(const fs::path& release, const std::set<fs::path>& members) {
  std::vector<ReleaseFile> files;
  if (fs::is_directory(release)) {
    for (const fs::path& member : members) files.push_back({release / member, read_text(release / member)});
    return files;
  }
  for (ArchiveReader archive(release); archive.next();) {
    if (!members.contains(archive.name())) continue;
    const fs::path name = release / fs::path(archive.name()).relative_path();
    std::string bytes = archive.read(kMaxMemberBytes);
    if (bytes.size() == kMaxMemberBytes)
      throw InputError({{name}, "the file is over 1 GiB", "unpack the archive"});
    files.push_back({name, LineReader(bytes_after(std::move(bytes)), name).rest()});
  }
  std::ranges::sort(files, {}, &ReleaseFile::name);
  return files;
}

}  // namespace

bool is_release(const fs::path& path) {
  const fs::path extension = path.extension();
  return fs::is_directory(path) || extension == ".zip" || extension == ".tar" || extension == ".tgz" ||
         path.stem().extension() == ".tar";
}

std::vector<ReleaseFile> read_release_files(const fs::path& release, const std::string& split,
                                            WebnlgTask task, const std::string& language) {
  return read_members(release, choose_members(release, split, task, language));
}

std::optional<ReleaseFile> read_instance_types(const fs::path& release, const std::string& split,
                                               WebnlgTask task, const std::string& language) {
  const std::string prefix = task == WebnlgTask::kGeneration ? "rdf-to-text-generation" : "semantic-parsing";
  const fs::path member = choose_members(release, split, task, language).begin()->parent_path() /
                          (prefix + "-" + split + "-instance-types.json");
  if (std::ranges::count(list_members(release), member) == 0) return std::nullopt;
  return read_members(release, {member}).front();
}

}  // namespace kgtrain
