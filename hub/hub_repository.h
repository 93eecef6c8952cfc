#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/net/download.h"
#include "hub/hub.h"

namespace kgtrain {

// A model on huggingface.co, seen through the cache that Hugging Face's own libraries use:
//   models--OWNER--NAME/{refs/REVISION, snapshots/COMMIT/FILE -> blobs/CHECKSUM}
// Once a revision is cached it stays at that commit, so a resumed run gets the same weights.
class HubRepository {
 public:
  // `name` is OWNER/NAME, with @REVISION for a branch, tag, commit or pull request (refs/pr/1).
  HubRepository(const std::string& name, Downloads downloads);

  // Puts one of `files` in the folder and returns its name: the first that is cached, or else the first
  // that the server has.
  std::string fetch_one_of(const std::vector<std::string>& files);
  // For a file that a model may lack. Returns whether it is in the folder.
  bool fetch_if_any(const std::string& file);

  // Known once a file has been fetched.
  std::filesystem::path folder() const { return cache_ / folder_name_ / "snapshots" / commit_; }

 private:
  bool is_cached(const std::string& file) const;
  bool fetch(const std::string& file);
  void store(const std::string& file, const std::vector<HttpResponse>& responses);
  HttpRequest request_for(const std::string& file) const;

  std::string why_offline_;  // Empty if it may download.
  std::string name_;
  std::string revision_ = "main";
  std::string commit_;
  std::filesystem::path cache_;
  std::string folder_name_;
};

}  // namespace kgtrain
