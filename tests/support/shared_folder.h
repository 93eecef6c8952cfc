#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/support/world.h"

namespace kgtrain {

// A temporary folder that all ranks share. Making and dropping it are collective.
class SharedFolder {
 public:
  SharedFolder()
      : path_(test_world().broadcast([] {
          std::string name = std::filesystem::temp_directory_path() / "kgtrain-XXXXXX";
          return std::string(mkdtemp(name.data()));
        })) {}
  SharedFolder(const SharedFolder&) = delete;
  ~SharedFolder() {
    test_world().barrier();
    if (test_world().rank() == 0) std::filesystem::remove_all(path_);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace kgtrain
