#pragma once

#include <exception>
#include <string>

#include "base/error.h"

namespace kgtrain {

// Thrown by a collective on the ranks that did nothing wrong. Never catch it to carry on.
struct PeerFailed : std::exception {
  const char* what() const noexcept override { return "another rank failed"; }
};

// How one rank's program ended.
struct Outcome {
  ExitCode code = ExitCode::kDone;
  std::string error;  // Empty unless this rank itself failed.
};

// Prints "kgtrain: errorWHERE: ERROR" and logs the failure, from any thread.
void print_error(const std::string& error, const std::string& where = "");

// Opens the channel on which ranks tell each other of a failure. Collective.
void open_failure_channel();

void throw_if_peer_failed();

// Every rank's last collective. If any failed, the lowest of those prints its error, once for the job, and
// all return its code. Ranks that do not arrive within a few seconds of a failure are aborted.
ExitCode agree_on_exit(const Outcome& outcome);

}  // namespace kgtrain
