#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {

// A file that only a network can supply. A command that knows how to get it beforehand gives that remedy.
class NotDownloaded : public Error {
 public:
  NotDownloaded(const ErrorDetails& details, ExitCode code)
      : Error(details), details_(details), code_(code) {}
  ExitCode exit_code() const override { return code_; }
  NotDownloaded with_remedy(const std::string& remedy) const {
    return {{details_.where, details_.cause, remedy}, code_};
  }

 private:
  ErrorDetails details_;
  ExitCode code_;
};

// Lost connections, stalls and busy servers are retried. SSL_CERT_FILE, CURL_CA_BUNDLE and the usual proxy
// variables are honoured.
struct HttpRequest {
  std::string url;
  std::string token;  // A bearer token. A redirect to another host, port or scheme does not get it.
  std::chrono::seconds stall_timeout{30};
};

// The seconds in that environment variable, or the default.
std::chrono::seconds stall_timeout_from(const char* variable);

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  // By lower-case name.
};

// A header's value as a count; empty if it is none.
std::optional<std::int64_t> parse_count(const std::string& text);

// The responses to a HEAD request, redirects first; never empty. Throws only if the server cannot answer.
std::vector<HttpResponse> fetch_headers(const HttpRequest& request);

struct Download {
  HttpRequest request;
  std::string label;  // For the progress bar.
  std::optional<std::int64_t> size;
  std::function<bool(const std::filesystem::path&)> is_intact;  // Optional: checks the whole file.
};

// Downloads to `target`, which appears only when whole and intact. What a cut transfer leaves in
// TARGET.incomplete is resumed, by a later call too. One writer for each target.
void download(const Download& what, const std::filesystem::path& target);

// Waits for other writers, and keeps them out until the file is closed. Some network file systems have no
// locks; `is_intact` still guards there.
File lock_downloads(const std::filesystem::path& lock);

}  // namespace kgtrain
