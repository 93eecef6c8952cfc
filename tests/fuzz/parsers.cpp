#include "tests/fuzz/parsers.h"

#include <cstdlib>
#include <fstream>

#include "base/error.h"
#include "base/log.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  ScratchFolder() { require(::mkdtemp(path.data()) != nullptr, "a temporary folder can be made"); }
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() { fs::remove_all(path); }

  std::string path = fs::temp_directory_path() / "kgtrain-XXXXXX";
};

}  // namespace

fs::path in_checkout(const std::string& path) { return fs::path(KGTRAIN_CHECKOUT) / path; }

void write_bytes(const fs::path& file, std::string_view bytes) {
  // Some file systems flush a file that is truncated and written again.
  fs::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
}

bool accepts(const Parser& parser, std::string_view bytes) {
  static const ScratchFolder scratch;
  const fs::path folder = fs::path(scratch.path) / parser.name;
  fs::create_directory(folder);
  write_bytes(folder / "input", bytes);
  set_speaks_for_job(false);
  try {
    parser.read(folder / "input");
    return true;
  } catch (const InputError& error) {
    require(std::string_view(error.what()).starts_with('/'), "an error names its file");
    return false;
  }
}

}  // namespace kgtrain
