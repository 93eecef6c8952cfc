#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace kgtrain {

enum class ExitCode : int {
  kDone = 0,
  kFailed = 1,    // While running; the last checkpoint is intact.
  kBadInput = 2,  // A bad command, configuration or input file.
  kStopped = 75,  // Early, with a checkpoint; the same command continues.
};

struct Location {
  std::filesystem::path file;  // Empty when no file is at fault.
  std::int64_t line = 0;       // From 1; 0 for the file as a whole.
};

struct ErrorDetails {
  Location where;
  std::string cause;
  std::string remedy;
};

// "file:line: cause; remedy", leaving out the parts that are empty.
std::string describe(const ErrorDetails& details);

// A failure while running.
class Error : public std::runtime_error {
 public:
  explicit Error(const ErrorDetails& details) : std::runtime_error(describe(details)) {}
  virtual ExitCode exit_code() const { return ExitCode::kFailed; }
};

// A fault in what the user gave us.
class InputError : public Error {
 public:
  using Error::Error;
  ExitCode exit_code() const override { return ExitCode::kBadInput; }
};

// The cause "cannot ACTION: <the text of errno>".
ErrorDetails errno_details(const std::filesystem::path& file, const std::string& action);

}  // namespace kgtrain
