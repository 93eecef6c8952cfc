#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kgtrain {

// Lost connections, stalls and busy servers are retried. SSL_CERT_FILE, CURL_CA_BUNDLE and the usual proxy
// variables are honoured.
struct HttpRequest {
  std::string url;
  std::string token;  // A bearer token. A redirect to another host, port or scheme does not get it.
  std::chrono::seconds stall_timeout{30};
};

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  // By lower-case name.
};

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

}  // namespace kgtrain
