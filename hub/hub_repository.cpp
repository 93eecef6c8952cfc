#include "hub/hub_repository.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <regex>

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/net/digest.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kGitIdDigits = 40;
constexpr std::size_t kSha256Digits = 64;

bool is_hexadecimal(const std::string& text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

// The path in that variable, or else `name` in Hugging Face's home folder.
fs::path home_path(const char* variable, const std::string& name) {
  const std::string home = environment_value("HOME", ".");
  const std::string caches = environment_value("XDG_CACHE_HOME", home + "/.cache");
  std::string path =
      environment_value(variable, environment_value("HF_HOME", caches + "/huggingface") + "/" + name);
  if (path.starts_with("~/")) path.replace(0, 1, home);
  return fs::absolute(path);
}

bool is_switched_on(const char* variable) {
  const std::string value = lower_case(environment_value(variable));
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

std::string why_offline(Downloads downloads) {
  for (const char* variable : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"}) {
    if (is_switched_on(variable)) return fmt::format("{} is set", variable);
  }
  return downloads == Downloads::kRefused ? "a job's nodes may have no network" : "";
}

// In the order of Hugging Face's client. `hf auth login` writes the file.
std::string find_token() {
  std::string token = environment_value("HF_TOKEN", environment_value("HUGGING_FACE_HUB_TOKEN"));
  const fs::path file = home_path("HF_TOKEN_PATH", "token");
  // A shared HF_HOME may hold a token that only its owner can read.
  if (token.empty() && !is_switched_on("HF_HUB_DISABLE_IMPLICIT_TOKEN") && ::access(file.c_str(), R_OK) == 0)
    token = read_file(file);
  return std::string(trimmed(token));
}

// The hub describes a large file in its redirect to the server that stores it.
std::string header(const std::vector<HttpResponse>& responses, const std::string& hub_name,
                   const std::string& plain_name = "") {
  for (const HttpResponse& response : responses) {
    if (response.headers.contains(hub_name)) return response.headers.at(hub_name);
  }
  return responses.back().headers.contains(plain_name) ? responses.back().headers.at(plain_name) : "";
}

}  // namespace

HubRepository::HubRepository(const std::string& name, Downloads downloads)
    : why_offline_(why_offline(downloads)), cache_(home_path("HF_HUB_CACHE", "hub")) {
  static const std::regex kPattern(
      R"((\w[\w.-]{0,95}(?:/\w[\w.-]{0,95})?)(?:@(\w[\w.-]{0,95}(?:/\w[\w.-]{0,95}){0,7}))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, kPattern)) {
    throw InputError(
        {{name}, "there is no such folder", "give a model's folder, or a name such as google-t5/t5-small"});
  }
  name_ = parts[1];
  if (parts[2].matched) revision_ = parts[2];
  folder_name_ = "models--" + name_;
  if (const std::size_t slash = folder_name_.find('/'); slash != std::string::npos)
    folder_name_.replace(slash, 1, "--");
  const fs::path reference = cache_ / folder_name_ / "refs" / revision_;
  const std::string commit =
      fs::is_regular_file(reference) ? std::string(trimmed(read_file(reference))) : revision_;
  if (is_hexadecimal(commit, kGitIdDigits)) commit_ = commit;
}

std::string HubRepository::fetch_one_of(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (is_cached(file)) return file;
  }
  const std::string wanted = fmt::to_string(fmt::join(files, " or "));
  if (!why_offline_.empty()) {
    throw NotDownloaded({{name_},
                         fmt::format("{} is not cached in {}, and {}", wanted, cache_.string(), why_offline_),
                         "run once without it on a machine with a network, or give the model's folder"},
                        ExitCode::kBadInput);
  }
  for (const std::string& file : files) {
    if (fetch(file)) return file;
  }
  throw InputError(
      {{name_},
       fmt::format("there is no such folder, and the model hub has no {} under this name", wanted),
       "check the name"});
}

HttpRequest HubRepository::request_for(const std::string& file) const {
  std::string endpoint = environment_value("HF_ENDPOINT", "https://huggingface.co");
  while (endpoint.ends_with('/')) endpoint.pop_back();
  const std::string revision =
      commit_.empty() ? fmt::to_string(fmt::join(split_fields(revision_, "/"), "%2F")) : commit_;
  return {.url = fmt::format("{}/{}/resolve/{}/{}", endpoint, name_, revision, file),
          .token = find_token(),
          .stall_timeout = stall_timeout_from("HF_HUB_DOWNLOAD_TIMEOUT")};
}

bool HubRepository::fetch_if_any(const std::string& file) {
  return is_cached(file) || (why_offline_.empty() && fetch(file));
}

bool HubRepository::is_cached(const std::string& file) const {
  return !commit_.empty() && fs::exists(folder() / file);
}

bool HubRepository::fetch(const std::string& file) {
  const HttpRequest request = request_for(file);
  const std::vector<HttpResponse> responses = fetch_headers(request);
  const long status = responses.back().status;
  if (status == 404) return false;
  if (status != 200) {
    throw InputError({{name_},
                      fmt::format("there is no such folder, and {} answers {}", request.url, status),
                      "check the name; for a private or gated model, run `hf auth login` or set HF_TOKEN to "
                      "a token that may read it"});
  }
  if (commit_.empty()) {
    commit_ = header(responses, "x-repo-commit");
    if (!is_hexadecimal(commit_, kGitIdDigits)) {
      throw Error(
          {.cause = request.url + " names no commit, as a model hub would", .remedy = "check HF_ENDPOINT"});
    }
    const File lock = lock_downloads(cache_ / ".locks" / folder_name_ / "refs.lock");
    const fs::path reference = cache_ / folder_name_ / "refs" / revision_;
    create_folder(reference.parent_path());
    replace_file(reference, commit_);
  }
  store(file, responses);
  return true;
}

void HubRepository::store(const std::string& file, const std::vector<HttpResponse>& responses) {
  Download what{.request = request_for(file),
                .label = name_ + "/" + file,
                .size = parse_count(header(responses, "x-linked-size", "content-length"))};
  std::string checksum = header(responses, "x-linked-etag", "etag");
  if (checksum.starts_with("W/")) checksum.erase(0, 2);
  std::erase(checksum, '"');
  if (is_hexadecimal(checksum, kSha256Digits)) {
    what.is_intact = [&](const fs::path& path) { return sha256_of_file(path) == checksum; };
  } else if (is_hexadecimal(checksum, kGitIdDigits)) {
    what.is_intact = [&](const fs::path& path) { return git_id_of_file(path) == checksum; };
  } else {
    log_warning(what.request.url + " comes without a checksum, so only its size is checked");
    checksum = hash_of_bytes(commit_ + file);
  }

  const File lock = lock_downloads(cache_ / ".locks" / folder_name_ / (checksum + ".lock"));
  const fs::path blob = cache_ / folder_name_ / "blobs" / checksum;
  if (!fs::exists(blob)) {
    create_folder(blob.parent_path());
    log_info("downloading " + what.label);
    download(what, blob);
  }
  const fs::path link = folder() / file;
  if (fs::exists(link)) return;
  create_folder(folder());
  std::error_code error;
  fs::remove(link, error);  // A link may remain from a blob that was deleted.
  fs::create_symlink(blob.lexically_relative(folder()), link, error);
  if (error && !fs::exists(link)) rename_durably(blob, link);  // The file system has no links.
}

}  // namespace kgtrain
