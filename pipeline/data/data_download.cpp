#include "pipeline/data/data_download.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/environment.h"
#include "base/io/archive.h"
#include "base/io/byte_stream.h"
#include "base/log.h"
#include "base/net/download.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
// The largest, GloVe's at 300 dimensions, has 1 GB.
constexpr std::int64_t kMaxMemberBytes = std::int64_t{4} << 30;

std::string address_of(const DataSource& source) {
  std::string mirror = environment_value("KGTRAIN_DATA_MIRROR");
  while (mirror.ends_with('/')) mirror.pop_back();
  return mirror.empty() ? source.url : mirror + source.url.substr(source.url.find("//") + 1);
}

// The makers publish no checksums. Zip and gzip have their own, and a proxy's page is no data.
bool is_readable(const fs::path& file, bool is_archive) try {
  if (is_archive) {
    for (ArchiveReader archive(file); archive.next();) {
      for (std::int64_t size = 0; size <= kMaxMemberBytes && !archive.read(kPieceBytes).empty();)
        size += kPieceBytes;
    }
    return true;
  }
  const std::unique_ptr<ByteStream> text = decoded_text(open_bytes(file), file);
  std::string piece(kPieceBytes, '\0');
  const std::string_view start =
      trimmed(std::string_view(piece.data(), std::min<std::size_t>(text->read(piece), 256)));
  if (start.empty() || start.starts_with('<')) return false;
  while (text->read(piece) > 0) {
  }
  return true;
} catch (const InputError& error) {
  log_warning(error.what());
  return false;
}

// Lines of CommonGen's zip may end in `, }`, which is not JSON.
void mend_json_lines(const fs::path& file) {
  const std::string text = read_file(file);
  std::string mended;
  std::int64_t count = 0;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = std::min(text.find('\n', begin), text.size() - 1) + 1;
    std::string line = text.substr(begin, end - begin);
    if (trimmed(line).ends_with(", }")) {
      line.erase(line.rfind(", }"), 2);
      ++count;
    }
    mended += line;
  }
  if (count > 0) replace_file(file, mended);
  log_count(file.filename(), count, "commas removed before a line's closing brace");
}

void copy_member(ArchiveReader& archive, const fs::path& target) {
  File file(target, File::Mode::kCreate);
  std::int64_t size = 0;
  for (std::string piece; !(piece = archive.read(kPieceBytes)).empty(); size += std::ssize(piece)) {
    if (size > kMaxMemberBytes)
      throw InputError({.cause = archive.name() + " is over 4 GiB", .remedy = "check the proxy or mirror"});
    file.write_at(size, std::as_bytes(std::span(piece)));
  }
  file.sync();
}

// Only `names` are written, so no name or link in the archive can reach outside `folder`.
void unpack(const fs::path& archive_file, const std::set<fs::path>& names, const fs::path& folder) {
  for (ArchiveReader archive(archive_file); archive.next();) {
    const fs::path name = fs::path(archive.name()).filename();
    if (!names.contains(name) || fs::exists(folder / name)) continue;
    copy_member(archive, folder / name);
    if (name.extension() == ".jsonl") mend_json_lines(folder / name);
  }
  for (const fs::path& name : names) {
    if (fs::exists(folder / name)) continue;
    throw InputError(
        {{archive_file}, "it holds no " + name.string(), "check the mirror, and delete this file"});
  }
}

// A new folder appears whole, since a stage may take the folder itself as its input.
void unpack_whole(const fs::path& archive_file, const std::set<fs::path>& names, const fs::path& folder) {
  const fs::path staging =
      fs::exists(folder) ? folder / ".unpacking" : archive_file.parent_path() / "unpacking";
  remove_path(staging);
  create_folder(staging);
  unpack(archive_file, names, staging);
  if (!fs::exists(folder)) return rename_durably(staging, folder);
  for (const fs::path& name : names) rename_durably(staging / name, folder / name);
  remove_path(staging);
}

}  // namespace

void download_files(const fs::path& data, const std::vector<OfficialFile>& files) {
  const DataSet& set = *files.front().set;
  const DataSource& source = *files.front().source;
  const File lock = lock_downloads(data / ".downloads" / "lock");
  std::set<fs::path> names;
  for (const OfficialFile& file : files) {
    if (!fs::exists(file.path)) names.insert(file.path.filename());
  }
  if (names.empty()) return;

  const bool holds_files = source.kind == DataSource::Kind::kArchive;
  const fs::path name = holds_files ? fs::path(source.url).filename() : *names.begin();
  const fs::path downloaded = data / (holds_files ? ".downloads" : set.folder) / name;
  create_folder(downloaded.parent_path());
  const Download what{
      .request = {.url = address_of(source), .stall_timeout = stall_timeout_from("KGTRAIN_FETCH_TIMEOUT")},
      .label = name,
      .is_intact = [&](const fs::path& file) {
        return is_readable(file, holds_files || name.extension() == ".zip");
      }};
  if (!fs::exists(downloaded)) {
    log_info("downloading " + what.request.url);
    try {
      download(what, downloaded);
    } catch (const NotDownloaded& error) {
      throw error.with_remedy(
          fmt::format("run the same command again, set KGTRAIN_DATA_MIRROR, or copy the download to {}",
                      downloaded.string()));
    }
  }

  if (!holds_files) return;
  unpack_whole(downloaded, names, data / set.folder);
  remove_path(downloaded);
}

}  // namespace kgtrain
