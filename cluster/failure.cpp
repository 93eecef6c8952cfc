#include "cluster/failure.h"

#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "base/log.h"
#include "cluster/job.h"

namespace kgtrain {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough for the other ranks to reach their next collective in an ordinary step.
constexpr std::chrono::seconds kPatience{10};

MPI_Comm channel = MPI_COMM_NULL;

struct Report {
  int failed = 0;
  int code = 0;
};

void notify_peers(int rank, int size) {
  for (int peer = 0; peer < size; ++peer) {
    if (peer == rank) continue;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(nullptr, 0, MPI_BYTE, peer, 0, channel, &request);
    MPI_Request_free(&request);
  }
}

bool notice_from(int rank) {
  int found = 0;
  MPI_Iprobe(rank, 0, channel, &found, MPI_STATUS_IGNORE);
  return found != 0;
}

bool lower_rank_failed(int rank) {
  for (int peer = 0; peer < rank; ++peer) {
    if (notice_from(peer)) return true;
  }
  return false;
}

void print_own_error(const std::string& error, int rank, int size) {
  print_error(error, size > 1 ? fmt::format(" on rank {} ({})", rank, host_name()) : "");
}

}  // namespace

void print_error(const std::string& error, const std::string& where) {
  // Not through stdio, whose lock a stuck thread may hold.
  const std::string line = fmt::format("kgtrain: error{}: {}\n", where, printable(error));
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), line.size());
  log_failure(error);
}

void open_failure_channel() { MPI_Comm_dup(MPI_COMM_WORLD, &channel); }

void throw_if_peer_failed() {
  if (notice_from(MPI_ANY_SOURCE)) throw PeerFailed();
}

ExitCode agree_on_exit(const Outcome& outcome) {
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(channel, &rank);
  MPI_Comm_size(channel, &size);
  const bool failed = !outcome.error.empty();
  if (failed) notify_peers(rank, size);

  const Report own{.failed = failed ? 1 : 0, .code = static_cast<int>(outcome.code)};
  std::vector<Report> reports(size);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&own, 2, MPI_INT, reports.data(), 2, MPI_INT, channel, &request);
  const Clock::time_point deadline = Clock::now() + kPatience;
  for (int complete = 0; true; std::this_thread::sleep_for(std::chrono::microseconds(200))) {
    MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
    if (complete != 0) break;
    if (failed && Clock::now() > deadline && !lower_rank_failed(rank)) {
      print_own_error(outcome.error, rank, size);
      MPI_Abort(MPI_COMM_WORLD, own.code);
    }
  }

  const auto first_failure = std::ranges::find(reports, 1, &Report::failed);
  if (first_failure == reports.end())
    return static_cast<ExitCode>(std::ranges::max(reports, {}, &Report::code).code);
  if (first_failure - reports.begin() == rank) print_own_error(outcome.error, rank, size);
  MPI_Barrier(channel);  // The launcher kills the rest when one rank exits, so print first.
  return static_cast<ExitCode>(first_failure->code);
}

}  // namespace kgtrain
