#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/webnlg.h"
#include "trainer/stage.h"

namespace kgtrain {

// A stage's graphs and texts: a release, under `webnlg`, or the user's `train` and optional `dev` files.
class GraphSplits {
 public:
  explicit GraphSplits(const StageSetup& setup);

  bool is_release() const { return !release_.empty(); }
  // The first holds the training split.
  std::vector<std::filesystem::path> files() const;
  // "train", "dev" or "test"; nothing if no file was given for it.
  std::vector<GraphEntry> read(const std::string& split) const;

 private:
  std::filesystem::path release_;
  std::filesystem::path train_;
  std::filesystem::path dev_;
  ReadOptions options_;
};

// Throws for an entry without one.
void require_texts(const std::vector<GraphEntry>& graphs);

}  // namespace kgtrain
