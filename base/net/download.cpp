#include "base/net/download.h"

#include <curl/curl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <exception>
#include <memory>

#include "base/environment.h"
#include "base/log.h"
#include "base/net/retry_after.h"
#include "base/terminal/progress.h"
#include "base/threads.h"

namespace kgtrain {
namespace {

// Consecutive attempts that receive no new bytes.
constexpr int kMaxFailures = 5;
constexpr std::chrono::milliseconds kFirstPause{250};
// After a 429 that names no wait. Doubled at each attempt, it outlasts the hub's window of five minutes.
constexpr std::chrono::seconds kFirstPauseWhenLimited{20};
constexpr std::chrono::seconds kLongestPause{900};

// One attempt at a request.
class Transfer {
 public:
  using BodyHandler = std::function<void(const HttpResponse&, std::string_view)>;

  explicit Transfer(const HttpRequest& request) : curl_(curl_easy_init(), curl_easy_cleanup) {
    const long stall_seconds = request.stall_timeout.count();
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_USERAGENT, "kgtrain");
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, request.url.starts_with("https:") ? "https" : "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT, std::min(stall_seconds, 10L));
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, stall_seconds);
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_HEADERFUNCTION, deliver<&Transfer::take_header>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, deliver<&Transfer::take_body>);
    set(CURLOPT_WRITEDATA, this);
    if (!request.token.empty()) {
      set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
      set(CURLOPT_XOAUTH2_BEARER, request.token.c_str());
    }
    const std::string bundle = environment_value("SSL_CERT_FILE", environment_value("CURL_CA_BUNDLE"));
    if (!bundle.empty()) set(CURLOPT_CAINFO, bundle.c_str());
  }
  Transfer(const Transfer&) = delete;

  void head() {
    set(CURLOPT_NOBODY, 1L);
    perform();
  }

  void get(std::int64_t from, BodyHandler on_body) {
    on_body_ = std::move(on_body);
    if (from > 0) set(CURLOPT_RANGE, fmt::format("{}-", from).c_str());
    perform();
  }

  const std::vector<HttpResponse>& responses() const { return responses_; }
  long status() const { return responses_.empty() ? 0 : responses_.back().status; }
  bool was_answered() const { return result_ == CURLE_OK && !responses_.empty() && !server_is_busy(); }
  bool distrusts_server() const {
    return result_ == CURLE_PEER_FAILED_VERIFICATION || result_ == CURLE_SSL_CACERT_BADFILE;
  }
  bool is_worth_retrying() const {
    return !distrusts_server() && result_ != CURLE_URL_MALFORMAT && result_ != CURLE_UNSUPPORTED_PROTOCOL &&
           result_ != CURLE_TOO_MANY_REDIRECTS && !was_answered();
  }
  std::string failure() const {
    if (result_ == CURLE_OK) return fmt::format("the server answered {}", status());
    return error_text_[0] != '\0' ? error_text_.data() : curl_easy_strerror(result_);
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    const CURLcode result = curl_easy_setopt(curl_.get(), option, value);
    if (result != CURLE_OK)
      throw Error({.cause = fmt::format("libcurl failed: {}", curl_easy_strerror(result))});
  }

  // An exception must not pass through libcurl.
  template <void (Transfer::*Take)(std::string_view)>
  static std::size_t deliver(char* bytes, std::size_t /*one*/, std::size_t count, void* context) {
    auto& self = *static_cast<Transfer*>(context);
    try {
      (self.*Take)({bytes, count});
      return count;
    } catch (...) {
      self.thrown_ = std::current_exception();
      return 0;
    }
  }

  void take_header(std::string_view line) {
    const std::size_t colon = line.find(':');
    if (line.starts_with("HTTP/")) {
      curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &responses_.emplace_back().status);
    } else if (colon != std::string_view::npos && !responses_.empty()) {
      std::string name(line.substr(0, colon));
      for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
      std::string value(line.substr(colon + 1));
      value.erase(value.find_last_not_of(" \t\r\n") + 1).erase(0, value.find_first_not_of(" \t"));
      responses_.back().headers[name] = value;
    }
  }

  void take_body(std::string_view bytes) {
    if (on_body_ && (status() == 200 || status() == 206)) on_body_(responses_.back(), bytes);
  }

  void perform() {
    result_ = curl_easy_perform(curl_.get());
    if (thrown_) std::rethrow_exception(thrown_);
  }

  bool server_is_busy() const { return status() == 408 || status() == 429 || status() >= 500; }

  std::array<char, CURL_ERROR_SIZE> error_text_{};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_;
  BodyHandler on_body_;
  std::vector<HttpResponse> responses_;
  CURLcode result_ = CURLE_OK;
  std::exception_ptr thrown_;
};

// Waits before the next attempt, or throws if there should be none.
void pause_or_fail(const HttpRequest& request, const Transfer& transfer, int failures) {
  if (failures >= kMaxFailures || !transfer.is_worth_retrying()) {
    const std::string cause = fmt::format("cannot download {}: {}", request.url, transfer.failure());
    if (transfer.distrusts_server())
      throw Error({.cause = cause, .remedy = "set SSL_CERT_FILE to your site's certificate bundle"});
    throw NotDownloaded(
        {.cause = cause,
         .remedy = "run the same command again, or once on a machine that reaches this address"},
        ExitCode::kFailed);
  }
  std::optional<std::chrono::seconds> asked;
  if (transfer.status() >= 400) asked = retry_after(transfer.responses().back());
  if (!asked && transfer.status() == 429) asked = kFirstPauseWhenLimited * (1 << failures) / 2;
  if (asked > kLongestPause) {
    throw NotDownloaded({.cause = fmt::format("cannot download {}: {}, and asks to wait for {} s",
                                              request.url, transfer.failure(), asked->count()),
                         .remedy = "run the same command again after that"},
                        ExitCode::kFailed);
  }
  log_warning(fmt::format("{}: {}; trying again{}", request.url, transfer.failure(),
                          asked ? fmt::format(" in {} s", asked->count()) : ""));
  pause_on_purpose(asked.value_or(std::chrono::seconds(0)) + kFirstPause * (1 << failures) / 2);
}

// The size of the whole file, given a body that starts at `position`; 0 if the server does not say.
std::int64_t total_size(const HttpResponse& response, std::int64_t position) {
  const auto length = response.headers.find("content-length");
  return length == response.headers.end() ? 0 : position + parse_count(length->second).value_or(-position);
}

// Makes `file` the whole body, keeping what it already holds if the server can resume.
void fill(const Download& what, File& file) {
  std::optional<Progress> progress;
  std::int64_t most = file.size();
  for (int failures = 0; !what.size || file.size() < *what.size;) {
    std::optional<std::int64_t> position;
    Transfer transfer(what.request);
    transfer.get(file.size(), [&](const HttpResponse& response, std::string_view bytes) {
      if (!position) {
        if (response.status == 200) std::filesystem::resize_file(file.path(), 0);
        position = file.size();
      }
      if (!progress)
        progress.emplace(what.label, what.size.value_or(total_size(response, *position)), "bytes", *position);
      if (what.size && *position + std::ssize(bytes) > *what.size) {
        std::filesystem::resize_file(file.path(), 0);
        throw Error(
            {.cause = fmt::format("{} is longer than the {} bytes announced", what.request.url, *what.size),
             .remedy = "run the same command again"});
      }
      file.write_at(*position, std::as_bytes(std::span(bytes)));
      *position += std::ssize(bytes);
      progress->update(*position);
    });
    // 416: there is nothing beyond what we have.
    if (transfer.was_answered() && (transfer.status() < 300 || transfer.status() == 416)) return;
    failures = file.size() > most ? 0 : failures + 1;
    most = std::max(most, file.size());
    pause_or_fail(what.request, transfer, failures);
  }
}

}  // namespace

std::optional<std::int64_t> parse_count(const std::string& text) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && count >= 0 ? std::optional(count) : std::nullopt;
}

std::chrono::seconds stall_timeout_from(const char* variable) {
  const std::optional<std::int64_t> seconds = parse_count(environment_value(variable));
  return seconds ? std::chrono::seconds(*seconds) : HttpRequest().stall_timeout;
}

std::vector<HttpResponse> fetch_headers(const HttpRequest& request) {
  for (int failures = 1;; ++failures) {
    Transfer transfer(request);
    transfer.head();
    if (transfer.was_answered()) return transfer.responses();
    pause_or_fail(request, transfer, failures);
  }
}

void download(const Download& what, const std::filesystem::path& target) {
  const std::filesystem::path partial = target.string() + ".incomplete";
  // The second attempt starts afresh, in case the damage was in a part that was resumed.
  for (int attempt = 0; attempt < 2; ++attempt) {
    File file(partial, std::filesystem::exists(partial) ? File::Mode::kUpdate : File::Mode::kCreate);
    fill(what, file);
    if (what.size.value_or(file.size()) == file.size() && (!what.is_intact || what.is_intact(partial))) {
      file.sync();
      rename_durably(partial, target);
      return;
    }
    std::filesystem::remove(partial);
  }
  throw Error({.cause = what.request.url + " arrived twice damaged, or with the wrong size or checksum",
               .remedy = "check the proxy or mirror, or try again later"});
}

File lock_downloads(const std::filesystem::path& lock) {
  create_folder(lock.parent_path());
  File file(lock, File::Mode::kCreate);
  if (::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    log_info("waiting for another job that holds " + lock.string());
    while (::flock(file.descriptor(), LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  return file;
}

}  // namespace kgtrain
